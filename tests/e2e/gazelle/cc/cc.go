// Package cc is the least language that acts towards others as gazelle_cc does: it is named cc, makes a cc_library
// of each folder's .cc and .h files, indexes headers by their paths, and lets other languages answer for the rest.
package cc

import (
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/bazelbuild/bazel-gazelle/config"
	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/language"
	"github.com/bazelbuild/bazel-gazelle/repo"
	"github.com/bazelbuild/bazel-gazelle/resolve"
	"github.com/bazelbuild/bazel-gazelle/rule"
)

const name = "cc"

var include = regexp.MustCompile(`#include ["<](.*)[">]`)

type ccLanguage struct{ language.BaseLang }

// NewLanguage is what gazelle_binary calls.
func NewLanguage() language.Language { return &ccLanguage{} }

func (*ccLanguage) Name() string { return name }

func (*ccLanguage) Kinds() map[string]rule.KindInfo {
	return map[string]rule.KindInfo{"cc_library": {ResolveAttrs: map[string]bool{"deps": true}}}
}

func (*ccLanguage) Loads() []rule.LoadInfo {
	return []rule.LoadInfo{{Name: "@rules_cc//cc:defs.bzl", Symbols: []string{"cc_library"}}}
}

func (*ccLanguage) GenerateRules(args language.GenerateArgs) language.GenerateResult {
	r := rule.NewRule("cc_library", path.Base(args.Rel))
	var headers []string
	for _, file := range args.RegularFiles {
		attribute := map[string]string{".cc": "srcs", ".h": "hdrs"}[path.Ext(file)]
		text, err := os.ReadFile(filepath.Join(args.Dir, file))
		if attribute == "" || err != nil {
			continue
		}
		r.SetAttr(attribute, append(r.AttrStrings(attribute), file))
		for _, match := range include.FindAllStringSubmatch(string(text), -1) {
			headers = append(headers, match[1])
		}
	}
	if r.Attr("srcs") == nil {
		return language.GenerateResult{}
	}
	r.SetAttr("visibility", []string{"//visibility:public"})
	return language.GenerateResult{Gen: []*rule.Rule{r}, Imports: []any{headers}}
}

func (*ccLanguage) Imports(_ *config.Config, r *rule.Rule, f *rule.File) (specs []resolve.ImportSpec) {
	for _, header := range r.AttrStrings("hdrs") {
		specs = append(specs, resolve.ImportSpec{Lang: name, Imp: path.Join(f.Pkg, header)})
	}
	return specs
}

func (*ccLanguage) Resolve(c *config.Config, ix *resolve.RuleIndex, _ *repo.RemoteCache, r *rule.Rule, imports any, from label.Label) {
	for _, header := range imports.([]string) {
		for _, found := range ix.FindRulesByImportWithConfig(c, resolve.ImportSpec{Lang: name, Imp: header}, name) {
			if !found.IsSelfImport(from) {
				r.SetAttr("deps", append(r.AttrStrings("deps"), found.Label.Rel(from.Repo, from.Pkg).String()))
			}
		}
	}
}
