// Package rules gives Go the text of the configs, for the .bazelrc of a user's workspace.
package rules

import _ "embed"

// Configs is configs.bazelrc.
//
//go:embed configs.bazelrc
var Configs string
