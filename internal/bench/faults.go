package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// planted is the faults, by the component that should report them. Several are in programs that look like those of a
// known bug.
var planted = []struct {
	component, passes string
	llvmtest.Fault
}{
	{"scev", "", llvmtest.Fault{Name: "printed nsw becomes nuw", Tool: "opt", Log: `s/}<nsw></}<nuw><nsw></`}},
	{"scev", "", llvmtest.Fault{Name: "umax printed as smax", Tool: "opt", Log: `s/ umax / smax /`}},
	{"scev", "", llvmtest.Fault{Name: "ule read as ult", Tool: "opt", Input: `s/icmp ule /icmp ult /`}},
	{"scev", "instcombine", llvmtest.Fault{Name: "nsw on every add", Tool: "opt", Output: `s/= add i/= add nsw i/`}},
	{"addrmode", "", llvmtest.Fault{Name: "inbounds on every sunk address", Tool: "opt",
		Output: `/%sunkaddr[0-9]* =/s/getelementptr i8/getelementptr inbounds i8/`}},
	{"addrmode", "", llvmtest.Fault{Name: "sunk index zero-extended", Tool: "opt",
		Output: `/%sunkaddr[0-9]* =/s/= sext /= zext /`}},
	{"addrmode", "", llvmtest.Fault{Name: "sunk scale of 4 doubled", Tool: "opt",
		Output: `/%sunkaddr[0-9]* = mul/s/, 4$/, 8/`}},
	{"addrmode", "", llvmtest.Fault{Name: "crash on a switch", Tool: "opt", Crash: `switch i8 `}},
	{"arm", "", llvmtest.Fault{Name: "fsub becomes fadd", Tool: "llc", Input: `s/fsub double/fadd double/`}},
	{"arm", "", llvmtest.Fault{Name: "ashr by 16 loses its sign", Tool: "llc", Input: `/, 16$/s/= ashr i32/= lshr i32/`}},
	{"arm", "", llvmtest.Fault{Name: "wide shl becomes lshr", Tool: "llc", Input: `s/= shl i64/= lshr i64/`}},
	{"arm", "", llvmtest.Fault{Name: "select's ugt becomes sgt", Tool: "llc", Input: `s/icmp ugt i32/icmp sgt i32/`}},
	{"mve", "", llvmtest.Fault{Name: "gather offsets lose their scale", Tool: "opt",
		Output: `/call.*gather.offset/s/i32 32, i32 2,/i32 32, i32 0,/`}},
	{"mve", "", llvmtest.Fault{Name: "hoisted multiplier becomes an addend", Tool: "opt",
		Output: `/%PushedOutMul[0-9]* =/s/= mul /= add /`}},
	{"mve", "", llvmtest.Fault{Name: "vector sext becomes zext", Tool: "llc",
		Input: `s/= sext <4 x i16>/= zext <4 x i16>/`}},
	{"mve", "", llvmtest.Fault{Name: "tail predication forced", Tool: "llc", Option: "-tail-predication=force-enabled"}},
	{"rvv", "", llvmtest.Fault{Name: "misaligned vectors allowed", Tool: "llc",
		Input: `/= load <.* x i32>/s/align 1/align 4/`}},
	{"rvv", "", llvmtest.Fault{Name: "signed offsets zero-extended", Tool: "llc", Input: `s/= sext </= zext </`}},
	{"rvv", "", llvmtest.Fault{Name: "vector length assumed", Tool: "llc",
		Input: `s/vscale_range(2, *1024)/vscale_range(2,2)/`}},
	{"x86", "", llvmtest.Fault{Name: "rotation turned around", Tool: "llc", Input: `/call/s/llvm.fshl/llvm.fshr/`}},
	{"x86", "", llvmtest.Fault{Name: "srem becomes urem", Tool: "llc", Input: `s/= srem /= urem /`}},
	{"aarch64", "", llvmtest.Fault{Name: "sle becomes slt", Tool: "llc", Input: `s/icmp sle /icmp slt /`}},
	{"aarch64", "", llvmtest.Fault{Name: "NaNs assumed away", Tool: "llc", Option: "-enable-no-nans-fp-math"}},
	{"optimizer", "", llvmtest.Fault{Name: "ashr becomes lshr", Tool: "opt", Output: `s/= ashr /= lshr /`}},
	{"optimizer", "", llvmtest.Fault{Name: "disjoint on every or", Tool: "opt", Output: `s/= or i/= or disjoint i/`}},
}

func faultsCommand(s *settings) *cobra.Command {
	var cases int
	var only string
	cmd := &cobra.Command{
		Use:   "faults",
		Short: "Plant faults in opt and llc, and see that a campaign with the built-in corpus calls each new",
		Long: "Further failures are those beyond what the same cases give without the fault. Any must make a finding\n" +
			"new, after its reduction too; the campaign ends there.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			wanted, err := regexp.Compile(only)
			if err != nil {
				return err
			}
			fmt.Println("| Component | Fault | Further failures | New finding |\n|---|---|---|---|")
			stock := map[string]int{}
			for _, p := range planted {
				c := preset.Named(p.component)
				if !wanted.MatchString(p.Name) || !slices.Contains(s.components, c) {
					continue
				}
				options := campaign.Options{Release: s.release, Plan: campaign.Plan{
					Seed: s.seed, Components: []*preset.Preset{c}, Cases: cases, Pinned: llvm.Config{Passes: p.passes},
				}}
				key := strings.TrimSpace(p.component + " " + p.passes)
				if _, done := stock[key]; !done {
					if stock[key], err = tryFault(cmd.Context(), options, key, llvmtest.Fault{Name: "none"}, -1); err != nil {
						return err
					}
				}
				if _, err := tryFault(cmd.Context(), options, key, p.Fault, stock[key]); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&cases, "cases", 250, "cases for each fault")
	cmd.Flags().StringVar(&only, "faults", "", "regular expression for the faults' names")
	return cmd
}

// tryFault prints one row, and returns the number of failing cases.
func tryFault(ctx context.Context, options campaign.Options, row string, fault llvmtest.Fault, stock int) (int, error) {
	dir, err := os.MkdirTemp("", "lockstep-bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	if options.Release, err = fault.Plant(dir, options.Release); err != nil {
		return 0, err
	}
	if options.Corpus, err = corpus.Open(""); err != nil {
		return 0, err
	}
	options.Reduce = true
	isNew := func(f *corpus.Finding) bool { return f.Verdict.BlamesLLVM() && !f.Known && f.Reduced }
	run, err := measure(ctx, options, func(run *corpus.Run) bool {
		return run.Cases == options.Cases && stock >= 0 && slices.ContainsFunc(run.Findings, isNew)
	})
	if err != nil {
		return 0, err
	}
	failures, fresh := run.Verdicts[verdict.LLVMWrong]+run.Verdicts[verdict.LLVMCrash], []string{}
	for _, f := range run.Findings {
		if isNew(f) {
			fresh = append(fresh, f.Title())
		}
	}
	if stock < 0 {
		stock = failures
	}
	fmt.Printf("| %s | %s | %d | %s |\n", row, fault.Name, failures-stock, strings.Join(fresh, "; "))
	return failures, nil
}
