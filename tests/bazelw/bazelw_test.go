// Package bazelw tests bazelw's decisions and its cache, with made-up recipes and a Bazel that only reports.
package bazelw

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const reportingBazel = `#!/bin/sh
for argument; do
  case $argument in --bazelrc=*) cat "${argument#*=}" ;; *) echo "$argument" ;; esac
done
`

type machine struct{ top string }

func newMachine(t *testing.T) machine {
	m := machine{t.TempDir()}
	for _, name := range []string{"bazelw", "tools/provision/provide", "tools/provision/cache.sh", "tools/provision/registry.sh"} {
		content, err := os.ReadFile(filepath.Join("../..", name))
		require.NoError(t, err)
		m.write(t, "checkout/"+name, string(content))
	}
	m.write(t, "bin/bazelisk", reportingBazel)
	// `go run` is how bazelw asks whether the machine has ROCm.
	m.write(t, "bin/go", "#!/bin/sh\n[ \"$1\" != run ] || [ -n \"$HAS_ROCM\" ]\n")
	m.write(t, "project/MODULE.bazel", `bazel_dep(version = "4.5", name = "rules_go")`)
	m.write(t, "project/sub/BUILD.bazel", "")
	m.recipe(t, "rocm", `mkdir "$1"`)
	m.recipe(t, "locale", `mkdir "$1"`)
	m.recipe(t, "cuda", `mkdir "$1"`)
	m.recipe(t, "modules", `mkdir -p "$1/rules_go" && echo 'module(name = "rules_go", repo_name = "old")' >"$1/rules_go/MODULE.bazel"`)
	return m
}

func (m machine) write(t *testing.T, name, content string) {
	path := filepath.Join(m.top, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o755))
}

func (m machine) recipe(t *testing.T, name, script string) {
	m.write(t, "checkout/tools/provision/parts/"+name+".sh", script)
}

func (m machine) command(program string, env []string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(m.top, "checkout", program), args...)
	command.Dir = filepath.Join(m.top, "project/sub")
	command.Env = append([]string{"PATH=" + m.top + "/bin:/usr/bin:/bin", "TOP=" + m.top, "RULES_HIP_CACHE=" + m.top + "/o'neil's cache"}, env...)
	return command
}

func (m machine) provide(name string) *exec.Cmd {
	return m.command("tools/provision/provide", nil, name)
}

func TestWhatIsAdded(t *testing.T) {
	for name, c := range map[string]struct {
		env            []string
		want, unwanted []string
	}{
		"all at hand":  {env: []string{"HAS_ROCM=1"}, unwanted: []string{"--registry", "ROCM", "--disk_cache"}},
		"no ROCm":      {want: []string{"RULES_HIP_FALLBACK_ROCM="}, unwanted: []string{"--registry"}},
		"a named ROCm": {env: []string{"ROCM_PATH=/mistyped"}, unwanted: []string{"ROCM"}},
		"no registry":  {env: []string{"HAS_ROCM=1", "RULES_HIP_MODULES=local"}, want: []string{`/o'\''neil'\''s%20cache/`, "--lockfile_mode=off"}},
	} {
		t.Run(name, func(t *testing.T) {
			output, err := newMachine(t).command("bazelw", c.env, "build", "two words").Output()
			require.NoError(t, err)
			assert.True(t, strings.HasSuffix(string(output), "build\ntwo words\n"), "%s", output)
			for _, text := range c.want {
				assert.Contains(t, string(output), text)
			}
			for _, text := range c.unwanted {
				assert.NotContains(t, string(output), text)
			}
		})
	}
}

func TestOnlyTheVendorThatIsAskedForIsProvided(t *testing.T) {
	for arguments, want := range map[string]string{
		"build":                    "ROCM",
		"build --config=cuda_sm80": "CUDA",
		"test --@rules_hip//rules:archs=sm_80,sm_90":  "CUDA",
		"test --config=cuda_sm80 --config=cpu":        "ROCM",
		"build --config=rocm_gfx90a //cuda_sm80:test": "ROCM",
	} {
		m := newMachine(t)
		m.write(t, "project/.bazelrc", "common:cuda_sm80 --@rules_hip//rules:archs=sm_80")
		output, err := m.command("bazelw", nil, strings.Fields(arguments)...).Output()
		require.NoError(t, err)
		assert.Equal(t, []string{"FALLBACK_" + want}, regexp.MustCompile(`FALLBACK_\w+`).FindAllString(string(output), -1), arguments)
	}
}

func TestTheRegistryOffersTheVersionThatTheWorkspaceAsksFor(t *testing.T) {
	m := newMachine(t)
	require.NoError(t, m.command("bazelw", []string{"RULES_HIP_MODULES=local"}, "build").Run())
	entries, err := filepath.Glob(m.top + "/*/modules-*/.registry/modules/rules_go/4.5/MODULE.bazel")
	require.NoError(t, err)
	require.Len(t, entries, 1)
	module, err := os.ReadFile(entries[0])
	require.NoError(t, err)
	assert.Equal(t, `module(name = "rules_go", version = "4.5", repo_name = "old")`, strings.TrimSpace(string(module)))
}

func TestRunsAtOnceProvideAPartOnce(t *testing.T) {
	m := newMachine(t)
	m.recipe(t, "slow", `echo ran >>"$TOP/runs" && sleep 0.3 && mkdir "$1"`)
	var group sync.WaitGroup
	for range 4 {
		group.Add(1)
		go func() {
			defer group.Done()
			folder, err := m.provide("slow").Output()
			assert.NoError(t, err)
			assert.DirExists(t, strings.TrimSpace(string(folder)))
		}()
	}
	group.Wait()
	runs, err := os.ReadFile(m.top + "/runs")
	require.NoError(t, err)
	assert.Equal(t, "ran\n", string(runs))
}

func TestAnInterruptedPartIsMadeAfresh(t *testing.T) {
	m := newMachine(t)
	m.recipe(t, "part", `mkdir "$1"; [[ -e $TOP/started ]] || { touch "$1/half" "$TOP/started"; sleep 600; }`)
	first := m.provide("part")
	first.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, first.Start())
	require.Eventually(t, func() bool { _, err := os.Stat(m.top + "/started"); return err == nil }, time.Minute, 10*time.Millisecond)
	require.NoError(t, syscall.Kill(-first.Process.Pid, syscall.SIGKILL))
	require.Error(t, first.Wait())

	folder, err := m.provide("part").Output()
	require.NoError(t, err)
	assert.DirExists(t, strings.TrimSpace(string(folder)))
	assert.NoFileExists(t, strings.TrimSpace(string(folder))+"/half")
}

func TestErrorsNameTheCause(t *testing.T) {
	m := newMachine(t)
	m.recipe(t, "rocm", "echo the mirror is down; false; echo carried on")
	for want, command := range map[string]*exec.Cmd{
		"the mirror is down\nbazelw: error: could not provide rocm": m.command("bazelw", nil, "build"),
		"The parts are: cuda locale modules rocm":                   m.provide("rocn"),
		"Set it to auto, registry or local":                         m.command("bazelw", []string{"RULES_HIP_MODULES=yes"}, "build"),
		"which is not a program":                                    m.command("bazelw", []string{"RULES_HIP_BAZEL=/none"}, "build"),
	} {
		output, err := command.CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(output), want)
	}
}
