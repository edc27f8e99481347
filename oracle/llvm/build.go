package llvm

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

var labelPattern = regexp.MustCompile(`^[A-Za-z][\w.+-]*$`)

// IsLabel reports whether a build may have this name. A label is one word that no major version can be taken for.
func IsLabel(name string) bool { return labelPattern.MatchString(name) && name != "none" }

// Line is what a case's header lists the release under: its label, or else its major version.
func (r *Release) Line() string { return cmp.Or(r.Label, strconv.Itoa(r.Major)) }

// Build tells this build from others of the same version.
func (r *Release) Build() string {
	sum := sha256.New()
	for _, name := range []string{"opt", "llc"} {
		path, _ := r.Tool(name)
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(sum, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}
