package rtc

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOptions(t *testing.T) {
	for words, want := range map[string]string{
		"-DN=4|--define-macro=M=a b|-D|K|-D L=1": "-DN=4|-DM=a b|-DK|-DL=1",
		"-I/a=b|--include-path=/c d|-I /e":       "-I/a=b|-I/c d|-I/e",
		"--std=c++11|-std=c++20":                 "-std=gnu++14|-std=gnu++20",
		"-arch=sm_90a":                           "-URULES_HIP_CUDA_ARCH|-DRULES_HIP_CUDA_ARCH=900",
		"--fmad=false|-lineinfo|-Xptxas|-v":      "-ffp-contract=off",
	} {
		flags, err := translate(strings.Split(words, "|"))
		require.NoError(t, err, words)
		assert.Equal(t, want, strings.Join(flags, "|"))
	}
	for word, want := range map[string]string{
		"-dlto":           "-dlto is unknown",
		"-fplugin=a.so":   "-fplugin=a.so is unknown",
		"-arch=gfx90a":    `--gpu-architecture cannot be "gfx90a"`,
		"-D":              `--define-macro cannot be ""`,
		"--restrict=true": `--restrict cannot be "true"`,
	} {
		_, err := translate([]string{word})
		assert.ErrorContains(t, err, want)
		assert.Equal(t, invalidOption, StatusOf(err))
	}
}

func TestMacrosFollowTheCLibrary(t *testing.T) {
	header, others := deferMacros([]string{"-DA", "-DF(x)=x == 1", "-DNDEBUG", "-UA", "-w"})
	assert.Equal(t, "#undef A\n#define A 1\n\n#undef F\n#define F(x) x == 1\n\n#undef A\n", header.Text)
	assert.Equal(t, []string{"-DNDEBUG", "-w"}, others)
}

func TestHeadersStayInTheScratchFolder(t *testing.T) {
	for name, accepted := range map[string]bool{"a/b.h": true, "../../b.h": true, "../../../../../b.h": false, "/b.h": false} {
		_, err := Request{Files: []File{{"k.cu", ""}, {name, ""}}}.Prepare(t.TempDir())
		assert.Equal(t, accepted, err == nil, "%s: %v", name, err)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("file\x00k.cu\x00int a;\x00option\x00-D\x00\x00option\x00 -arch = sm_80\x00\x00expression\x00&a\x00\x00")
	f.Add("file\x00k.cu")
	f.Fuzz(func(t *testing.T, text string) {
		request, err := ReadRequest(strings.NewReader(text))
		if err != nil {
			return
		}
		assert.Equal(t, strings.Count(text, "\x00"), 3*(len(request.Files)+len(request.Options)+len(request.Expressions)))
		if _, err := translate(request.Options); err != nil {
			assert.ErrorIs(t, err, errOption)
		}
	})
}
