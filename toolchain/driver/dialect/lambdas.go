package dialect

import (
	"bytes"
	"fmt"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

const placeType = "::rules_hip::Place<"

// nameLambdasApart mends the lambdas at namespace scope. For HIP, clang numbers those anew in each block of a
// namespace, so two get the same symbol and one's code serves both. Each goes inside another whose parameter is of a
// type for that place alone.
func nameLambdasApart(e *editor) {
	var lambdas []syntax.Token
	inMacro := false
	expanded := map[string]bool{}
	var visit func(syntax.Token)
	visit = func(t syntax.Token) {
		if t.LambdaEnd().Valid() && e.needsNoLocals(t) {
			lambdas, inMacro = append(lambdas, t), inMacro || t.InDirective()
		}
		if definitions := e.macros[t.Text()]; definitions != nil && !expanded[t.Text()] {
			expanded[t.Text()] = true
			for _, name := range definitions {
				_, body := syntax.Macro(name.Prev())
				body.AtNamespaceScope(visit)
			}
		}
	}
	for _, file := range e.files {
		file.Code.AtNamespaceScope(visit)
	}
	if len(lambdas) < 2 && !inMacro {
		return
	}
	// One line may expand a macro several times. Only the counter tells those apart, and a project that reads it must
	// not see it jump.
	counter := ", __COUNTER__"
	if e.mentions("__COUNTER__") {
		counter = ""
	}
	for i, lambda := range lambdas {
		if bytes.HasPrefix(lambda.File().Text[lambda.Start():], []byte("[]("+placeType)) {
			continue
		}
		place := fmt.Sprintf("%s::rules_hip::hash_of(__FILE__), __LINE__, %d", placeType, i)
		if lambda.InDirective() {
			place += counter
		}
		e.before(lambda, "([]("+place+">) { return ")
		e.after(lambda.LambdaEnd(), "; }({}))")
	}
}

// needsNoLocals tells whether a lambda can stand inside one that captures nothing. What looks like namespace scope may
// be a constructor's initialisers, or be put into a function by a macro.
func (e *editor) needsNoLocals(lambda syntax.Token) bool {
	outer := lambda
	for at := lambda.Enclosing(); at.Valid() && (!at.Is("{") || at.Opens() != syntax.Namespace); at = at.Enclosing() {
		outer = at
	}
	if colon := outer.StatementStart().Find(":", "?", ";"); colon.Is(":") && colon.Start() < outer.Start() {
		return false
	}
	initializes := lambda.Next().IsWord() && lambda.Next().Next().Is("=")
	return lambda.Next().Is("]") || initializes && !lambda.InDirective() && e.macros[outer.Prev().Text()] == nil
}

// markExtendedLambdas provides nvcc's traits of lambdas to a project that asks them. Clang cannot tell a lambda with
// both spaces from one with none, so each with a space gets a wrapper, as under nvcc.
func markExtendedLambdas(e *editor) {
	if !e.mentions("__nv_is_extended_") {
		return
	}
	e.require("-D__nv_is_extended_device_lambda_closure_type(...)=(::rules_hip::IsExtended<false, __VA_ARGS__>::value)")
	e.require("-D__nv_is_extended_device_lambda_with_preserved_return_type(...)=false")
	e.require("-D__nv_is_extended_host_device_lambda_closure_type(...)=(::rules_hip::IsExtended<true, __VA_ARGS__>::value)")
	for _, file := range e.files {
		for _, start := range file.Starts() {
			for t := range start.Onward() {
				if !t.StartsLambda() || t.LambdaEnd().Next().Is("(") {
					continue
				}
				last := t.Partner()
				for last.Next().IsWord() {
					last = last.Next()
				}
				if last.Valid() && e.has(t.Partner(), last, "__device__") {
					e.before(t, fmt.Sprintf("::rules_hip::Extended<%t>() * ", e.has(t.Partner(), last, "__host__")))
				}
			}
		}
	}
}
