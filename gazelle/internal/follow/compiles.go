package follow

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// The kinds of source that a rule has separate flags for.
const (
	hipKind = iota
	cxxKind
	cKind
	kinds
)

// kindOf returns the kind of a file that is compiled in the language of a class. The rules go by a file's extension,
// unless it is listed in as_hip.
func kindOf(f *tree.File, language filetype.Class) int {
	switch byName := filetype.Of(f.Path); {
	case language == filetype.HIP || byName == filetype.HIP:
		return hipKind
	case byName == filetype.CXX:
		return cxxKind
	}
	return cKind
}

// batch is sources of one kind that are compiled alike.
type batch struct {
	preprocess.Batch
	kind   int
	record record.Compile
	effect flags.Effect
	// own is how the rule is to compile them, which Batch.Compile has with the user's additions to the rule.
	own settings.Compile
	// key is the same for batches that can be one.
	key string
}

var classes = map[string]filetype.Class{record.CUDA: filetype.HIP, record.CXX: filetype.CXX, record.C: filetype.C, record.Assembly: filetype.C}

// readCompile returns the batches of some sources, which directives may tell apart.
func (p *project) readCompile(t *target, c record.Compile, existing *tree.Rule) (batches []*batch) {
	type likeness struct {
		kind     int
		settings *settings.Settings
	}
	alike := map[likeness]*batch{}
	for _, name := range c.Sources {
		f := p.source(t, name)
		if f == nil {
			continue
		}
		key := likeness{kindOf(f, classes[c.Language]), f.Dir.Settings}
		if alike[key] == nil {
			alike[key] = p.newBatch(t, c, key.kind, key.settings, existing)
			batches = append(batches, alike[key])
		}
		alike[key].Sources = append(alike[key].Sources, f)
	}
	return batches
}

// source returns a file that a target compiles. It is nil for one that is excluded, or that is gone.
func (p *project) source(t *target, name string) *tree.File {
	f := cmp.Or(p.configured[p.Path(name)], p.tree.File(p.Path(name)))
	if f != nil {
		return f
	}
	if _, err := fs.Stat(p.tree.FS, p.Path(name)); err != nil {
		t.blocker = cmp.Or(t.blocker, p.blocker("the build compiles %s, which is not in the workspace; restore it, or write the record again with `%s`", p.Path(name), record.Again))
	}
	return nil
}

func (p *project) newBatch(t *target, c record.Compile, kind int, directives *settings.Settings, existing *tree.Rule) *batch {
	b := &batch{kind: kind, record: c, effect: flags.Translate(c.Flags, c.ByNVCC, kind == hipKind), own: directives.Compile}
	p.noteUnknown(t, b.effect.Unknown)
	if b.Class = classes[c.Language]; kind == hipKind {
		b.Class = filetype.HIP
	}
	var users settings.Compile
	if existing != nil {
		users, b.Rules = existing.Compile, tree.Rules{existing}
	}
	b.own.Defines = nil
	for _, define := range c.Defines {
		if !definesSame(directives.Compile.Defines, define) && !definesSame(users.Defines, define) {
			b.own.Defines = append(b.own.Defines, p.fromWorkspace(define))
		}
	}
	b.own.Defines = append(b.own.Defines, directives.Compile.Defines...)
	copts := withLastStandard(b.effect.Copts, b.Class)
	if c.Language == record.CXX && kind == cKind || c.Language == record.C && kind == cxxKind {
		copts = append(copts, "-x"+c.Language)
	}
	b.own.Copts = slices.Concat(copts, directives.Compile.Copts)
	if arch := b.effect.CUDAArch(); arch != 0 && b.own.CUDAArch == "" {
		b.own.CUDAArch = strconv.Itoa(arch)
	}
	b.Compile = b.own.With(users)
	b.Path = p.includePath(c, directives)
	for _, name := range c.ForcedIncludes {
		found := &search.Result{Header: name, File: cmp.Or(p.configured[p.Path(name)], p.tree.File(p.Path(name)))}
		if found.File == nil {
			found = p.Finder.FindOn(b.Path, p.Dir, name, true)
		}
		b.Forced = append(b.Forced, found)
	}
	b.key = fmt.Sprintf("%q %p %q %v", b.own, b.Path, c.ForcedIncludes, []any{b.Class, b.effect.FastMath, b.effect.RDC, b.effect.NVCCOpts, c.SystemIncludes})
	return b
}

func definesSame(defines []string, define string) bool {
	name, _ := settings.SplitDefine(define)
	return slices.ContainsFunc(defines, func(other string) bool {
		otherName, _ := settings.SplitDefine(other)
		return otherName == name
	})
}

// withLastStandard leaves the one -std that holds, if it is of the language. A compiler ignores the other language's.
func withLastStandard(copts []string, class filetype.Class) (kept []string) {
	standard := ""
	for _, flag := range copts {
		if !strings.HasPrefix(flag, "-std=") {
			kept = append(kept, flag)
		} else if strings.Contains(flag, "++") == (class != filetype.C) {
			standard = flag
		}
	}
	if standard == "" {
		return kept
	}
	return append([]string{standard}, kept...)
}

// fromWorkspace makes the paths in some text start at the workspace, as those of a program that Bazel runs do.
func (p *project) fromWorkspace(text string) string {
	return strings.ReplaceAll(text, record.Root, path.Clean(p.Dir.Path))
}

func (p *project) noteUnknown(t *target, unknown []string) {
	for _, flag := range unknown {
		if !p.noted[flag] {
			p.noted[flag] = true
			p.note(`%s: warning: %s has the flag %s, which has no known meaning here and is left out; if it matters, give clang's in "# gazelle:hip_copts"`,
				p.file(), t.Name, flag)
		}
	}
}

