package subject

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// selfContained moves the CPU and the features from the command line into the functions, where the reducer can
// drop them and plain llc finds them. It reports whether there was anything to move.
func (s Subject) selfContained() (Subject, bool) {
	if s.Config.CPU == "" && s.Config.Attrs == "" {
		return s, false
	}
	s.Module = s.Module.Clone()
	for _, f := range s.Module.Definitions() {
		if s.Config.CPU != "" && !f.Attrs.Has("target-cpu") {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "target-cpu", Value: s.Config.CPU, Quoted: true})
		}
		if s.Config.Attrs != "" {
			f.Attrs = f.Attrs.With(ir.Attr{Name: "target-features", Value: joinFeatures(f, s.Config), Quoted: true})
		}
	}
	bare := s.Config
	bare.CPU, bare.Attrs = "", ""
	if cfg, err := s.Component.Configure(bare); err == nil {
		s.Config = cfg
	}
	return s, true
}

func joinFeatures(f *ir.Func, cfg llvm.Config) string {
	var features []string
	for feature := range strings.SplitSeq(f.Attrs.Value("target-features")+","+cfg.Attrs, ",") {
		if feature != "" && feature[0] != '+' && feature[0] != '-' {
			feature = "+" + feature
		}
		if feature != "" {
			features = append(slices.DeleteFunc(features, func(other string) bool { return other == feature }), feature)
		}
	}
	return strings.Join(features, ",")
}
