package gazelle_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bazelbuild/bazel-gazelle/rule"
	bzl "github.com/bazelbuild/buildtools/build"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/gazelle/report"
)

// editor is a user who edits a project at random. Each edit of a BUILD file has a text of its own, to be found again.
type editor struct {
	scratch
	random *rand.Rand
	// written has those texts. Where one is in a rule, the value is that rule's package and name.
	written map[string][2]string
}

func pick[T any](random *rand.Rand, values []T) T { return values[random.IntN(len(values))] }

func (e *editor) load(t *testing.T, name string) *rule.File {
	t.Helper()
	f, err := rule.LoadData(e.path(name), "", []byte(e.read(t, name)))
	require.NoError(t, err)
	return f
}

func (e *editor) editBuildFile(t *testing.T) {
	t.Helper()
	name := pick(e.random, slices.Sorted(maps.Keys(e.buildFiles(t))))
	f := e.load(t, name)
	if len(f.Rules) == 0 {
		return
	}
	r, text := pick(e.random, f.Rules), fmt.Sprintf("hand%dx", len(e.written))
	comment := []bzl.Comment{{Token: "# " + text}}
	srcs, hasSources := r.Attr("srcs").(*bzl.ListExpr)
	isComment := false
	switch e.random.IntN(8) {
	case 0:
		r.SetAttr("features", append(r.AttrStrings("features"), text))
	case 1:
		r.AddComment(comment[0].Token)
	case 2:
		if isComment = true; !hasSources {
			return
		}
		element := pick(e.random, srcs.List).Comment()
		element.Before = append(element.Before, comment...)
	case 3:
		if isComment = true; len(f.Loads) == 0 {
			return
		}
		f.Loads[0].AddComment(comment[0].Token)
	case 4:
		e.extend(r, "deps", "@"+text+"//:x")
	case 5:
		e.extend(r, "srcs", text+".S")
	default:
		if !hasSources || r.Kind() == "filegroup" {
			return
		}
		twin := rule.NewRule(r.Kind(), text)
		twin.SetAttr("srcs", r.AttrStrings("srcs"))
		if e.random.IntN(2) == 0 {
			twin.SetAttr("local_defines", []string{"TWIN"})
		}
		if e.random.IntN(3) == 0 {
			pick(e.random, []*rule.Rule{r, twin}).AddComment("# keep")
		}
		twin.InsertAt(f, pick(e.random, []int{r.Index(), len(f.File.Stmt)}))
		r = twin
	}
	if e.written[text] = [2]string{name, r.Name()}; isComment {
		e.written[text] = [2]string{name}
	}
	require.NoError(t, f.Save(f.Path))
}

func (*editor) extend(r *rule.Rule, key, value string) {
	list, isList := r.Attr(key).(*bzl.ListExpr)
	if !isList {
		list = &bzl.ListExpr{}
	}
	list.List = append(list.List, &bzl.StringExpr{Value: value})
	r.SetAttr(key, list)
}

func (e *editor) code(t *testing.T) files {
	t.Helper()
	return readFiles(t, e.dir, func(name string) bool { return path.Ext(name) == ".cu" || path.Ext(name) == ".h" })
}

func (e *editor) editCode(t *testing.T) {
	t.Helper()
	code := e.code(t)
	if len(code) == 0 {
		return
	}
	names := slices.Sorted(maps.Keys(code))
	name, other := pick(e.random, names), pick(e.random, names)
	switch e.random.IntN(5) {
	case 0:
		require.NoError(t, os.Remove(e.path(name)))
	case 1:
		e.move(t, name, path.Join(path.Dir(name), "new_"+path.Base(name)))
	case 2:
		e.move(t, name, path.Join(path.Dir(other), path.Base(name)))
	case 3:
		files{name: code[name] + fmt.Sprintf("#include %q\n", other)}.write(t, e.dir)
	default:
		files{name: pick(e.random, []string{"", "int main() {}\n"})}.write(t, e.dir)
	}
}

func (e *editor) check(t *testing.T) {
	t.Helper()
	before := e.buildFiles(t)
	e.run(t, "-hip_report=report.json")
	built := e.buildFiles(t)
	for text, place := range e.written {
		holder := built[place[0]]
		if place[1] != "" {
			f := e.load(t, place[0])
			i := slices.IndexFunc(f.Rules, func(r *rule.Rule) bool { return r.Name() == place[1] })
			require.GreaterOrEqual(t, i, 0, "the rule with %s is gone from\n%s", text, before[place[0]])
			holder = bzl.FormatString(f.File.Stmt[f.Rules[i].Index()]) + strings.Join(f.Rules[i].Comments(), "")
		}
		require.Contains(t, holder, text)
	}

	told, err := report.Read(e.path("report.json"))
	require.NoError(t, err)
	for source := range e.code(t) {
		require.True(t, path.Ext(source) == ".h" || strings.Contains(built[path.Join(path.Dir(source), buildFile)], `"`+path.Base(source)+`"`) ||
			slices.ContainsFunc(told.Skipped, func(s report.Skipped) bool { return s.Path == source }), "%s is not accounted for", source)
	}
	e.run(t)
	for name, again := range e.buildFiles(t) {
		assert.Equal(t, built[name], again, "%s after the second run; the first gave\n%s\nfrom\n%s", name, built[name], before[name])
	}
}

func TestRandomEditsSurvive(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			e := editor{newScratch(t, "", newRandomProject(random).files), random, map[string][2]string{}}
			e.run(t)
			for range 3 {
				for range 4 {
					e.editBuildFile(t)
				}
				for range random.IntN(4) {
					e.editCode(t)
				}
				e.check(t)
			}
		})
	}
}
