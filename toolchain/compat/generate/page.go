package main

import "github.com/rules-hip/rules_hip/toolchain/compat/names"

func renderPage(all []names.Name) string { return "" }
