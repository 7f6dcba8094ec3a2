package main

import (
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

//go:embed page.md.tmpl
var pageTemplate string

type libraryRow struct {
	libraries.CUDA
	Components string
	CPU        bool
}

type tableRow struct {
	Header string
	Fates  map[string]int
}

type topicRow struct {
	names.Topic
	Count int
}

// renderPage returns docs/cuda-support.md.
func renderPage(all []names.Name) string {
	page := template.Must(template.New("page").Funcs(template.FuncMap{
		"code":     func(words []string) string { return "`" + strings.Join(words, "` `") + "`" },
		"markdown": strings.NewReplacer("__HIP_PLATFORM_AMD__", "`__HIP_PLATFORM_AMD__`").Replace,
	}).Parse(pageTemplate))
	var out strings.Builder
	if err := page.Execute(&out, map[string]any{
		"Notice":      notice,
		"Libraries":   libraryRows(),
		"Tables":      tableRows(all),
		"Topics":      topicRows(all),
		"Unsupported": libraries.Get().Unsupported,
	}); err != nil {
		panic("page.md.tmpl: " + err.Error())
	}
	return out.String()
}

func libraryRows() []libraryRow {
	var rows []libraryRow
	for _, library := range libraries.Get().CUDA {
		row := libraryRow{CUDA: library, CPU: true}
		var titles []string
		for _, component := range libraries.Get().ROCm {
			if slices.Contains(library.ROCm, component.Name) {
				titles = append(titles, component.Title)
				row.CPU = row.CPU && component.CPU
			}
		}
		row.Components = strings.Join(titles, ", ")
		rows = append(rows, row)
	}
	return rows
}

func tableRows(all []names.Name) []tableRow {
	var rows []tableRow
	for i := range tables {
		row := tableRow{Header: tables[i].header, Fates: map[string]int{}}
		for _, name := range namesOf(&tables[i], all) {
			row.Fates[string(name.Fate)]++
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b tableRow) int { return strings.Compare(a.Header, b.Header) })
	return rows
}

func topicRows(all []names.Name) []topicRow {
	counts := map[string]int{}
	for _, name := range all {
		if name.Fate == names.Missing {
			counts[names.TopicOf(name.CUDA).ID]++
		}
	}
	var rows []topicRow
	for _, topic := range names.Topics {
		rows = append(rows, topicRow{topic, counts[topic.ID]})
	}
	return rows
}
