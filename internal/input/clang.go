package input

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const (
	crashHeader = "# Crash reproducer for "
	// clangPatience is far above that for opt, since a short file may include much.
	clangPatience = 2 * time.Minute
)

// language returns clang's name for the language of a source file, or "".
func language(path string) string {
	switch extension(path) {
	case ".c", ".i":
		return "c"
	case ".cpp", ".cc", ".cxx", ".c++", ".C", ".ii":
		return "c++"
	}
	return ""
}

func isCrashScript(path string, data []byte) bool {
	return extension(path) == ".sh" || bytes.HasPrefix(data, []byte(crashHeader))
}

// compilation is a run of clang that is safe to make.
type compilation struct {
	source  string // its path
	data    []byte
	args    []string // without input, output and action
	cc1     bool
	level   string   // as after -O
	options []string // for LLVM itself, from -mllvm
}

// fromSource compiles C or C++ at -O2, unless it has a RUN line for clang or a crash script lies beside it.
func (l Loader) fromSource(ctx context.Context, path string, data []byte) (*File, error) {
	if line, words := clangOfRunLine(data); words != nil && l.ClangOfRunLine {
		return l.fromProgram(ctx, path, data, line, words)
	}
	scriptPath := strings.TrimSuffix(strings.TrimSuffix(path, ".gz"), extension(path)) + ".sh"
	if _, err := os.Stat(scriptPath); err == nil && IsInput(scriptPath) {
		script, err := l.read(scriptPath)
		if err != nil {
			return nil, err
		}
		return l.fromCrashScript(ctx, path, scriptPath, string(script))
	}
	c := compilation{source: path, data: data, level: "2",
		args: []string{"-x", language(path), "-O2", "-fno-discard-value-names"}}
	if l.Triple != "" {
		c.args = append(c.args, "--target="+l.Triple)
	}
	return l.compile(ctx, &File{Path: path}, c)
}

// fromCrashScript takes the last command of clang in the script, and the source that it names from beside it.
func (l Loader) fromCrashScript(ctx context.Context, path, scriptPath, script string) (*File, error) {
	log := &File{Path: scriptPath}
	var words []string
	var at, number int
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "").Replace(script)) {
		number++
		for _, s := range log.stages(directive{number, line}) {
			if slices.Contains(s.words, "-cc1") {
				words, at = s.words[1:], number
			} else {
				log.notice(number, "did not run %.60s: only clang -cc1 is taken from a crash script", s.words[0])
			}
		}
	}
	if words == nil {
		return nil, fmt.Errorf("%s:1: this is no crash script of clang: it has no -cc1 command", scriptPath)
	}
	c := log.cc1Arguments(at, words)
	if c.source == "" {
		return nil, fmt.Errorf("%s:%d: the command names no source file", scriptPath, at)
	}
	if c.source = filepath.Join(filepath.Dir(scriptPath), filepath.Base(c.source)); path != scriptPath {
		c.source = path
	}
	var err error
	if c.data, err = l.read(c.source); err != nil {
		return nil, fmt.Errorf("%s:%d: the source must lie beside the script: %w", scriptPath, at, err)
	}
	return l.compile(ctx, &File{Path: path, Notices: log.Notices}, c)
}

// Of the front end's many options, only those that are known to shape the IR are kept.
var (
	cc1WithValue = regexp.MustCompile(`^-(triple|target-(cpu|feature|abi)|tune-cpu|mrelocation-model|pic-level|x|D|U|I` +
		`|mfloat-abi|mfpmath|mthread-model|msmall-data-limit|stack-protector(-buffer-size)?|main-file-name` +
		`|function-alignment|ferror-limit|ftemplate-depth|fconstexpr-(depth|steps)|fvisibility|isystem)$`)
	cc1Switch = regexp.MustCompile(`^-(O[0-4szg]?|Ofast|std=.*|[DU].+|[fm][\w+=.,:-]+|vectorize-(loops|slp)|pic-is-pie` +
		`|debug-info-kind=.*|dwarf-version=.*|debugger-tuning=.*|exception-model=.*|relaxed-aliasing|pthread` +
		`|discard-value-names|no-(enable-noundef-analysis|struct-path-tbaa|pointer-tbaa)|static-define)$`)
	cc1Unsafe = regexp.MustCompile(`plugin|^-(load|o|MT|MF)$|module|profile|coverage|trace|file|-dir$|director|path` +
		`|output|dump|crash|lto|embed|record|save|list|pch|stats|report|cache|offload|cuda|gpu|syntax-only|fixit|stack-usage`)
	// cc1Noise is in every script, and its loss changes no IR that matters.
	cc1Noise = regexp.MustCompile(`^-(emit-\w+|S|W.*|w|disable-\w.*|clear-ast-before-backend|dumpdir|resource-dir` +
		`|internal-\w.*|f\w+-compilation-dir.*|fcolor-diagnostics|sys-header-deps)$`)
)

var disabledFeature = regexp.MustCompile(`^-[\w.-]+$`)

// isPlainValue refuses a value that would be an unsafe option if clang took the word before it for something else.
func isPlainValue(option, value string) bool {
	if strings.HasPrefix(value, "-") {
		return option == "-target-feature" && disabledFeature.MatchString(value) && !cc1Unsafe.MatchString(value)
	}
	return value != "" && value[0] != '@'
}

