package addrmode

import (
	"fmt"
	"strconv"
	"strings"
)

// Options are the pass's switches. The zero value is LLVM's default; each comment gives the flag of opt.
type Options struct {
	IntegerSpelling bool // -addr-sink-using-gep=0
	NewPhis         bool // -addr-sink-new-phis
	NoNewSelects    bool // -addr-sink-new-select=0
	NoCombining     bool // -disable-complex-addr-modes
	NoCombineBase   bool // -addr-sink-combine-base-reg=0
	NoCombineIndex  bool // -addr-sink-combine-scaled-reg=0
	NoCombineGlobal bool // -addr-sink-combine-base-gv=0
	NoCombineOffset bool // -addr-sink-combine-base-offs=0
	NoSplitOffsets  bool // -cgp-split-large-offset-gep=0
	NoBranchOpts    bool // -disable-cgp-branch-opts
	NoSelectBranch  bool // -disable-cgp-select2branch
	KeepDeadPhis    bool // -disable-cgp-delete-phis
	MergePreheaders bool // -disable-preheader-prot
	NoLoadPromotion bool // -disable-cgp-ext-ld-promotion
	StressPromotion bool // -stress-cgp-ext-ld-promotion
	NoSExtMerging   bool // -cgp-type-promotion-merge=0
	NoMaskSinking   bool // -enable-andcmp-sinking=0

	MaxUsers   *int   // -cgp-max-address-users-to-scan; nil for 100
	HugeBlocks *int   // -cgpp-huge-func; nil for 10000
	Relocation string // -relocation-model; empty for the triple's default
}

func (o *Options) maxUsers() int   { return orDefault(o.MaxUsers, 100) }
func (o *Options) hugeBlocks() int { return orDefault(o.HugeBlocks, 10000) }

func orDefault(n *int, otherwise int) int {
	if n == nil {
		return otherwise
	}
	return *n
}

// boolean returns the field behind a flag, and the flag's value that sets the field.
func (o *Options) boolean(name string) (field *bool, setBy bool) {
	switch name {
	case "addr-sink-using-gep":
		return &o.IntegerSpelling, false
	case "addr-sink-new-phis":
		return &o.NewPhis, true
	case "addr-sink-new-select":
		return &o.NoNewSelects, false
	case "disable-complex-addr-modes":
		return &o.NoCombining, true
	case "addr-sink-combine-base-reg":
		return &o.NoCombineBase, false
	case "addr-sink-combine-scaled-reg":
		return &o.NoCombineIndex, false
	case "addr-sink-combine-base-gv":
		return &o.NoCombineGlobal, false
	case "addr-sink-combine-base-offs":
		return &o.NoCombineOffset, false
	case "cgp-split-large-offset-gep":
		return &o.NoSplitOffsets, false
	case "disable-cgp-branch-opts":
		return &o.NoBranchOpts, true
	case "disable-cgp-select2branch":
		return &o.NoSelectBranch, true
	case "disable-cgp-delete-phis":
		return &o.KeepDeadPhis, true
	case "disable-preheader-prot":
		return &o.MergePreheaders, true
	case "disable-cgp-ext-ld-promotion":
		return &o.NoLoadPromotion, true
	case "stress-cgp-ext-ld-promotion":
		return &o.StressPromotion, true
	case "cgp-type-promotion-merge":
		return &o.NoSExtMerging, false
	case "enable-andcmp-sinking":
		return &o.NoMaskSinking, false
	}
	return nil, false
}

// ParseOptions reads flags of opt, each written -name or -name=value. Flags that it does not know are ignored.
func ParseOptions(flags []string) (Options, error) {
	var o Options
	for _, flag := range flags {
		name, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if field, setBy := o.boolean(name); field != nil {
			on, err := strconv.ParseBool(value)
			if hasValue && err != nil {
				return o, fmt.Errorf("flag %s: want 0, 1, false or true", flag)
			}
			*field = (on || !hasValue) == setBy
			continue
		}
		var count **int
		switch name {
		case "relocation-model":
			o.Relocation = value
			continue
		case "cgp-max-address-users-to-scan":
			count = &o.MaxUsers
		case "cgpp-huge-func":
			count = &o.HugeBlocks
		default:
			continue
		}
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return o, fmt.Errorf("flag %s: want a count", flag)
		}
		*count = &n
	}
	return o, nil
}
