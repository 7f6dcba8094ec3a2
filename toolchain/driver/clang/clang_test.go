package clang

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const output = "In file included from a.cu:1:\n" +
	"\x1b[1m./b c.h:2:3: \x1b[0;1;31merror: \x1b[0mexpected ';'\n" +
	"    2 | x.h:1:1: error: in a quoted line\n" +
	`fix-it:"./b c.h":{2:3-2:4}:";\303\251"` + "\n" +
	"C:\\d.h(4,5): note: expanded from macro 'M'\r\n" +
	"clang: warning: unused\n"

func TestParseMessages(t *testing.T) {
	shown, diagnostics := parseMessages(output)
	assert.NotContains(t, shown, "fix-it")
	assert.Contains(t, shown, "in a quoted line")
	assert.Equal(t, []Diagnostic{
		{
			Position: Position{"./b c.h", 2, 3}, Severity: "error", Message: "expected ';'",
			FixIts: []FixIt{{Position{"./b c.h", 2, 3}, Position{"./b c.h", 2, 4}, ";é"}},
			Notes:  []Diagnostic{{Position: Position{`C:\d.h`, 4, 5}, Severity: "note", Message: "expanded from macro 'M'"}},
		},
		{Severity: "warning", Message: "unused"},
	}, diagnostics)
}

func TestParseJob(t *testing.T) {
	job := parseJob(`[Logging clang options]` + "\n" + ` "clang" "-cc1" "-D" "A=\"\$x\\\"" "-iquote" "." "-I" "inc" "-isystemsys"` + "\n")
	assert.Equal(t, []string{`A="$x\"`}, job.Values("-D"))
	quoted, angled := job.SearchPath()
	assert.Equal(t, []string{".", "inc", "sys"}, quoted)
	assert.Equal(t, []string{"inc", "sys"}, angled)
}

func TestFlagsSuitTheDriver(t *testing.T) {
	assert.Equal(t, Command{"clang", "-S"}, Command{"clang"}.With("-S"))
	assert.Equal(t, Command{"clang", "--driver-mode=cl", "/clang:-S"}, Command{"clang", "--driver-mode=cl"}.With("-S"))
}

func FuzzParse(f *testing.F) {
	f.Add(output)
	f.Fuzz(func(t *testing.T, text string) {
		shown, _ := parseMessages(text)
		assert.LessOrEqual(t, len(shown), len(text))
		parseJob(text).SearchPath()
	})
}
