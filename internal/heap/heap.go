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
