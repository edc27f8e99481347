package ir

import (
	"slices"
	"strconv"
	"strings"
)

// attrPlace is a set of places where an attribute may stand.
type attrPlace uint8

const (
	onFunc attrPlace = 1 << iota
	onParam
	onResult
)

var attrPlaces = func() map[string]attrPlace {
	places := map[string]attrPlace{}
	add := func(place attrPlace, names string) {
		for name := range strings.FieldsSeq(names) {
			places[name] |= place
		}
	}
	add(onFunc, `alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent coro_elide_safe
		coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable
		inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory minsize mustprogress naked
		nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat
		noinline nomerge nonlazybind nooutline noprofile norecurse noredzone noreturn nosanitize_bounds
		nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated
		presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token
		sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime
		sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
		speculative_load_hardening ssp sspreq sspstrong strictfp uwtable vscale_range willreturn writeonly
		denormal_fpenv`)
	add(onParam|onResult, `align dereferenceable dereferenceable_or_null inreg noalias noext nofpclass nonnull noundef
		range signext zeroext`)
	add(onParam, `alignstack allocalign allocptr byref byval captures dead_on_return dead_on_unwind elementtype immarg
		inalloca initializes nest nocapture nofree preallocated readnone readonly returned sret swiftasync swifterror
		swiftself writable writeonly`)
	return places
}()

// attribute reads the one at the current word or string.
func (p *parser) attribute() Attr {
	if p.tok.kind == tokString {
		attr := Attr{Name: p.stringLiteral(), Quoted: true}
		if p.accept('=') {
			attr.Value = p.stringLiteral()
		}
		return attr
	}
	if p.word() == "align" && p.peek().kind != '=' {
		return Attr{Name: "align", Value: strconv.FormatUint(p.alignment(), 10)}
	}
	attr := Attr{Name: p.take()}
	switch attr.Name {
	case "byval", "byref", "sret", "inalloca", "preallocated", "elementtype":
		p.expect('(')
		attr.Type = p.anyType()
		p.expect(')')
	case "align", "alignstack":
		attr.Value = p.alignmentArgument()
	case "dereferenceable", "dereferenceable_or_null", "range", "nofpclass", "captures", "initializes", "memory",
		"allockind", "allocsize", "vscale_range":
		attr.Value = p.parenthesised()
	default:
		if p.tok.kind == '(' {
			attr.Value = p.parenthesised()
		}
	}
	if attr.Name == "nocapture" {
		return Attr{Name: "captures", Value: "none"}
	}
	return attr
}

// alignmentArgument reads =N or (N).
func (p *parser) alignmentArgument() string {
	line, assigned := p.tok.line, p.accept('=')
	if !assigned {
		p.expect('(')
	}
	n := p.unsigned()
	if !assigned {
		p.expect(')')
	}
	if !isAlignment(uint64(n)) {
		p.failAt(line, "alignment %d is not a power of two up to 2^32", n)
	}
	return strconv.Itoa(n)
}

// valueAttrs reads the attributes of a parameter, an argument or a result.
func (p *parser) valueAttrs() Attrs {
	base := len(p.attrStack)
	for p.tok.kind == tokString || p.tok.kind == tokWord && attrPlaces[p.tok.text]&onParam != 0 {
		p.attrStack = append(p.attrStack, p.attribute())
	}
	return p.attrs.pop(&p.attrStack, base)
}

// groupUse is a #N, which is defined at the end of the file.
type groupUse struct {
	id    string
	attrs *Attrs
	align *uint64
}

// functionAttrs reads the attributes of a function, a call or a variable. Only a call has no align.
func (p *parser) functionAttrs(attrs *Attrs, align *uint64) {
	for {
		switch {
		case p.tok.kind == tokHash && p.tok.numbered:
			p.groupUses = append(p.groupUses, groupUse{p.take(), attrs, align})
		case p.tok.kind == tokString || p.tok.kind == tokWord && attrPlaces[p.tok.text]&onFunc != 0:
			*attrs = append(*attrs, p.attribute())
		case align != nil && p.word() == "align":
			*align = p.alignment()
		default:
			*attrs = upgradeMemoryAttrs(*attrs)
			return
		}
	}
}

// attributeGroup accepts words that it does not know, so that the output of a newer release can be read.
func (p *parser) attributeGroup() {
	p.next()
	if p.tok.kind != tokHash || !p.tok.numbered {
		p.unexpected("the number of an attribute group")
	}
	id := p.take()
	p.expect('=')
	p.expect('{')
	attrs := p.groups[id]
	for !p.accept('}') {
		if p.tok.kind != tokWord && p.tok.kind != tokString {
			p.unexpected("an attribute")
		}
		attrs = append(attrs, p.attribute())
	}
	p.groups[id] = upgradeMemoryAttrs(attrs)
}

// resolveGroups treats a group that is never defined as empty, as LLVM does.
func (p *parser) resolveGroups() {
	for _, use := range p.groupUses {
		group := slices.Clip(p.groups[use.id])
		if align, ok := group.Get("align"); ok && !align.Quoted {
			if group = group.Without("align"); use.align != nil {
				*use.align, _ = strconv.ParseUint(align.Value, 10, 64)
			}
		}
		if len(*use.attrs) == 0 {
			*use.attrs = group
		} else {
			*use.attrs = slices.Concat(*use.attrs, group)
		}
	}
}

func (p *parser) callingConvention() string {
	switch word := p.word(); {
	case word == "cc":
		p.next()
		return "cc " + strconv.Itoa(p.unsigned())
	case word == "ccc":
		p.next()
	case word == "riscv_vls_cc":
		if p.next(); p.tok.kind == '(' {
			return word + "(" + p.parenthesised() + ")"
		}
		return word
	case strings.HasSuffix(word, "cc"), strings.HasPrefix(word, "cc") && allDigits(word[2:]),
		strings.HasPrefix(word, "amdgpu_"), strings.HasPrefix(word, "aarch64_"), strings.HasPrefix(word, "spir_"),
		strings.HasPrefix(word, "ptx_"), strings.HasPrefix(word, "cheriot_"):
		return p.take()
	}
	return ""
}
