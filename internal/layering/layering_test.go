package layering

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/lockstep-fuzz/lockstep/"

type source struct {
	path    string // from the repository's root
	imports []string
	hasDoc  bool
}

func sources(t *testing.T) (all []source) {
	root := filepath.Join("..", "..")
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return err
		}
		relative, _ := filepath.Rel(root, path)
		s := source{path: filepath.ToSlash(relative), hasDoc: file.Doc != nil}
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			s.imports = append(s.imports, name)
		}
		all = append(all, s)
		return nil
	}))
	return all
}

func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}

func TestImportRules(t *testing.T) {
	rules := []struct {
		why       string
		folder    string
		ours      []string // the only folders of this module that it may import
		forbidden []string
	}{
		{"impl stands alone, starts no process and is deterministic", "impl", []string{"impl"},
			[]string{"os", "syscall", "time", "net", "math/rand", "crypto/rand", "golang.org/x/sys"}},
		{"the judge shares no reasoning with either party", "oracle/interp", []string{"oracle/interp", "impl/ir"},
			[]string{"os/exec"}},
		{"LLVM's report is read into plain trees", "oracle/llvm/scevprint", []string{"oracle/llvm/scevprint", "impl/ir"}, nil},
		{"LLVM's machine IR is read into plain trees", "oracle/llvm/mir", []string{"oracle/llvm/mir", "impl/ir"}, nil},
		{"an oracle uses no model", "oracle", []string{"oracle", "impl/ir", "impl/target"}, nil},
		{"the reducer knows no component", "fuzz/reduce", []string{"impl/ir"}, []string{"os/exec"}},
		{"reports only render what is stored", "reports", []string{"reports", "corpus", "oracle/llvm", "impl/rules"}, nil},
		{"the command holds no logic", "cmd", []string{"internal/cli"}, nil},
	}
	all := sources(t)
	for _, rule := range rules {
		checked := 0
		for _, s := range all {
			if !under(s.path, rule.folder) {
				continue
			}
			checked++
			for _, name := range s.imports {
				own, isOurs := strings.CutPrefix(name, module)
				assert.False(t, isOurs && !under(own, rule.ours...) || under(name, rule.forbidden...),
					"%s imports %s, but %s", s.path, name, rule.why)
			}
		}
		assert.NotZero(t, checked, "no source in %s", rule.folder)
	}
}

// layers lists the folders from the top. A package belongs to the longest that it is under.
var layers = []string{
	"cmd", "internal", "reports", "fuzz/campaign", "fuzz/triage", "fuzz/repro", "fuzz/reduce", "fuzz/preset", "fuzz/trial",
	"fuzz/judge", "fuzz/facts", "fuzz/gen", "corpus", "oracle", "impl",
}

func TestImportsPointDown(t *testing.T) {
	layerOf := func(path string) int {
		at := slices.IndexFunc(layers, func(layer string) bool { return under(path, layer) })
		require.GreaterOrEqual(t, at, 0, "%s is in no layer", path)
		return at
	}
	for _, s := range sources(t) {
		for _, name := range s.imports {
			if own, isOurs := strings.CutPrefix(name, module); isOurs {
				assert.GreaterOrEqual(t, layerOf(own), layerOf(s.path), "%s imports %s", s.path, name)
			}
		}
	}
}

func TestOnlyFactsKnowTheModels(t *testing.T) {
	for _, s := range sources(t) {
		for _, name := range s.imports {
			own := strings.TrimPrefix(name, module)
			if under(own, "impl/scev", "impl/addrmode", "impl/arm", "impl/mve", "impl/rvv") {
				assert.True(t, under(s.path, "impl", "fuzz/facts", "fuzz/judge/mir"), "%s imports %s", s.path, name)
			}
		}
	}
}

func TestEveryPackageHasADocComment(t *testing.T) {
	documented := map[string]bool{}
	for _, s := range sources(t) {
		documented[filepath.Dir(s.path)] = documented[filepath.Dir(s.path)] || s.hasDoc
	}
	for folder, ok := range documented {
		assert.True(t, ok, folder)
	}
}
