// Manual prints docs/inline-ptx.md, with the lists that the table of instructions gives.
package main

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"text/template"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/isa"
)

//go:embed page.md.tmpl
var page string

func main() {
	functions := template.FuncMap{"code": func(words string) string { return "`" + strings.Join(strings.Fields(words), "` `") + "`" }}
	lists := map[string]any{"Topics": isa.Table(), "Specials": isa.Specials(), "Untranslated": isa.Untranslated}
	if err := template.Must(template.New("").Funcs(functions).Parse(page)).Execute(os.Stdout, lists); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
