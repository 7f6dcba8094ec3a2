package gazelle_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bazelbuild/bazel-gazelle/label"
	"github.com/bazelbuild/bazel-gazelle/rule"
	"github.com/stretchr/testify/require"
)

// randomProject has modules that include and call one another at random, cycles and all, in random folders.
type randomProject struct {
	files files
	// needs has what each file includes, and the sources of what it calls.
	needs map[string][]string
	// broken has the sources that include cuDNN.
	broken map[string]bool
}

func newRandomProject(random *rand.Rand) randomProject {
	p := randomProject{files{}, map[string][]string{}, map[string]bool{}}
	folders := []string{".", "a", "a/b", "c", "include/d"}
	headers, sources := make([]string, 2+random.IntN(12)), []string{}
	for i := range headers {
		home := folders[random.IntN(len(folders))]
		headers[i] = path.Join(home, fmt.Sprintf("m%d.h", i))
		if random.IntN(3) == 0 {
			home = folders[random.IntN(len(folders))]
		}
		sources = append(sources, path.Join(home, fmt.Sprintf("%c%d.cu", "mmn"[random.IntN(3)], i)))
	}
	include := func(from string, i int) string {
		p.needs[from] = append(p.needs[from], headers[i])
		return fmt.Sprintf("#include %q\n", []string{headers[i], path.Base(headers[i])}[random.IntN(2)])
	}
	define := func(source, head, function string) {
		body := ""
		for range random.IntN(3) {
			i := random.IntN(len(headers))
			if random.IntN(2) == 0 {
				head += include(source, i)
			} else {
				head += fmt.Sprintf("void f%d();\n", i)
			}
			body += fmt.Sprintf("f%d(); ", i)
			p.needs[source] = append(p.needs[source], sources[i])
		}
		if p.broken[source] = random.IntN(10) == 0; p.broken[source] {
			head += "#include <cudnn.h>\n"
		}
		p.files[source] = fmt.Sprintf("%s%s() { %s}\n", head, function, body)
	}
	for i, header := range headers {
		p.files[header] = "#pragma once\n"
		for range random.IntN(2) {
			p.files[header] += include(header, random.IntN(len(headers)))
		}
		p.files[header] += fmt.Sprintf("void f%d();\n", i)
		define(sources[i], include(sources[i], i), fmt.Sprintf("void f%d", i))
	}
	for i := range 3 {
		define(path.Join(folders[random.IntN(len(folders))], fmt.Sprintf("demo%d.cu", i)), "", "int main")
	}
	return p
}

// graph is what BUILD files say.
type graph struct {
	// owner has the target of each file. A filegroup counts as the target that lists it.
	owner  map[string]string
	deps   map[string][]string
	manual map[string]bool
}

func readGraph(t *testing.T, built files) graph {
	t.Helper()
	g := graph{map[string]string{}, map[string][]string{}, map[string]bool{}}
	for name, content := range built {
		pkg := strings.TrimPrefix(path.Dir(name), ".")
		absolute := func(text string) string {
			parsed, err := label.Parse(text)
			require.NoError(t, err)
			return parsed.Abs("", pkg).String()
		}
		f, err := rule.LoadData(name, pkg, []byte(content))
		require.NoError(t, err)
		for _, r := range f.Rules {
			target := absolute(r.Name())
			g.manual[target] = slices.Contains(r.AttrStrings("tags"), "manual")
			for _, dep := range r.AttrStrings("deps") {
				g.deps[target] = append(g.deps[target], absolute(dep))
			}
			for _, member := range slices.Concat(r.AttrStrings("srcs"), r.AttrStrings("hdrs")) {
				if strings.HasPrefix(member, "//") {
					member = absolute(member)
				} else {
					member = path.Join(pkg, member)
				}
				require.NotContains(t, g.owner, member, "it is in two targets")
				g.owner[member] = target
			}
		}
	}
	for member, target := range g.owner {
		if user, isFilegroup := g.owner[target]; isFilegroup {
			g.owner[member] = user
		}
	}
	return g
}

// reach returns what can be reached in one step or more.
func reach(edges map[string][]string, from string) []string {
	reached := slices.Clone(edges[from])
	for i := 0; i < len(reached); i++ {
		for _, next := range edges[reached[i]] {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return reached
}

func TestRandomProjects(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			p := newRandomProject(rand.New(rand.NewPCG(seed, 0)))
			s := newScratch(t, "", p.files)
			s.run(t)
			built := s.buildFiles(t)
			g := readGraph(t, built)
			for file := range p.files {
				target := g.owner[file]
				require.NotEmpty(t, target, "%s is in no target", file)
				below := reach(g.deps, target)
				require.NotContains(t, below, target, "it depends on itself")
				broken := p.broken[file]
				for _, needed := range reach(p.needs, file) {
					require.Contains(t, append(below, target), g.owner[needed], "%s needs %s", file, needed)
					broken = broken || p.broken[needed]
				}
				require.Equal(t, broken, g.manual[target], "whether %s is set aside", file)
				require.True(t, broken || !slices.ContainsFunc(below, func(dep string) bool { return g.manual[dep] }),
					"%s depends on a target that is set aside", target)
			}
			s.run(t)
			require.Equal(t, built, s.buildFiles(t), "the second run")
		})
	}
}