func isSafeSwitch(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return cc1Switch.MatchString(word) && (word[1] == 'D' || word[1] == 'U' || !cc1Unsafe.MatchString(name))
}

// keepLLVMOption takes the word after -mllvm.
func (f *File) keepLLVMOption(line int, c *compilation, word string) {
	kept, notices, _ := Sanitize([]string{"opt", word})
	for _, notice := range notices {
		f.notice(line, "%s", notice)
	}
	for _, option := range kept.Args {
		c.args, c.options = append(c.args, "-mllvm", option), append(c.options, option)
	}
}

func (f *File) cc1Arguments(line int, words []string) compilation {
	c := compilation{cc1: true, level: "0"}
	var dropped []string
	for i := 0; i < len(words); i++ {
		word, next := words[i], ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		name, _, _ := strings.Cut(word, "=")
		switch {
		case word == "-cc1":
		case !strings.HasPrefix(word, "-"):
			if language(word) != "" || c.source == "" && i == len(words)-1 {
				c.source = word
			}
		case word == "-mllvm":
			i++
			f.keepLLVMOption(line, &c, next)
		case cc1WithValue.MatchString(word):
			if i++; isPlainValue(word, next) {
				c.args = append(c.args, word, next)
			}
		case isSafeSwitch(word):
			if c.args = append(c.args, word); word[1] == 'O' {
				c.level = optimisationLevel(word)
			}
		case !cc1Noise.MatchString(word):
			dropped = append(dropped, name)
		}
	}
	if dropped != nil {
		f.notice(line, "dropped options that may load code or write files: %s", strings.Join(dropped, " "))
	}
	return c
}

// compile gives the optimised IR with a command of llc or, if the optimiser is what fails, the IR before it with a
// command of opt.
func (l Loader) compile(ctx context.Context, file *File, c compilation) (*File, error) {
	clang, err := l.clang(file.Path)
	if err != nil {
		return nil, err
	}
	out, err := c.run(ctx, clang)
	if err != nil {
		return nil, err
	}
	command := llvm.Command{Tool: "llc", Args: []string{backEndLevel(c.level)}}
	stage := "optimised at -O" + c.level
	if out.Failure != nil && out.Failure.IsFault() {
		command = llvm.Command{Tool: "opt", Args: []string{"-passes=default<O" + c.level + ">"}}
		stage = "as it is before the optimiser, which fails on it"
		if out, err = c.run(ctx, clang, "-disable-llvm-passes"); err != nil {
			return nil, err
		}
	}
	if out.Failure != nil {
		return nil, c.failure(clang, out)
	}
	file.notice(0, "compiled with clang %s; the IR is %s", clang.Version, stage)
	loaded, err := FromText(file.Path, string(out.Stdout))
	if loaded != nil {
		loaded.Notices = append(file.Notices, loaded.Notices...)
	}
	if err != nil {
		return loaded, fmt.Errorf("in the IR that clang made: %w", err)
	}
	command.Args = append(command.Args, c.options...)
	loaded.Variants = []Variant{{Module: loaded.Variants[0].Module, Command: command}}
	return loaded, nil
}

// clang returns the oracle if it has a clang, and else the modelled release.
func (l Loader) clang(path string) (*llvm.Release, error) {
	releases, err := l.readers(path)
	for _, release := range releases {
		if _, err = release.Tool("clang"); err == nil {
			return release.WithPatience(clangPatience), nil
		}
		err = fmt.Errorf("%s: %w", path, err)
	}
	return nil, err
}

func (c compilation) run(ctx context.Context, clang *llvm.Release, frontEndArgs ...string) (llvm.Output, error) {
	args := []string{"-cc1"}
	if !c.cc1 {
		args = []string{"-S", "-fno-crash-diagnostics"}
	}
	for _, arg := range frontEndArgs {
		if !c.cc1 {
			args = append(args, "-Xclang")
		}
		args = append(args, arg)
	}
	folder, err := filepath.Abs(filepath.Dir(c.source))
	if err != nil {
		return llvm.Output{}, err
	}
	args = slices.Concat(args, c.args, []string{"-emit-llvm", "-w", "-iquote", folder, "-o", "-", "-"})
	return clang.Run(ctx, llvm.Command{Tool: "clang", Args: args}, c.data)
}

var clangError = regexp.MustCompile(`(?m)^(?:(.+?):(\d+):\d+: )?(?:clang\S*: )?(?:fatal )?error: (.*)`)

func (c compilation) failure(clang *llvm.Release, out llvm.Output) error {
	if out.Failure.IsFault() {
		return fmt.Errorf("%s: clang %s fails (%s) before it has made any IR; lockstep does not test the front end",
			c.source, clang.Version, out.Failure.Message)
	}
	found := clangError.FindStringSubmatch(string(out.Stderr))
	switch {
	case found == nil:
		return fmt.Errorf("%s: clang %s: %s", c.source, clang.Version, out.Failure.Message)
	case found[1] == "<stdin>":
		return fmt.Errorf("%s:%s: %s", c.source, found[2], found[3])
	case found[1] != "":
		return fmt.Errorf("%s: %s:%s: %s", c.source, found[1], found[2], found[3])
	}
	return fmt.Errorf("%s: clang %s: %s", c.source, clang.Version, found[3])
}
