package machine

import (
	"bytes"
	"context"
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
)

type testTarget struct {
	name    string
	machine *Machine
	abi     string
	args    []string
	clobber string // assembly that changes a callee-saved register and returns
}

var (
	x86     = testTarget{"x86", X86, "", []string{"-mtriple=x86_64-linux-gnu"}, "mov %rdi, %r13; ret"}
	aarch64 = testTarget{"aarch64", AArch64, "", []string{"-mtriple=aarch64-linux-gnu"}, "fmov d9, x0; ret"}
	a32     = testTarget{"a32", ARM, "soft", []string{"-mtriple=armv7a-linux-gnueabi"}, "mov r5, r0; bx lr"}
	m55     = testTarget{"m55", CortexM55, "soft", []string{"-mtriple=thumbv8.1m.main-none-eabi", "-mattr=+mve"}, a32.clobber}
	rv64    = testTarget{"rv64", RV64, "lp64", []string{"-mtriple=riscv64"}, "mv s3, a0; ret"}

	testTargets = []testTarget{x86, aarch64, a32, m55, rv64,
		{"aarch64_be", AArch64BE, "", []string{"-mtriple=aarch64_be-linux-gnu"}, "mov x21, x0; ret"},
		{"armeb", ARMBE, "hard", []string{"-mtriple=armebv7a-unknown-linux-gnueabihf"}, "vmov d9, r0, r0; bx lr"},
		{"thumb1", ARM, "soft", []string{"-mtriple=thumbv6m-unknown-none-eabi"}, a32.clobber},
		{"rv32", RV32, "ilp32", []string{"-mtriple=riscv32"}, rv64.clobber},
	}
)

