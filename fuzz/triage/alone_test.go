package triage

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpellings(t *testing.T) {
	const listing = "function<eager-inv>(sroa<modify-cfg>,loop-mssa(licm<no-allowspeculation>),loop(indvars)," +
		"sroa<preserve-cfg>),ipsccp"
	for _, c := range []struct{ names, want []string }{
		{[]string{"ipsccp"}, []string{"ipsccp"}},
		{[]string{"IndVarSimplifyPass"}, []string{"indvars"}},
		{[]string{"SROAPass"}, []string{"sroa", "sroa<modify-cfg>", "sroa<preserve-cfg>"}},
		{[]string{"licm", "indvars"}, []string{"function(licm<no-allowspeculation>,indvars)"}},
		{[]string{"loop"}, nil},
	} {
		assert.Equal(t, c.want, spellings(c.names, listing), c.names)
	}
}
