package main

import (
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/indices"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/shifts"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx"
	"github.com/rules-hip/rules_hip/toolchain/driver/repair"
	"github.com/rules-hip/rules_hip/toolchain/driver/repair/waits"
)

// passes run in this order, before the paths to the GPU and to the CPU device part, so that the CPU device tests them.
var passes = []pass.Pass{
	repair.JoinStatics,
	repair.ExportStatics,
	dialect.DropSharedReferences,
	indices.Read,
	shifts.Saturate,
	ptx.Translate,
	waits.PairUp,
	waits.Interleave,
	repair.ReachHostMemory,
}

func runPasses(module *ir.Module, target pass.Target) []pass.Finding {
	var findings []pass.Finding
	for _, each := range passes {
		findings = append(findings, each(module, target)...)
	}
	return findings
}
