package typed_test

import (
	"testing"

	"github.com/llir/llvm/asm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/ir/typed"
)

const opaque = `%node = type { i32, ptr }

@first = global %node { i32 1, ptr @first }
@handler = global ptr @walk

define i32 @walk(ptr %0, ptr byval(%node) %copy, i1 %c) {
  %start = getelementptr i32, ptr %0, i64 1
  br label %loop

loop:
  %p = phi ptr [ %start, %1 ], [ %next, %loop ]
  %2 = load i32, ptr %p, align 4
  %next = getelementptr inbounds i32, ptr %p, i32 %2
  store float 0x7FF4000000000000, ptr %next, align 4
  %3 = icmp eq ptr %next, @first
  br i1 %3, label %done, label %loop

done:
  %f = load ptr, ptr @handler, align 8
  %r = call i32 %f(ptr %p, ptr byval(%node) %copy, i1 %c)
  ret i32 %r
}
`

func TestWriteAddsOnlyNamedCasts(t *testing.T) {
	m, err := ir.Parse("a.ll", opaque)
	require.NoError(t, err)
	text, err := typed.Write(m)
	require.NoError(t, err)
	for _, line := range []string{
		"define i32 @walk(i32* %0, %node* byval(%node) %copy, i1 %c)",
		"%p = phi i32* [ %start, %1 ], [ %next, %loop ]\n\t%2 = load i32, i32* %p, align 4",
		"%typed.cast1 = bitcast i32* %next to float*",
		"%3 = icmp eq i32* %next, bitcast (%node* @first to i32*)",
	} {
		assert.Contains(t, text, line)
	}
	_, err = asm.ParseString("a.ll", text)
	require.NoError(t, err)

	back, err := typed.Parse("a.ll", text)
	require.NoError(t, err)
	assert.Equal(t, opaque, back.String())
}

func TestWriteKeepsCastsOutOfTheWay(t *testing.T) {
	m, err := ir.Parse("a.ll", `
define void @f(ptr %p, <4 x i32> %offsets) {
entry:
  %buffer = alloca [8 x i16], align 2
  store i16 1, ptr %buffer
  %0 = atomicrmw add ptr %p, i32 1 monotonic, align 16
  store i8 0, ptr %p
  br label %loop
loop:
  %1 = getelementptr i32, ptr %p, <4 x i32> %offsets
  br label %loop
}`)
	require.NoError(t, err)
	text, err := typed.Write(m)
	require.NoError(t, err)
	assert.Contains(t, text, "%buffer = alloca i16, i32 8, align 2\n\tstore i16 1, i16* %buffer")
	assert.Contains(t, text, "%0 = atomicrmw add i32* %typed.cast1, i32 1 monotonic, align 16")
	assert.Contains(t, text, "br label %loop\n\nloop:\n\t%1 = getelementptr i32, i32* %typed.cast2,")
}

func TestParse(t *testing.T) {
	m, err := typed.Parse("a.ll", `
%list = type { %list*, void (i8*, ...)**, i8 addrspace(2)* addrspace(3)* }
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.memcpy.p0i32.p0i8.i64(i32*, i8*, i64, i1)
declare void @llvm.dbg.value(metadata, metadata, metadata)
define nonnull align 4 i32* @f(%list* %l, <2 x i16*> %ps) #0 {
  %a = bitcast %list* %l to i32*
  %b = bitcast i32* %a to i8*
  call void @llvm.memcpy.p0i32.p0i8.i64(i32* %a, i8* %b, i64 1, i1 false)
  call void @llvm.dbg.value(metadata !DIArgList(i32* %a, i8 1), metadata !0, metadata !DIExpression())
  %old = atomicrmw add i32* %a, i32 1 seq_cst, align 8
  %v = call <2 x i16> @llvm.masked.gather.v2i16.v2p0i16(<2 x i16*> %ps, i32 2, <2 x i1> undef, <2 x i16> undef)
  ret i32* %a
}
attributes #0 = { uwtable(sync) }
!0 = !DILocalVariable(name: "a*", annotations: null)`)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	text := m.String()
	for _, line := range []string{
		"call void @llvm.memcpy.p0.p0.i64(ptr %l, ptr %l, i64 1, i1 false)",
		"%old = atomicrmw add ptr %l, i32 1 seq_cst, align 8",
		"@llvm.masked.gather.v2i16.v2p0(<2 x ptr> align 2 %ps, <2 x i1> undef,",
		"define nonnull align 4 ptr @f(ptr %l, <2 x ptr> %ps)",
	} {
		assert.Contains(t, text, line)
	}
	assert.Len(t, m.Funcs, 4)
	assert.Equal(t, 13, m.Func("f").Entry().Last().Line)

	m, err = typed.Parse("a.ll", "@g = external global i8 addrspace(2)* addrspace(3)*")
	require.NoError(t, err)
	assert.Equal(t, ir.PointerType(3), m.Globals[0].ValueType)
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"@g = global i8* null\n@h = global global":         `a.ll:2: unexpected "global" in typed-pointer IR`,
		"define void @f(i8* %p) {\n  ret":                  "a.ll:2: typed-pointer IR ends too early",
		"define i8 @f(i8* %p) {\n\n  ret i8 %missing\n}\n": "a.ll:3: use of undefined value %missing",
	} {
		_, err := typed.Parse("a.ll", text)
		assert.EqualError(t, err, want)
	}
}

func TestWriteRefusesWhatCameLater(t *testing.T) {
	m, err := ir.Parse("a.ll", "define i8 @f(i8 %x) {\n%r = or disjoint i8 %x, 1\nret i8 %r\n}")
	require.NoError(t, err)
	_, err = typed.Write(m)
	assert.Equal(t, &ir.InexpressibleError{Dialect: "typed-pointer IR", What: "or disjoint", Function: "f"}, err)
}

func FuzzParse(f *testing.F) {
	f.Add("%t = type { %t* }\ndefine i8* @f(%t* %p) {\n%q = bitcast %t* %p to i8*\nret i8* %q\n}")
	f.Add("define void @f(i8* %p) {\ncall void @llvm.dbg.value(metadata !DIArgList(i8* %p), metadata !0)\nret void\n}")
	f.Fuzz(func(t *testing.T, text string) {
		m, _, err := typed.ParseFragment("a.ll", text)
		if err != nil {
			require.IsType(t, &ir.Error{}, err)
		} else if ir.Verify(m) == nil {
			_, _ = typed.Write(m)
		}
	})
}
