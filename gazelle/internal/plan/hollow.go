package plan

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
)

// reportHollowPrograms finds the programs that have no GPU code only because a macro is undefined. They link and run,
// so nothing else would tell.
func (p *planner) reportHollowPrograms(switches []preprocess.HostSwitch) {
	if switches == nil {
		return
	}
	var queue []*node
	for _, t := range p.targets {
		if t.Kind != tree.Library && t.Blocker == nil && !t.inherited.mayUseGPU {
			queue = append(queue, t.members...)
		}
	}
	seen, hollow := map[*node]bool{}, map[*tree.File]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] && !n.foreign {
			seen[n], hollow[n.File] = true, true
			queue = append(append(queue, p.dependencies(n)...), n.mates...)
		}
	}
	reported := map[string]bool{}
	for _, s := range switches {
		if hollow[s.In] && !reported[s.Macro] && !slices.Contains(s.In.Dir.Settings.Compile.Copts, "-U"+s.Macro) {
			reported[s.Macro] = true
			p.Report.Skipped = append(p.Report.Skipped, report.Skipped{
				Path: s.File, Fix: report.Directive("hip_defines", s.Macro),
				Reason: fmt.Sprintf("a program is linked with no GPU code, since %s is undefined at line %d; define it, or if that is meant, say %s",
					s.Macro, s.Line, report.Directive("hip_copts", "-U"+s.Macro)),
			})
		}
	}
}
