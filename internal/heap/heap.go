// Package heap sets up Go's collector for a campaign.
package heap

import (
	"os"
	"runtime/debug"
)

const perJob = 120 << 20

// ballast is never touched, so it takes no memory. The collector counts it as live.
var ballast []byte

// Budget lets so much garbage gather as suits so many jobs. A worker keeps little and allocates much, so collecting
// by growth alone would run far more often. GOGC or GOMEMLIMIT, if set, overrule this.
func Budget(jobs int) {
	if os.Getenv("GOMEMLIMIT")+os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, jobs*perJob)
		debug.SetGCPercent(100)
	}
}

// Limit has the collector work harder as the heap nears what suits so many jobs. A large input may still need more.
func Limit(jobs int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(1+jobs) * perJob)
	}
}
