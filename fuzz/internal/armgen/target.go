package armgen

import (
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// classes holds each of the three classes of CPU about equally often.
var classes = []string{"generic", "cortex-a8", "cortex-a7", "cortex-a9", "cortex-a9", "cortex-a15", "swift", "swift"}

// architectures are the first parts of the triples that a campaign draws.
var architectures = [...]struct {
	name   string
	weight int
	cpus   []string
}{
	{"armv7a", 44, classes},
	{"thumbv7a", 26, classes},
	{"armv8a", 5, []string{"generic", "cortex-a53", "cortex-a57"}},
	{"thumbv8a", 5, []string{"generic", "cortex-a53", "cortex-a57"}},
	{"thumbv7m", 10, []string{"cortex-m3", "cortex-m4", "cortex-m7", "cortex-m33"}},
	{"armv6", 10, []string{"generic", "arm1176jzf-s", "arm1156t2-s"}},
}

// Draw picks the architecture, the environment and the optimisation level.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	var weights [len(architectures)]int
	for i, a := range architectures {
		weights[i] = a.weight
	}
	cfg, arch := pinned, architectures[r.Weighted(weights[:]...)].name
	if cfg.CPU != "" || cfg.Attrs != "" {
		arch = gen.Pick(r, "armv7a", "thumbv7a") // the user's choice may not fit the others
	}
	cfg.Triple = arch + "-unknown-none-eabi"
	if isApplicationProfile(cfg.Triple) && r.Chance(50) {
		cfg.Triple = arch + "-unknown-linux-gnueabihf"
	}
	if cfg.OptLevel == "" {
		cfg.OptLevel = []string{"", "3", "1", "0"}[r.Weighted(58, 24, 11, 7)]
	}
	return cfg
}

func isApplicationProfile(triple string) bool { return strings.Contains(triple, "a-") }

func attributes(r *gen.Rand, cfg llvm.Config) ir.Attrs {
	attrs := ir.Attrs{{Name: "nounwind"}}
	quoted := func(name, value string) { attrs = append(attrs, ir.Attr{Name: name, Value: value, Quoted: true}) }
	attrs = append(attrs, []ir.Attr{{Name: "optsize"}, {Name: "minsize"}}[:r.Weighted(92, 4, 4)]...)
	if r.Chance(4) {
		quoted("frame-pointer", "all")
	}
	if cfg.CPU != "" {
		return attrs
	}
	arch, _, _ := strings.Cut(cfg.Triple, "-")
	cpus := classes
	for _, a := range architectures {
		if a.name == arch {
			cpus = a.cpus
		}
	}
	quoted("target-cpu", gen.Pick(r, cpus...))
	if arch == "armv6" && r.Chance(14) {
		quoted("target-features", "+thumb-mode") // mostly Thumb-1, which is executed but not compared
	}
	return attrs
}
