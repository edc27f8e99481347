// Package llvm finds installed releases of LLVM and runs opt and llc on batches of functions.
//
// A crash or hang in a batch is traced to its function, and the other functions still get their output. Input and
// output go through pipes, so no temporary file is made.
package llvm

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

const (
	// Modelled is the release that the Go components follow, and the default oracle.
	Modelled = 22
	// Oldest is the first release that can be the oracle.
	Oldest = 13

	// DefaultPatience is the CPU time after which a tool hangs on a small function. It grows with the input, and
	// for a debug build.
	DefaultPatience = 10 * time.Second

	newestSearched = Modelled + 12
	memoryLimit    = 4 << 30
)

// Release is one installation of LLVM.
type Release struct {
	Version string // such as 22.1.8
	Major   int
	Label   string // the name that the user gave this build, if any
	// Notice, if set, is told once of each thing that the release ignores in a command.
	Notice func(text string)

	dir, suffix string // its tools are dir/NAME+suffix
	patience    time.Duration
	slowness    time.Duration // by which every time limit is multiplied
	startup     time.Duration // of a tool, which no time limit counts
	passLimit   *passLimit
	sought      *Failure
	spares      *proc.Spares
	usable      *sync.Map // what Usable has learnt
	build       *build
}

// WithPatience returns the same release with another limit for hangs.
func (r *Release) WithPatience(patience time.Duration) *Release {
	changed := *r
	changed.patience = patience
	return &changed
}

// Scaled returns how long this build may take for what an optimised one does in the given time.
func (r *Release) Scaled(limit time.Duration) time.Duration { return limit * max(1, r.slowness) }

// Dir returns the folder that holds the release's tools.
func (r *Release) Dir() string { return r.dir }

// Tool returns the path of a program of the release, such as opt or clang.
func (r *Release) Tool(name string) (string, error) {
	for _, file := range []string{name + r.suffix, name + "-" + strconv.Itoa(r.Major)} {
		if path, err := exec.LookPath(filepath.Join(r.dir, file)); err == nil {
			return path, nil
		}
	}
	if path, err := exec.LookPath(name + "-" + strconv.Itoa(r.Major)); err == nil && name != "opt" && name != "llc" {
		return path, nil
	}
	return "", fmt.Errorf("LLVM %s in %s has no %s; %s", r.Version, r.dir, name, installHint(r.Major))
}

func installHint(major int) string {
	return fmt.Sprintf("install it with scripts/setup.sh --llvm %d, or give --llvm a folder that holds opt and llc", major)
}

// ToolsDir returns the folder where scripts/setup.sh puts what it cannot install for the whole system.
func ToolsDir() string {
	if dir := os.Getenv("LOCKSTEP_TOOLS"); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "lockstep")
}

// Find returns the release that spec names: a major version, or a folder that holds opt and llc. An empty spec is
// the modelled release.
func Find(spec string) (*Release, error) {
	major, err := strconv.Atoi(cmp.Or(spec, strconv.Itoa(Modelled)))
	if err != nil {
		return findInFolder(spec)
	}
	if major < Oldest {
		return nil, fmt.Errorf("LLVM %d is too old: the oracle must be release %d or later", major, Oldest)
	}
	for _, opt := range candidates(major) {
		release, err := open(opt)
		if err != nil || release.Major == major {
			return release, err
		}
	}
	if release := onPath(); release != nil && release.Major == major {
		return release, nil
	}
	return nil, fmt.Errorf("LLVM %d is not installed (no opt-%d found); %s", major, major, installHint(major))
}

var (
	modelled  = sync.OnceValues(func() (*Release, error) { return Find("") })
	installed = sync.OnceValue(Installed)
)

// Installed returns one working release of each major version, oldest first.
func Installed() []*Release {
	var releases []*Release
	add := func(release *Release) {
		if release != nil && !slices.ContainsFunc(releases, func(r *Release) bool { return r.Major == release.Major }) {
			releases = append(releases, release)
		}
	}
	for major := Oldest; major <= newestSearched; major++ {
		if found := candidates(major); len(found) > 0 {
			release, _ := open(found[0])
			add(release)
		}
	}
	add(onPath())
	slices.SortFunc(releases, func(a, b *Release) int { return a.Major - b.Major })
	return releases
}

// candidates lists the programs that should be the opt of a major version.
func candidates(major int) []string {
	n := strconv.Itoa(major)
	var found []string
	for _, place := range []string{
		"opt-" + n,
		filepath.Join(ToolsDir(), "llvm-"+n, "bin", "opt"),
		"/usr/lib/llvm-" + n + "/bin/opt",
		"/usr/lib64/llvm" + n + "/bin/opt",
		"/opt/homebrew/opt/llvm@" + n + "/bin/opt",
	} {
		if path, err := exec.LookPath(place); err == nil {
			found = append(found, path)
		}
	}
	return found
}

// onPath returns the release of the plain opt on PATH, or nil.
func onPath() *Release {
	path, err := exec.LookPath("opt")
	if err != nil {
		return nil
	}
	release, _ := open(path)
	return release
}

func findInFolder(dir string) (*Release, error) {
	for _, pattern := range []string{"opt", "bin/opt", "opt-[0-9]*"} {
		if found, _ := fs.Glob(os.DirFS(dir), pattern); len(found) > 0 {
			return open(filepath.Join(dir, found[len(found)-1]))
		}
	}
	return nil, fmt.Errorf("--llvm %s is neither a major version nor a folder that holds opt; %s",
		dir, installHint(Modelled))
}

func open(opt string) (*Release, error) {
	opt, err := filepath.Abs(opt)
	if err != nil {
		return nil, err
	}
	id, err := identify(opt)
	if err != nil {
		return nil, err
	}
	if id.major < Oldest {
		return nil, fmt.Errorf("%s is LLVM %s: the oracle must be release %d or later", opt, id.version, Oldest)
	}
	r := &Release{
		Version: id.version, Major: id.major, dir: filepath.Dir(opt), suffix: filepath.Base(opt)[len("opt"):],
		patience: DefaultPatience, slowness: id.slowness, startup: id.startup,
		usable: new(sync.Map), build: &build{files: id.files},
	}
	// A build without a working llc still serves for opt; the first use of its llc is the error.
	if llc, err := r.Tool("llc"); err == nil {
		other, err := identify(llc)
		if err == nil && other.version != id.version {
			return nil, fmt.Errorf("%s is LLVM %s, but %s is LLVM %s; give --llvm a folder with both tools of one build",
				opt, id.version, llc, other.version)
		}
		r.build.files, r.startup = append(r.build.files, other.files...), max(r.startup, other.startup)
	}
	return r, nil
}
