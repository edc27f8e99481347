package interp

import (
	"maps"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// routine models a function of the C or C++ library.
type routine struct {
	// signature has a letter for the result and then for each parameter: v void, i integer, f floating-point number,
	// p pointer, w pointer that is written through. A closing dot stands for any further arguments.
	signature string
	run       func(m *machine, args []Lane) Lane
}

// routines are the modelled functions that LLVM knows by name, but for those of libm.
var routines = map[string]routine{}

// processRoutines are modelled only in a whole program, since they have a state or end the run.
var processRoutines map[string]routine

// The tables lead back to the compiler, so they cannot be initialisers.
func init() {
	for _, group := range []map[string]routine{heapRoutines(), stringRoutines(), numberRoutines(), outputRoutines(),
		streamRoutines()} {
		maps.Copy(routines, group)
	}
	processRoutines = systemRoutines()
	routines["qsort"] = routine{"vwiip", qsort}
	for name, plain := range map[string]string{"_IO_putc": "putc", "iprintf": "printf", "fiprintf": "fprintf",
		"siprintf": "sprintf", "__small_printf": "printf", "__small_fprintf": "fprintf", "__small_sprintf": "sprintf",
		"__strdup": "strdup", "__strndup": "strndup", "putc_unlocked": "putc", "putchar_unlocked": "putchar",
		"fputc_unlocked": "fputc", "fputs_unlocked": "fputs", "fwrite_unlocked": "fwrite"} {
		routines[name] = routines[plain]
	}
	for name := range strings.FieldsSeq("memcpy memmove mempcpy memset memccpy strcpy stpcpy strncpy stpncpy strcat " +
		"strncat strlcpy strlcat strlen") {
		routines["__"+name+"_chk"] = fortified(routines[name])
	}
}

// fortified is the form of a routine that also takes the size of its first argument's object, or -1, and aborts rather
// than go beyond it. Such a run is not judged: LLVM learns sizes as it optimises.
func fortified(plain routine) routine {
	return routine{plain.signature + "i", func(m *machine, args []Lane) Lane {
		if size := args[len(args)-1].Bits; size < m.room(args[0]) {
			m.unsupported("a fortified call with less room than its object has")
			return Lane{}
		}
		return plain.run(m, args[:len(args)-1])
	}}
}

// room returns the number of bytes from a pointer to the end of its object.
func (m *machine) room(p Lane) uint64 {
	if o := m.objectOf(p); o.spans(p.Bits) {
		return o.end - p.Bits
	}
	return 0
}

// fitsSignature reports whether a call has the result and the arguments that the letters give.
func fitsSignature(v *ir.Value, letters string) bool {
	letters, open := strings.CutSuffix(letters, ".")
	args := v.CallArgs()
	if len(args) < len(letters)-1 || !open && len(args) != len(letters)-1 {
		return false
	}
	var float *ir.Type
	for i, letter := range letters {
		t := v.Type
		if i > 0 {
			t = args[i-1].Type
		}
		if t.IsFloat() && float == nil {
			float = t
		}
		if fits := letter == 'v' && t == ir.Void || letter == 'i' && t.IsInt() && t.Bits <= 64 ||
			letter == 'f' && t == float || (letter == 'p' || letter == 'w') && t.IsPointer(); !fits {
			return false
		}
	}
	return true
}

// isBuiltin reports whether LLVM may take a call for one to the library's function of that name.
func isBuiltin(v *ir.Value, callee *ir.Func) bool {
	caller := v.Block.Func.Attrs
	return (!v.HasCallAttr("nobuiltin") && !callee.Attrs.Has("nobuiltin") || v.HasCallAttr("builtin")) &&
		!caller.Has("no-builtins") && !caller.Has("no-builtin-"+callee.Name)
}

// library compiles a direct call to a modelled function, and reports whether the callee is one. LLVM folds, drops and
// annotates calls to all functions that it knows by name, so callLibrary stops the run at any other.
func (c *compiler) library(site *callSite, callee *ir.Func) bool {
	v, name := site.value, callee.Name
	model, operation := routines[name], libmOperation(name)
	if operation != "" {
		model.signature = libmSignature(operation)
	}
	own := !callee.IsDeclaration() && callee.Linkage != "available_externally" // headers have inline copies of some
	switch {
	case model.signature == "" || !fitsSignature(v, model.signature) || own && !isBuiltin(v, callee):
		return false
	case own:
		c.refuse(v, "the module defines "+name+", which LLVM takes for the library's")
	case contradicts(v, callee, model.signature):
		c.refuse(v, "attributes that the library's "+name+" does not have")
	case operation != "":
		c.closure(v, func(m *machine, r []Lane) {
			m.CalledOut, m.Unscripted = true, true
			m.assumeDefined(r, site.args...)
		})
		c.libm(site, operation)
		c.promised(v, site.dst, site.result)
	default:
		c.closure(v, func(m *machine, r []Lane) { m.callRoutine(site, model, r) })
	}
	return true
}

// contradicts reports whether attributes deny an access that the signature shows, and so let LLVM drop or move it.
func contradicts(v *ir.Value, callee *ir.Func, signature string) bool {
	for i, letter := range strings.TrimSuffix(signature[1:], ".") {
		lists := []ir.Attrs{v.ArgAttrs(i), callee.Attrs}
		if i < len(callee.ParamAttrs) {
			lists = append(lists, callee.ParamAttrs[i])
		}
		if v.Extra != nil {
			lists = append(lists, v.Extra.Attrs)
		}
		for _, attrs := range lists {
			memory, limited := attrs.Get("memory")
			noRead := attrs.Has("readnone") || limited && memory.Value == "none"
			noWrite := attrs.Has("readonly") || limited && !strings.Contains(memory.Value, "write")
			if letter == 'p' && noRead || letter == 'w' && (noRead || noWrite) {
				return true
			}
		}
	}
	return false
}

// callRoutine runs a model. Its fixed arguments all decide what it does; the others are read through m.routine.
func (m *machine) callRoutine(site *callSite, model routine, r []Lane) {
	m.CalledOut, m.Unscripted, m.routine = true, true, variadicCall{site, r}
	var buffer [6]Lane
	args := buffer[:len(strings.TrimSuffix(model.signature, "."))-1]
	for i := range args {
		if args[i] = r[site.args[i].at]; args[i].isPoison() && site.args[i].pointer && !m.strict {
			args[i] = Lane{} // an output is to blame only if it is followed
		} else if !args[i].exact() || !site.args[i].pointer {
			m.demand(args[i], "poison or undef passed to the C library")
		}
	}
	if m.assumeDefined(r, site.args...); m.halted {
		return
	}
	if result := model.run(m, args); site.dst.n == 1 {
		result.Bits, result.Free = result.Bits&lowBits(site.dst.bits), result.Free&lowBits(site.dst.bits)
		r[site.dst.at] = result
	}
	if site.result != nil && !m.halted {
		m.keep(site.result, site.dst.of(r))
		m.assumeDefined(r, site.dst)
	}
}

// assumeDefined holds a source to the noundef that LLVM gives the arguments and results of library functions. An
// output is spared, since LLVM also forms such calls from operations that take poison.
func (m *machine) assumeDefined(r []Lane, values ...operand) {
	for i := 0; m.strict && i < len(values); i++ {
		for _, word := range values[i].of(r) {
			m.demandDefined(word, "poison or undef passed to or from the C library")
		}
	}
}

// signedArgument returns argument i of the routine that is running.
func (m *machine) signedArgument(i int) int64 {
	arg := m.routine.site.args[i]
	return signExtend(m.routine.frame[arg.at].Bits, arg.bits)
}

func plainLane(n uint64) Lane { return Lane{Bits: n} }

// past returns the address n bytes on.
func past(p Lane, n uint64) Lane {
	p.Bits += n
	return p
}

// unmodelled are the rest of the functions in LLVM 22's TargetLibraryInfo. Names that programs also use for functions
// of their own have the number of parameters that LLVM asks for.
var unmodelled = func() map[string]int {
	table := map[string]int{"access": 2, "read": 3, "write": 3, "remove": 1, "rename": 2, "stat": 2, "fork": 0,
		"times": 1, "system": 1, "unlink": 1, "rewind": 1, "nan": 1, "gets": 1}
	for name := range strings.FieldsSeq(`_Exit _IO_getc _ZSt9terminatev __atomic_load __atomic_store __cospi __cospif
		__cxa_atexit __cxa_guard_abort __cxa_guard_acquire __cxa_guard_release __cxa_throw __isoc99_scanf __isoc99_sscanf
		__kmpc_alloc_shared __kmpc_free_shared __nvvm_reflect __sincospi_stret __sincospif_stret __sinpi __sinpif
		__strtok_r abort atexit atof cabs cabsf cabsl chmod chown clearerr closedir ctermid execl execle execlp execv execvP
		execve execvp execvpe exit fdopen ferror fgetc_unlocked fgetpos fgets fgets_unlocked fileno
		flockfile fread_unlocked fscanf fseeko fseeko64 fsetpos fstat fstat64 fstatvfs
		fstatvfs64 ftello ftello64 ftrylockfile funlockfile getc_unlocked getchar getchar_unlocked getenv
		getitimer getlogin_r getpwnam gettimeofday lchown lstat lstat64 mkdir mktime nanf nanl nextafter nextafterf
		nextafterl nexttoward nexttowardf nexttowardl open open64 opendir pclose perror popen pread pvalloc pwrite
		readlink reallocf realpath remquo remquof remquol rmdir scanf setbuf setitimer setvbuf sscanf stat64 statvfs
		statvfs64 strcoll strtod strtof strtok strtok_r strtold strxfrm tmpfile tmpfile64 uname unsetenv utime
		utimes valloc vec_calloc vec_free vec_malloc vec_realloc vfscanf vscanf vsscanf`) {
		table[name] = -1
	}
	return table
}()

// unmodelledFamilies start the names of the other forms of new and delete, and of vector libraries' functions.
var unmodelledFamilies = []string{"_Znw", "_Zna", "_ZdlPv", "_ZdaPv", "??2@", "??3@", "??_U@", "??_V@",
	"__size_returning_new", "_ZGV", "__svml_", "armpl_", "amd_vr", "_simd_"}

// isKnownToLLVM is for a function that is no routine. Of those that leave, LLVM knows only that they do.
func isKnownToLLVM(f *ir.Func, parameters int) bool {
	name, verbatim := strings.CutPrefix(f.Name, "\x01") // LLVM looks past this mark against mangling
	if f.Attrs.Has("noreturn") || libmOperation(name) != "" || verbatim && routines[name].run != nil {
		return !f.Attrs.Has("noreturn")
	}
	if wanted, ok := unmodelled[name]; ok {
		return wanted < 0 || wanted == parameters
	}
	for _, prefix := range unmodelledFamilies {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "_finite")
}
