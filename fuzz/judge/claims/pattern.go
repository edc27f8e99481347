package claims

import (
	"fmt"
	"regexp"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// pattern returns a regular expression for the false claim in LLVM's print, once each instruction is joined with the
// arrow below it.
func (s *subject) pattern(f *fault) string {
	quote, about := regexp.QuoteMeta, ""
	if f.instr != nil {
		about = "^ *" + quote(s.Names.Value(f.instr)) + " = .*"
	}
	switch f.kind {
	case falseFlagInScope:
		return quote(f.node.text)
	case falseFlag:
		return about + "-->.*" + quote(f.node.text)
	case trapInValue, falseExpr, falseExitValue:
		return about + "(-->|Exits:) +" + quote(f.node.text) + "([[:space:]]|$)"
	case falseRange:
		if f.value.unsigned.Contains(f.actual) {
			return about + "S: " + quote(f.value.printed.Signed.String())
		}
		return about + "U: " + quote(f.value.printed.Unsigned.String())
	case falseInvariant:
		return about + quote(s.Names.Block(f.loop.Header)) + ": Invariant"
	case falseMultiple:
		return fmt.Sprintf("^Loop %s: Trip multiple is %d$", quote(s.Names.Block(f.loop.Header)), f.multiple)
	}
	count := f.count.printed
	kind := map[scevprint.CountKind]string{
		scevprint.ConstantMax: "(constant )?max ", scevprint.SymbolicMax: "symbolic max ",
	}[count.Kind]
	if count.Predicated {
		kind = "[Pp]redicated " + kind
	}
	about = "^Loop " + quote(s.Names.Block(f.loop.Header)) + ": (<multiple exits> )?" + kind + "backedge-taken count is "
	if count.Exit > 0 {
		about = "^ *" + kind + "exit count for " + quote(count.Block) + ": "
	}
	return about + "(i[0-9]+ )?" + quote(count.Expr.Text) + "(,| *$)"
}
