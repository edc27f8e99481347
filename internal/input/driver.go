package input

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

var clangName = regexp.MustCompile(`^%?clang(\+\+|xx)?(-\d+(\.\d+)*)?(\.exe)?$`)

// IsClang reports whether a word names clang's driver, in any folder and with any version.
func IsClang(word string) bool { return clangName.MatchString(filepath.Base(word)) }

// Of the driver's options, as of the front end's, only those that are known to shape the IR are kept.
var (
	driverWithValue = regexp.MustCompile(`^(-[DUIx]|-i(system|quote|dirafter|nclude|macros|sysroot)|-target|--sysroot)$`)
	driverSwitch    = regexp.MustCompile(`^(-[DUI].+|-i(system|quote|dirafter).+|-x\w.*|-ansi|-nostd\w*inc(\+\+)?` +
		`|-g(\d|dwarf.*|line-tables-only|gdb\d?)?` +
		`|-Wno-[\w=+-]+|-stdlib=[\w+]+|--(target|sysroot|gcc-toolchain|gcc-install-dir|std)=.*)$`)
	// driverNoise chooses what is written or linked, or asks for warnings.
	driverNoise          = regexp.MustCompile(`^-([cSwvs]|emit-llvm|[WlLo].*|static|shared|pipe|(no-)?pie|pedantic.*|)$`)
	driverNoiseWithValue = regexp.MustCompile(`^-([olL]|M[FTQ]|Xlinker)$`)
	// instrumenting options add passes that opt's pipeline lacks.
	instrumenting = regexp.MustCompile(`^-f(sanitize|xray)`)
)

// driverArguments makes a safe compilation of the words of a command of clang.
func (f *File) driverArguments(line int, words []string) compilation {
	var c compilation
	var dropped []string
	for i := 1; i < len(words); i++ {
		word, next := words[i], ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		switch {
		case word == "-mllvm":
			i++
			f.keepLLVMOption(line, &c, next)
		case word == "-Xclang":
			if i++; isSafeSwitch(next) {
				c.args = append(c.args, word, next)
			} else {
				dropped = append(dropped, word+" "+next)
			}
		case driverWithValue.MatchString(word):
			if i++; isPlainValue(word, next) {
				c.args = append(c.args, word, next)
			}
		case driverNoiseWithValue.MatchString(word):
			i++
		case driverSwitch.MatchString(word), isSafeSwitch(word) && !instrumenting.MatchString(word):
			c.args = append(c.args, word)
		case strings.HasPrefix(word, "-") && !driverNoise.MatchString(word), strings.HasPrefix(word, "@"):
			dropped = append(dropped, word)
		case language(word) != "" && filepath.Base(word) != filepath.Base(strings.TrimSuffix(f.Path, ".gz")):
			f.notice(line, "left out %s: one source file is judged at a time", word)
		}
	}
	if dropped != nil {
		f.notice(line, "dropped options that may load code, write files or add passes: %s", strings.Join(dropped, " "))
	}
	return c
}

var foreignTarget = regexp.MustCompile(`-target[ =](arm|thumb|[^-\s]+)\w*(?:-\w+)?-linux-(\w+)`)

// crossHeaders finds the headers that Debian's libc6-dev-*-cross has for the target. Clang looks there only if a cross
// GCC is installed too.
func crossHeaders(args []string) []string {
	parts := foreignTarget.FindStringSubmatch(strings.Join(args, " "))
	if parts == nil || slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "sysroot") }) {
		return nil
	}
	folder := filepath.Join("/usr", strings.Replace(parts[1], "thumb", "arm", 1)+"-linux-"+parts[2], "include")
	if _, err := os.Stat(folder); err != nil {
		return nil
	}
	return []string{"-idirafter", folder}
}

// stageCommands returns the commands of opt and llc that do what the front end would, from its own command line. They
// are not exact if it asks for a choice of vectorizers that opt has no option for.
func stageCommands(cc1, options []string) (opt, llc llvm.Command, exact bool) {
	level := "0"
	for _, word := range cc1 {
		if strings.HasPrefix(word, "-O") {
			level = optimisationLevel(word)
		}
	}
	opt = llvm.Command{Tool: "opt", Args: []string{"-passes=default<O" + level + ">"}}
	llc = llvm.Command{Tool: "llc", Args: []string{backEndLevel(level)}}
	has := func(word string) bool { return slices.Contains(cc1, word) }
	unrolls := has("-funroll-loops") || level != "1" && !has("-fno-unroll-loops")
	vectorizes := strings.Contains("23s", level)
	for _, each := range []struct {
		applies bool
		command *llvm.Command
		option  string
	}{
		{level != "0" && !unrolls, &opt, "-disable-loop-unrolling"},
		{level != "0" && !unrolls, &opt, "-interleave-loops=false"},
		{vectorizes && !has("-vectorize-loops"), &opt, "-vectorize-loops=false"},
		{has("-floop-interchange"), &opt, "-enable-loopinterchange"},
		{has("-fexperimental-loop-fusion"), &opt, "-enable-loopfusion"},
		{has("-fmerge-functions"), &opt, "-enable-merge-functions"},
		{has("pic"), &llc, "-relocation-model=pic"},
		{has("-ffp-contract=fast"), &llc, "-fp-contract=fast"},
	} {
		if each.applies {
			each.command.Args = append(each.command.Args, each.option)
		}
	}
	opt.Args, llc.Args = append(opt.Args, options...), append(llc.Args, options...)
	return opt, llc, level == "0" || vectorizes == has("-vectorize-slp") && (vectorizes || !has("-vectorize-loops"))
}

// optimisationLevel returns what follows the O in the name of the pipeline for a word such as -Ofast.
func optimisationLevel(word string) string {
	return strings.NewReplacer("fast", "3", "4", "3", "g", "1").Replace(cmp.Or(word[2:], "1"))
}

func backEndLevel(level string) string {
	return "-O" + strings.NewReplacer("s", "2", "z", "2").Replace(level)
}
