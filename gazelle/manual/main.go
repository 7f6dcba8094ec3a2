// Manual writes docs/directives.md from the language's own tables of directives and flags.
package main

import (
	_ "embed"
	"flag"
	"log"
	"os"
	"strings"
	"text/template"

	"github.com/bazelbuild/bazel-gazelle/config"

	"github.com/rules-hip/rules_hip/gazelle"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
)

//go:embed directives.md.tmpl
var page string

type flagRow struct{ Spelling, Default, Meaning string }

func flagRows() (rows []flagRow) {
	var set flag.FlagSet
	gazelle.NewLanguage().RegisterFlags(&set, "update", config.New())
	set.VisitAll(func(f *flag.Flag) {
		argument, meaning := flag.UnquoteUsage(f)
		rows = append(rows, flagRow{strings.TrimSuffix("-"+f.Name+"="+strings.ToUpper(argument), "="), f.DefValue, meaning})
	})
	return rows
}

// code makes a cell of a table, in which even code needs its bars escaped.
func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
}

func main() {
	parsed := template.Must(template.New("page").Funcs(template.FuncMap{"code": code}).Parse(page))
	if err := parsed.Execute(os.Stdout, map[string]any{"Directives": settings.Directives, "Flags": flagRows()}); err != nil {
		log.Fatal(err)
	}
}
