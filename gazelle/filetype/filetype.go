// Package filetype tells what a file is by its extension.
package filetype

import (
	"path"
	"slices"
	"strings"
)

// Class is what a file is.
type Class uint8

// The classes of file.
const (
	Other Class = iota
	Header
	DeviceHeader
	C
	CXX
	HIP
)

var classes = map[string]Class{
	".h": Header, ".hh": Header, ".hpp": Header, ".hxx": Header, ".h++": Header, ".H": Header, ".cuh": DeviceHeader,
	".c": C, ".cc": CXX, ".cpp": CXX, ".cxx": CXX, ".c++": CXX, ".C": CXX, ".cu": HIP, ".hip": HIP,
}

// Of returns the class of a file.
func Of(name string) Class { return classes[path.Ext(name)] }

// Stem returns a file's name without its folder and its extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// otherLanguages are those whose objects CUDA projects link: assembly, Fortran and C++ modules.
var otherLanguages = strings.Fields(".s .asm .f .for .f90 .f95 .f03 .cuf .cppm .ixx")

// IsOtherLanguage tells whether a file is a source that the rules do not compile.
func IsOtherLanguage(name string) bool {
	return slices.Contains(otherLanguages, strings.ToLower(path.Ext(name)))
}

// IsSource tells whether files of the class are compiled.
func (c Class) IsSource() bool { return c >= C }

// HasDeviceCode tells whether files of the class are written in CUDA or HIP.
func (c Class) HasDeviceCode() bool { return c == HIP || c == DeviceHeader }

// SourceExtensions are those of the files that are compiled, in no order.
var SourceExtensions = func() (extensions []string) {
	for extension, class := range classes {
		if class.IsSource() {
			extensions = append(extensions, extension)
		}
	}
	return extensions
}()
