package dialect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// Both mends here make the variable's name a reference. It is static, so that no lambda captures it.

func reference(name syntax.Token, object string) string {
	return "; static constexpr auto& " + name.Text() + " __attribute__((unused)) = " + object
}

// DropSharedReferences is the IR pass that removes those references again. Clang has put the address in place of
// each use, and an unoptimised build would fail on a variable that holds an address of shared memory.
func DropSharedReferences(m *ir.Module, _ pass.Target) []pass.Finding {
	isTarget := func(token string) bool {
		return token[0] == '@' && strings.Contains(token, roomSuffix)
	}
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool {
		return g.Type().String() == "ptr" && slices.ContainsFunc(g.Tokens, isTarget)
	})
	return nil
}

const roomSuffix = "_rules_hip_room"

// pasted returns a name made of a variable's, which may be a macro's parameter.
func pasted(name syntax.Token, suffix string) string {
	if name.InDirective() {
		return name.Text() + "##" + suffix
	}
	return name.Text() + suffix
}

// skipConstructor mends a __shared__ object with a constructor, which nvcc does not run. The declaration stays as
// that of a pointer, which gives the type and the alignment.
func skipConstructor(e *editor, f fault) {
	name := f.where(func(t syntax.Token) bool { return t.AfterBounds().Is(";", ",") || !t.AfterBounds().Valid() })
	if !name.Valid() || name.Prev().Is(">") && name.Prev().OpeningAngle().Prev().Is("Unconstructed") {
		return
	}
	pointer, room := pasted(name, "_rules_hip_type"), pasted(name, roomSuffix)
	e.replace(name, "(*"+pointer+")")
	e.after(name.StatementEnd(), fmt.Sprintf("; static __shared__ __attribute__((aligned(__alignof__(%s)), aligned(__alignof__(*%[1]s)))) "+
		"::rules_hip::Unconstructed<decltype(%[1]s)> %s%s", pointer, room, reference(name, room+".object")))
}

// defineExtern mends an `extern __shared__` that is no array of unknown size. nvcc takes it for the definition of a
// static variable, which is the same one in every function that declares it.
func defineExtern(e *editor, f fault) {
	// Clang points at the attribute.
	var name syntax.Token
	f.where(func(t syntax.Token) bool {
		name = t.Find(f.match[1], ";")
		return name.IsWord()
	})
	if !name.IsWord() || e.definesShared(name.Text()) {
		return
	}
	array := pasted(name, "_rules_hip_type")
	e.replace(name, array+"[]")
	e.after(name.StatementEnd(), reference(name,
		fmt.Sprintf(`::rules_hip::extern%s<::rules_hip::hash_of("%s"), decltype(+%s)>.object`, roomSuffix, name.Text(), array)))
}

// definesShared tells whether the project has a definition for an extern declaration to refer to.
func (e *editor) definesShared(name string) (defines bool) {
	for _, file := range e.files {
		file.Code.AtNamespaceScope(func(t syntax.Token) {
			defines = defines || t.Is(name) && e.declares(t, "__shared__") && !e.declares(t, "extern")
		})
	}
	return defines
}