func (p *project) allPaths(names ...[]string) (paths []string) {
	for _, name := range slices.Concat(names...) {
		paths = append(paths, p.Path(name))
	}
	return paths
}

func (p *project) includePath(c record.Compile, directives *settings.Settings) *search.Path {
	found := &search.Path{
		Quoted: p.allPaths(c.QuoteIncludes), Dirs: slices.Concat(directives.Roots, p.allPaths(c.Includes, c.SystemIncludes)),
		Installed: c.Installed, Configured: p.configured,
	}
	key := fmt.Sprintf("%q %q %q", found.Quoted, found.Dirs, found.Installed)
	if p.paths[key] == nil {
		p.paths[key] = found
	}
	return p.paths[key]
}

// includeFlags returns a batch's include path and forced includes. Flags keep the order exact, and unlike the
// attribute includes they reach no other target, each of which has a path of its own.
func (p *project) includeFlags(b *batch) (copts []string) {
	add := func(flag, dir string) {
		if p.hasConfigured(dir) {
			copts = lists.AppendNew(copts, flag+p.configuredPath(dir))
		}
		if p.tree.Dir(dir) != nil {
			copts = lists.AppendNew(copts, flag+path.Clean(dir))
		}
	}
	// A configured file is not really beside the project's own, nor they beside it.
	for _, found := range b.Includes {
		if found.Beside != nil && p.isConfigured(found.File) != (p.tree.Dir(found.Beside.Path) != found.Beside) {
			add("-iquote", found.Beside.Path)
		}
	}
	for _, dir := range b.Path.Quoted {
		add("-iquote", dir)
	}
	system := len(b.Path.Dirs) - len(b.record.SystemIncludes)
	for i, dir := range b.Path.Dirs {
		add(map[bool]string{true: "-I", false: "-isystem"}[i < system], dir)
	}
	for _, found := range b.Forced {
		switch {
		case found.File == nil:
			copts = append(copts, "-include"+found.Header)
		case p.isConfigured(found.File):
			copts = append(copts, "-include"+p.configuredPath(found.File.Path))
		default:
			copts = append(copts, "-include"+found.File.Path)
		}
	}
	return copts
}

var (
	// needsCXX17 matches the headers that NVIDIA has for older standards too, and that here need the rules' default.
	needsCXX17      = regexp.MustCompile(`^(thrust/|cub/|cuda/|cooperative_groups/|mma\.h$)`)
	isOlderStandard = regexp.MustCompile(`^-std=\w+\+\+(98|03|0x|11|1y|14)$`)
)

// setFlags gives what all of a rule's sources share to copts and local_defines, and the rest to the flags of their kind.
func (p *project) setFlags(t *target, r *part) {
	all := r.all()
	if len(all) == 0 {
		return
	}
	var includes, copts, defines [kinds][]string
	for _, b := range all {
		includes[b.kind], copts[b.kind], defines[b.kind] = p.includeFlags(b), slices.Clone(b.own.Copts), b.own.Defines
		for _, found := range b.Includes {
			copts[b.kind] = lists.AppendNew(copts[b.kind], found.Copts...)
			if found.Traits&search.CUDA != 0 && needsCXX17.MatchString(found.Header) {
				copts[b.kind] = slices.DeleteFunc(copts[b.kind], isOlderStandard.MatchString)
			}
		}
		// Such code links only if its calls are inlined, which its own build sees to and Bazel's default does not.
		if b.Traits&search.InlineOnly != 0 {
			copts[b.kind] = append(copts[b.kind], "-O2")
		}
		// The rules keep a test's own asserts alive, and cannot know that one runs this program.
		if t.isTested && t.test == nil && !definesSame(b.Compile.Defines, "NDEBUG") {
			copts[b.kind] = append(copts[b.kind], "-UNDEBUG")
		}
	}
	first := all[0]
	r.Compile = settings.Compile{Compat: first.own.Compat, CUDAArch: first.own.CUDAArch, CUDAVersion: first.own.CUDAVersion}
	if first.kind == hipKind {
		r.RDC, r.FastMath, r.NVCCOpts = first.effect.RDC, first.effect.FastMath, first.effect.NVCCOpts
	}
	r.Compile.Defines = slices.DeleteFunc(slices.Clone(defines[first.kind]), func(define string) bool {
		return slices.ContainsFunc(all, func(b *batch) bool { return !slices.Contains(defines[b.kind], define) })
	})
	// The order of flags matters, so a list is shared whole or not at all.
	for _, byKind := range []*[kinds][]string{&includes, &copts} {
		if !slices.ContainsFunc(all, func(b *batch) bool { return !slices.Equal(byKind[b.kind], byKind[first.kind]) }) {
			r.Compile.Copts, *byKind = append(r.Compile.Copts, byKind[first.kind]...), [kinds][]string{}
		}
	}
	for kind, attribute := range [kinds]*[]string{&r.Hipopts, &r.HostCXXOpts, &r.Conlyopts} {
		for _, define := range defines[kind] {
			if !slices.Contains(r.Compile.Defines, define) {
				*attribute = append(*attribute, "-D"+define)
			}
		}
		*attribute = slices.Concat(*attribute, includes[kind], copts[kind])
	}
}

// configuredPath returns the path from which a compiler finds a configured file, or a folder of them.
func (p *project) configuredPath(name string) string {
	return path.Join(plan.BinDir, p.Dir.Package().Path, p.configuredName(name))
}
