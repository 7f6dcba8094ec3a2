package ask

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// provide sees to it that a build tool is on PATH: the machine's, or else the one that bazelw gets from conda-forge.
func (s *session) provide(program string) error {
	_, err := exec.LookPath(program)
	bazelw := os.Getenv("RULES_HIP_BAZELW")
	if err == nil {
		return nil
	} else if bazelw == "" {
		return fmt.Errorf("%s is not on PATH. Install the package of that name, or start this with rules_hip's bazelw, which provides it", program)
	}
	c := exec.CommandContext(s.ctx, filepath.Join(filepath.Dir(bazelw), "tools/provision/provide"), program)
	c.Stderr = os.Stderr
	prefix, err := c.Output()
	if err != nil {
		return fmt.Errorf("providing %s: %w. Install the package of that name", program, err)
	}
	if err := os.Setenv("PATH", os.Getenv("PATH")+string(filepath.ListSeparator)+filepath.Join(strings.TrimSpace(string(prefix)), "bin")); err != nil {
		return err
	}
	s.Env = append(s.Env, s.Toolkit.Environment()...)
	return nil
}
