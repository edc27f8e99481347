package llvm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

var labelPattern = regexp.MustCompile(`^[A-Za-z][\w.+-]*$`)

// IsLabel reports whether a build may have this name. A label is one word that no major version can be taken for.
func IsLabel(name string) bool { return labelPattern.MatchString(name) && name != "none" }

// Line is what a case's header lists the release under: its label, or else its major version.
func (r *Release) Line() string { return cmp.Or(r.Label, strconv.Itoa(r.Major)) }

// build is the files whose content decides what a release does.
type build struct {
	files []string
	once  sync.Once
	id    string
}

// Build tells this build from others of the same version. It sums up the content of opt and llc, of the programs
// that they run if they are scripts, and of LLVM's shared libraries, so it is the same on every machine.
func (r *Release) Build() string {
	b := r.build
	if b == nil {
		return ""
	}
	b.once.Do(func() {
		var sums []uint32
		for _, path := range slices.Compact(slices.Sorted(slices.Values(b.files))) {
			if file, err := os.Open(path); err == nil {
				sum := crc32.New(crc32.MakeTable(crc32.Castagnoli)) // fast enough for a debug build's gigabytes
				_, _ = io.Copy(sum, file)
				file.Close()
				sums = append(sums, sum.Sum32())
			}
		}
		slices.Sort(sums)
		b.id = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, r.Version, slices.Compact(sums))))
	})
	return b.id
}

// identity is what a tool says of itself.
type identity struct {
	version string
	major   int
	files   []string
	// slowness is how many times longer it may take than an optimised build without assertions.
	slowness time.Duration
	startup  time.Duration // the CPU time that it took to say so
}

var (
	versionLine = regexp.MustCompile(`LLVM version ((\d+)\.[\w.]+)`)
	// Under LD_DEBUG, the dynamic loader names each program and library that runs, behind any wrapper too.
	loaderLine = regexp.MustCompile(`(?m)^\s*\d+:\t.*\n`)
	loadedFile = regexp.MustCompile(`calling init: (.*/libLLVM[^/\n]*)\n` +
		`|initialize program: ((?:.*/)?(?:opt|llc)[^/\n]*)\n`)
)

// slownessOf reads the kind of build from what --version prints.
func slownessOf(version []byte) time.Duration {
	switch {
	case bytes.Contains(version, []byte("DEBUG build")):
		return 20
	case bytes.Contains(version, []byte("with assertions")):
		return 2
	}
	return 1
}

func identify(tool string) (identity, error) {
	ran, err := proc.Run(context.Background(), proc.Spec{
		Path: tool, Args: []string{"--version"}, Env: []string{"LD_DEBUG=files"}, Time: DefaultPatience, Output: baseOutput,
	})
	if err != nil {
		return identity{}, fmt.Errorf("%w; %s", err, installHint(Modelled))
	}
	version := versionLine.FindSubmatch(ran.Stdout)
	if !ran.OK() || version == nil {
		return identity{}, fmt.Errorf("%s is broken: --version gives no LLVM version (%s); %s", tool,
			cmp.Or(firstLine(string(loaderLine.ReplaceAll(ran.Stderr, nil))), ending(ran)), installHint(Modelled))
	}
	id := identity{version: string(version[1]), files: []string{tool}, slowness: slownessOf(ran.Stdout), startup: ran.CPU}
	id.major, _ = strconv.Atoi(string(version[2]))
	for line := range bytes.Lines(ran.Stderr) {
		if !bytes.Contains(line, []byte("init")) {
			continue
		}
		if found := loadedFile.FindSubmatch(line); found != nil {
			program, _ := exec.LookPath(string(found[2]))
			id.files = append(id.files, cmp.Or(string(found[1]), program))
		}
	}
	return id, nil
}
