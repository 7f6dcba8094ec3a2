package gpus

import "github.com/rules-hip/rules_hip/toolchain/catalog/arch"

// A Vendor is one maker's GPUs on a machine. A Host itself stands for AMD's.
type Vendor interface {
	CheckDriver() *Fault
	All() ([]GPU, error)
	Visible([]GPU) []GPU
	VisibilitySettings() []string
	Pin(environ []string, devices []GPU) []string
}

// For returns the vendor whose GPUs run code for a target ID.
func (h Host) For(targetID string) Vendor {
	if arch.IsNVIDIA(targetID) {
		return NVIDIA{h}
	}
	return h
}
