package dialect

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// A header that knows both vendors may have an #error for __NVCC__ together with __HIPCC__, which to it means HIP on
// an NVIDIA GPU. Such a header has a path for HIP, and counts on its path for CUDA not being taken as well. So it is
// shown neither __NVCC__ nor __CUDACC__.

func acceptBothCompilers(e *editor) {
	for _, file := range e.files {
		e.Write(file.Path, withoutNvcc(file))
	}
}

// acceptBothCompilersElsewhere is for a header that the compiler finds by itself, as in /usr/include.
func acceptBothCompilersElsewhere(failure clang.Result, files *Files) {
	for _, path := range blamedFiles(failure) {
		files.Write(path, withoutNvcc(syntax.Parse(path, files.Read(path))))
	}
}

// clangAlone matches a condition for clang's features with no nvcc in front of them.
var clangAlone = regexp.MustCompile(`(?m)^([ \t]*#\s*(?:el)?if\b.*\bdefined\s*\(?\s*__has_feature\b.*&&\s*!\s*defined\s*\(?\s*__CUDA)CC(__\b)`)

// trustClangsFeatures is for a header with such a condition, as Boost's traits have. Its other branch is for GCC, so
// it would take neither.
func trustClangsFeatures(e *editor) {
	for _, file := range e.files {
		if bytes.Contains(file.Text, []byte("__has_feature")) {
			e.Write(file.Path, clangAlone.ReplaceAll(file.Text, []byte("${1}NO$2")))
		}
	}
}

func withoutNvcc(file *syntax.File) []byte {
	if !refusesBoth(file) {
		return file.Text
	}
	var edits []Edit
	for _, directive := range file.Directives {
		for t := range directive.Onward() {
			if t.Is("__NVCC__", "__CUDACC__") {
				edits = append(edits, Edit{t.Start(), t.End(), strings.Replace(t.Text(), "CC", "NO", 1)})
			}
		}
	}
	return Apply(file.Text, edits)
}

func refusesBoth(file *syntax.File) bool {
	for i, directive := range file.Directives {
		if i == 0 || !directive.Is("error") || !file.Directives[i-1].Is("if", "elif") {
			continue
		}
		condition := oneLine(file.Directives[i-1], syntax.Token{})
		if strings.Contains(condition, "__NVCC__") && strings.Contains(condition, "__HIP") && !strings.ContainsAny(condition, "!|") {
			return true
		}
	}
	return false
}