func (target testTarget) compile(t testing.TB, text string) []byte {
	llc, err := llvmtest.Release(t).Tool("llc")
	require.NoError(t, err)
	cmd := exec.Command(llc, append(target.args, "-filetype=obj")...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(text), os.Stderr
	object, err := cmd.Output()
	require.NoError(t, err)
	return object
}

func (target testTarget) link(t testing.TB, text string) *Image {
	object := Object{ELF: target.compile(t, text), Externals: map[string]uint64{"outside": 8}}
	image, err := target.machine.Link(t.Context(), target.abi, object)
	require.NoError(t, err)
	return image
}

func address(t testing.TB, image *Image, name string) uint64 {
	addr, ok := image.Address(Symbol{0, name})
	require.True(t, ok, name)
	return addr
}

const behaviours = `
@counter = internal global i32 41
@outside = external global i64
@table = constant [2 x i32] [i32 5, i32 6]
@mine = thread_local global i32 77
@theirs = external thread_local global i32
declare void @nowhere()

define ptr @tenth(ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr %a, ptr %b) {
  ret ptr %b
}
define void @put(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  ret void
}
define i8 @get(ptr %p) {
  %x = load i8, ptr %p
  ret i8 %x
}
define i32 @count() {
  %x = load i32, ptr @counter
  %y = add i32 %x, 1
  store i32 %y, ptr @counter
  %z = zext i32 %y to i64
  store i64 %z, ptr @outside
  ret i32 %y
}
define void @threads() {
  %x = load i32, ptr @mine
  store i32 %x, ptr @theirs
  ret void
}
define i32 @own() {
  %x = load i32, ptr @mine
  ret i32 %x
}
declare ptr @malloc(ptr)
define ptr @greedy() {
  %p = call ptr @malloc(ptr inttoptr (i32 1000000000 to ptr))
  ret ptr %p
}
define void @spin() {
  br label %loop
loop:
  br label %loop
}
define void @trap() {
  call void @llvm.trap()
  ret void
}
define void @callout() {
  call void @nowhere()
  ret void
}
define void @deep() {
  %a = alloca [9000000 x i8]
  store volatile i8 0, ptr %a
  ret void
}
define void @clobber() naked {
  call void asm sideeffect "CLOBBER", ""()
  unreachable
}
`

func TestEveryEndingCostsOnlyItsOwnCall(t *testing.T) {
	for _, target := range testTargets {
		t.Run(target.name, func(t *testing.T) {
			image, order := target.link(t, strings.Replace(behaviours, "CLOBBER", target.clobber, 1)), target.machine.order()
			const end = BufferStart + 0x10000
			buffer := []Region{{end - 16, bytes.Repeat([]byte{7}, 16)}}
			variables := []Region{{address(t, image, "counter"), order.AppendUint32(nil, 9)}, {address(t, image, "outside"), make([]byte, 8)}}
			trap := Trapped
			if target.machine.elf == elf.EM_ARM || target.machine.elf == elf.EM_RISCV {
				trap = Illegal
			}
			cases := []struct {
				function string
				words    []uint64
				memory   []Region
				want     Status
				check    func(Result)
			}{
				{"put", []uint64{end - 1, 3}, buffer, Returned, func(r Result) {
					assert.Equal(t, append(bytes.Repeat([]byte{7}, 15), 3), r.Memory[0])
					assert.Zero(t, r.Stray)
				}},
				{"put", []uint64{end - 17, 3}, buffer, Returned, func(r Result) { assert.EqualValues(t, end-17, r.Stray) }},
				{"get", []uint64{end}, buffer, Faulted, func(r Result) {
					assert.EqualValues(t, end, r.Addr)
					assert.InDelta(t, address(t, image, "get"), r.PC, 4)
				}},
				{"put", []uint64{address(t, image, "table"), 3}, nil, Faulted, nil},
				{"spin", nil, nil, TimedOut, nil},
				{"spin", nil, nil, NotRun, nil},
				{"trap", nil, nil, trap, nil},
				{"own", nil, nil, Returned, func(r Result) { assert.EqualValues(t, 77, r.Words[0]) }},
				{"greedy", nil, nil, OutOfHeap, nil},
				{"callout", nil, nil, NeedsSymbol, func(r Result) { assert.Equal(t, "nowhere", r.Detail) }},
				{"deep", nil, nil, OutOfStack, nil},
				{"clobber", nil, nil, Clobbered, nil},
				{"count", nil, variables, Returned, func(r Result) {
					assert.Equal(t, [][]byte{order.AppendUint32(nil, 10), order.AppendUint64(nil, 10)}, r.Memory)
				}},
				{"count", nil, nil, Returned, func(r Result) { assert.EqualValues(t, 10, r.Words[0], "the last call's changes are undone") }},
				{"tenth", []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 100}, nil, Returned, func(r Result) { assert.EqualValues(t, 100, r.Words[0]) }},
			}
			var calls []Call
			for _, c := range cases {
				entry := address(t, image, c.function)
				calls = append(calls, Call{Entry: entry, Words: c.words, Memory: c.memory, Group: int(entry)})
			}
			results, err := image.Run(t.Context(), calls, Options{TimeLimit: 60 * time.Millisecond})
			require.NoError(t, err)
			for i, c := range cases {
				assert.Equal(t, c.want, results[i].Status, "call %d of %s: %+v", i, c.function, results[i])
				if c.check != nil {
					c.check(results[i])
				}
			}
			assert.Equal(t, bytes.Repeat([]byte{7}, 16), buffer[0].Data)
		})
	}
}

func TestVectorLengths(t *testing.T) {
	for _, target := range []testTarget{rv64, aarch64} {
		m := target.machine
		target.args = append(slices.Clip(target.args), map[*Machine]string{RV64: "-mattr=+v", AArch64: "-mattr=+sve"}[m])
		image := target.link(t, "define i64 @f() {\n %v = call i64 @llvm.vscale.i64()\n ret i64 %v\n}")
		calls := []Call{{Entry: address(t, image, "f")}}
		for vlen := m.MinVLen; vlen <= m.MaxVLen; vlen *= 2 {
			results, err := image.Run(t.Context(), calls, Options{VLen: vlen})
			require.NoError(t, err)
			assert.EqualValues(t, vlen/m.VScaleBits, results[0].Words[0])
		}
		_, err := image.Run(t.Context(), calls, Options{VLen: 96})
		assert.ErrorContains(t, err, "power of two")
	}
}

func TestConversionsKeepTheSignAndPayloadOfANaN(t *testing.T) {
	image := x86.link(t, `declare bfloat @__truncsfbf2(float)
define i16 @f(i32 %bits) {
  %x = bitcast i32 %bits to float
  %y = call bfloat @__truncsfbf2(float %x)
  %r = bitcast bfloat %y to i16
  ret i16 %r
}`)
	entry, _ := image.Address(Symbol{0, "f"})
	for from, to := range map[uint64]uint16{0xffd5_0000: 0xffd5, 0x7f80_0001: 0x7fc0, 0x7fff_ffff: 0x7fff} {
		results, err := image.Run(t.Context(), []Call{{Entry: entry, Words: []uint64{from}}}, Options{})
		require.NoError(t, err)
		assert.Equal(t, to, uint16(results[0].Words[0]), "%#x", from)
	}
}

