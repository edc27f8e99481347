// Package heap sets up Go's collector for a campaign.
package heap

import (
	"os"
	"runtime/debug"
)

const perJob = 120 << 20

// Budget lets the heap grow to a size that suits so many jobs, and collects only there. A worker keeps little and
// allocates much, so collecting by growth would run far more often. GOGC or GOMEMLIMIT, if set, overrule this.
func Budget(jobs int) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(int64(1+jobs) * perJob)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
	}
}

// Limit has the collector work harder as the heap nears what suits so many jobs. A large input may still need more.
func Limit(jobs int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(1+jobs) * perJob)
	}
}
