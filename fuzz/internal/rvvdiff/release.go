package rvvdiff

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// forRelease adds what an older release needs before it keeps fixed vectors in vector registers.
func forRelease(cfg llvm.Config, release *llvm.Release) llvm.Config {
	if release.Major == 15 {
		cfg.Flags = append(slices.Clone(cfg.Flags), "-riscv-v-vector-bits-min=-1")
	}
	return cfg
}