func TestObjectsKeepTheirSymbolsApart(t *testing.T) {
	target := a32
	var objects []Object
	for n := range 2 {
		text := fmt.Sprintf("@g = global i32 %d\ndefine i32 @memcpy() {\n %%v = load i32, ptr @g\n ret i32 %%v\n}", 10+n)
		objects = append(objects, Object{ELF: target.compile(t, text)})
	}
	image, err := ARM.Link(t.Context(), "soft", objects...)
	require.NoError(t, err)
	first, _ := image.Address(Symbol{0, "memcpy"})
	second, _ := image.Address(Symbol{1, "memcpy"})
	results, err := image.Run(t.Context(), []Call{{Entry: first}, {Entry: second}}, Options{})
	require.NoError(t, err)
	assert.Equal(t, []uint64{10, 11}, []uint64{results[0].Words[0], results[1].Words[0]})
}

func TestAFunctionThatEndsTheEmulatorIsLostAlone(t *testing.T) {
	image := rv64.link(t, `
define void @quit() {
  call void asm sideeffect "li a0, 9; li a7, 94; ecall", ""()
  ret void
}
define i64 @one() {
  ret i64 1
}`)
	one, quit := address(t, image, "one"), address(t, image, "quit")
	calls := []Call{{Entry: quit, Group: 1}, {Entry: one, Group: 2}, {Entry: quit, Group: 3}, {Entry: quit, Group: 3}, {Entry: one, Group: 4}}
	results, err := image.Run(t.Context(), calls, Options{})
	require.NoError(t, err)
	var got []Status
	for _, result := range results {
		got = append(got, result.Status)
	}
	assert.Equal(t, []Status{Lost, Returned, Lost, Lost, Returned}, got)
}

func TestBadInputAndCancellationLeaveNoFiles(t *testing.T) {
	image := a32.link(t, "define void @f() {\n br label %l\nl:\n br label %l\n}")
	foreign := rv64.compile(t, "")
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)

	var linkError *LinkError
	for _, object := range [][]byte{[]byte("text"), foreign} {
		_, err := ARM.Link(t.Context(), "soft", Object{ELF: object})
		assert.ErrorAs(t, err, &linkError)
	}
	_, err := RV32.Link(t.Context(), "ilp32e")
	assert.ErrorAs(t, err, &linkError)

	call := Call{Entry: address(t, image, "f"), Memory: []Region{{0x1000, []byte{1}}}}
	_, err = image.Run(t.Context(), []Call{call}, Options{})
	assert.ErrorContains(t, err, "outside the guest's memory")

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = image.Run(ctx, []Call{{Entry: call.Entry}}, Options{TimeLimit: time.Hour})
	assert.ErrorIs(t, err, context.DeadlineExceeded)

	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestEmbeddedObjectsMatchTheirSources(t *testing.T) {
	list, err := os.ReadFile("guest/obj/sources.sha256")
	require.NoError(t, err)
	for line := range strings.Lines(string(list)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		source, err := os.ReadFile(filepath.Join("guest", name))
		require.NoError(t, err)
		assert.Equal(t, sum, fmt.Sprintf("%x", sha256.Sum256(source)), "%s changed: run go generate ./oracle/machine", name)
	}
}

// BenchmarkCall measures one more call with two buffers of a page each, in a process that runs anyway.
func BenchmarkCall(b *testing.B) {
	for _, target := range testTargets {
		b.Run(target.name, func(b *testing.B) {
			image := target.link(b, "define void @f(ptr %p) {\n store i8 1, ptr %p\n ret void\n}")
			page := make([]byte, PageSize)
			calls := make([]Call, b.N)
			for i := range calls {
				calls[i] = Call{Entry: address(b, image, "f"), Words: []uint64{BufferStart}, Group: i / 8,
					Memory: []Region{{BufferStart, page}, {BufferStart + 0x10000, page}}}
			}
			b.ResetTimer()
			_, err := image.Run(b.Context(), calls, Options{})
			require.NoError(b, err)
		})
	}
}
