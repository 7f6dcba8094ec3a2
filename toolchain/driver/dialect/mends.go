package dialect

import (
	"regexp"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
)

// precautions are for what clang compiles without a word and with another meaning, so they come before it runs.
// Each must leave alone what it has respelled already.
var precautions = []func(*editor){
	acceptBothCompilers,
	trustClangsFeatures,
	keepVotesInWarp,
	keepWarpsNarrow,
	nameLambdasApart,
	markExtendedLambdas,
	copyTables,
	exportTables,
}

// A mend knows one kind of error by its message. It edits nothing where the error is a real one.
type mend struct {
	pattern string
	apply   func(*editor, fault)
}

// All of these have their turn after a failure.
var mends = []mend{
	{`^(__host__|__device__|__host__ __device__) function .* cannot overload __(?:host|device)__`, mergeSpaces},
	{`^out-of-line definition of .* does not match any declaration`, mergeMember},
	{`^explicit instantiation of .* does not refer to|^no function template matches`, matchTemplate},
	{``, admitCall},
	{`^reference to __(?:host|device)__ \w+ .* in __host__ __device__ function`, emitOnDemand},
	{``, moveAttributes},
	{`^initialization is not supported for __shared__`, skipConstructor},
	{`^__shared__ variable '(\w+)' cannot be 'extern'`, defineExtern},
	{`^explicit qualification required to use member '(\w+)' from dependent base`, qualifyMember},
	{`^(?:use|missing) 'template' keyword .*?'(?:.*::)?(\w+)'`, addTemplateKeyword},
	{`^expected expression`, addTemplateKeywordToEmptyCall},
	{`constant`, qualifyConstantInNotes},
	{`^no matching`, qualifyConstantInArguments},
	{`^cannot use variable-length arrays`, qualifyConstantInBound},
	{`^cannot jump from`, initializeAfterJump},
	{`^expected expression`, nameLaunchBraces},
	{`^use of overloaded operator '=' is ambiguous \(with operand types .*?'(__half2?|__hip_bfloat162?)'\)? and 'void'`, nameAssignedBraces},
	{`^no matching function for call to object`, makeCallConst},
	{`^shift count >= width of type`, saturateShift},
	{`^arithmetic on a pointer to void`, countBytes},
	{`^ordered comparison between pointer and zero`, compareWithNull},
	{`^cast from pointer to smaller type`, truncatePointer},
	{`^conversion from '[^']*'(?: \(aka '[^']*'\))? to 'decltype\(data\)' \(aka '_Float16'\) is ambiguous|` +
		`^(ambiguous conversion for .* from .*__half'.* to|call to constructor of) .*__hip_bfloat16'`, widenOperand},
	{`to follow '#pragma unroll'|^invalid value '.*'; must be positive`, dropUnroll},
	{`^no matching constructor for initialization of .*'(?:const )?(?:u?(?:char|short|int|long|longlong)|float|double)[234]'`, useBraces},
	{`^(?:non-static declaration|redefinition) of 'warpSize'`, keepOwnWarpSize},
	{`^typedef redefinition with different types`, keepOwnInteger},
	{`^(?:unknown type name|use of undeclared identifier|no template named) '(texture|uchar|ullong)'`, revealName},
	{`^invalid (?:output|input) constraint '([=+]?)&?[fdhlq]' in asm`, respellConstraints},
	{`^string literal with user-defined suffix|^no matching literal operator`, separateMacro},
	{`^a type specifier is required for all declarations`, typeMain},
	{`^invalid % escape in inline assembly`, doublePercents},
	{`^expected '\)'`, separateOperands},
}

// These have their turn only when the others change nothing, since their errors also follow from those.
var laterMends = []mend{
	{`^variable-sized object may not be initialized`, func(e *editor, f fault) {
		if qualifyConstantInBound(e, f); len(e.made) == 0 {
			initializeVariableArray(e, f)
		}
	}},
	{`^reference to __host__ function .* in __host__ __device__ function`, trapHostCall},
	{`^out-of-line definition of '(\w+)' does not match any declaration in namespace`, defineOverload},
	{`incomplete|^use of undeclared identifier|^unknown type name|^no member named|^cannot assign to|^no matching (member function|constructor)`, delayTemplates},
}

const overloadMessage = `^target-attribute based function overloads .*new declaration is (__\w+__) function`

func (e *editor) run(mends []mend, failure clang.Result) {
	for _, m := range mends {
		for _, f := range e.faults(failure, m.pattern) {
			m.apply(e, f)
		}
	}
}

func (p *project) faults(failure clang.Result, pattern string) (faults []fault) {
	compiled := regexp.MustCompile(pattern)
	for _, diagnostic := range failure.Diagnostics {
		if match := compiled.FindStringSubmatch(diagnostic.Message); match != nil && diagnostic.IsError() {
			f := p.faultOf(diagnostic)
			f.match = match
			faults = append(faults, f)
		}
	}
	return faults
}
