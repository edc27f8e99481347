#!/usr/bin/env bash
# LLVM 22.1.8: wrong machine code in early-machinelicm
#
# Usage: repro.sh [LLVM_BIN]
# The status is 1 if the bug is there, 0 if it is not, and 125 if the script cannot tell, as `git bisect run` expects.
# KEEP=1 keeps its files. CPU_LIMIT is the seconds after which a program hangs. LIBS names more archives to link.
set -u
absent() { echo "OK: $*"; exit 0; }
present() { echo "BUG: $*"; exit 1; }
unknown() { echo "CANNOT TELL: $*"; exit 125; }
limited() { (ulimit -c 0 -t "${CPU_LIMIT:-10}"; "$@"; exit) }

bin=
[ $# -eq 0 ] || bin=$(cd -- "$1" && pwd)/ || unknown "$1 is no folder"
tool() {
  { [ -n "$bin" ] && command -v "$bin$1"; } || command -v "$bin$1-22" || command -v "$bin$1" ||
    { echo "there is no $bin$1" >&2; false; }
}
llc=$(tool llc) || unknown "a tool is missing"
major=$("$llc" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p' | head -n 1)
[ -n "$major" ] || unknown "$llc does not tell its version"
work=$(mktemp -d) && cd "$work" || unknown "there is no temporary folder"
trap 'if [ -n "${KEEP-}" ]; then echo "The files are in $work"; else rm -rf "$work"; fi' EXIT
export LLVM_DISABLE_SYMBOLIZATION=1

# spell writes the case as a major release reads it, and sets the options.
spell() {
  case $(($1 > 22 ? 22 : $1)) in
  22)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O1 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %p, i32 %x, ptr %p2) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %call2 = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr align 1 %p2, <4 x i1> %call, <4 x i8> zeroinitializer)
  %cmp = icmp sgt <4 x i8> %call2, splat (i8 -1)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %p, <4 x i1> %cmp)
  %cmp2 = icmp eq i32 %add2, %and
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, <4 x i1>, <4 x i8>)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  21 | 20 | 19 | 18)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O1 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %p, i32 %x, ptr %p2) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %call2 = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p2, i32 1, <4 x i1> %call, <4 x i8> zeroinitializer)
  %cmp = icmp sgt <4 x i8> %call2, splat (i8 -1)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> %p, i32 4, <4 x i1> %cmp)
  %cmp2 = icmp eq i32 %add2, %and
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, i32, <4 x i1>, <4 x i8>)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  17 | 16 | 15)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O1 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %p, i32 %x, ptr %p2) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %call2 = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p2, i32 1, <4 x i1> %call, <4 x i8> zeroinitializer)
  %cmp = icmp sgt <4 x i8> %call2, <i8 -1, i8 -1, i8 -1, i8 -1>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> %p, i32 4, <4 x i1> %cmp)
  %cmp2 = icmp eq i32 %add2, %and
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, i32, <4 x i1>, <4 x i8>)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  14 | 13)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O1 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x i8*> %p, i32 %x, i8* %p2) "target-features"="+mve" {
entry:
	%add = add i32 %x, 3
	%and = and i32 %add, -4
	br label %loop

loop:
	%phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
	%add2 = add i32 %phi, 4
	%call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
	%typed.cast1 = bitcast i8* %p2 to <4 x i8>*
	%call2 = call <4 x i8> @llvm.masked.load.v4i8.p0v4i8(<4 x i8>* %typed.cast1, i32 1, <4 x i1> %call, <4 x i8> zeroinitializer)
	%cmp = icmp sgt <4 x i8> %call2, <i8 -1, i8 -1, i8 -1, i8 -1>
	%typed.cast2 = bitcast <4 x i8*> %p to <4 x i32*>
	call void @llvm.masked.scatter.v4i32.v4p0i32(<4 x i32> zeroinitializer, <4 x i32*> %typed.cast2, i32 4, <4 x i1> %cmp)
	%cmp2 = icmp eq i32 %add2, %and
	br i1 %cmp2, label %exit, label %loop

exit:
	ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %0, i32 %1)

declare <4 x i8> @llvm.masked.load.v4i8.p0v4i8(<4 x i8>* %0, i32 %1, <4 x i1> %2, <4 x i8> %3)

declare void @llvm.masked.scatter.v4i32.v4p0i32(<4 x i32> %0, <4 x i32*> %1, i32 %2, <4 x i1> %3)
END
    ;;
  *) false ;;
  esac
}
attempt() { limited "$llc" ${args[@]+"${args[@]}"} <case.ll >out 2>log; status=$?; }

# A build from the middle of a release's development may still need the spelling of the one before.
spell "$major" || unknown "LLVM $major cannot express the case"
attempt
if [ "$status" -eq 1 ] && grep -q -e '<stdin>:.*error' -e 'nknown.* pass' log && spell $((major - 1)); then attempt; fi
echo "LLVM $major: llc ${args[*]-} < case.ll"

[ "$status" -eq 0 ] || { head -n 20 log; unknown "llc fails with status $status"; }

ran=
# The driver calls the function on the witness, and prints its result, its calls and each row of memory that changed.
cat >driver.ll <<'END'
target triple = "thumbv8.1m.main-none-eabihf"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [128 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRS"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
@repro.5 = constant [48 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5@"
@repro.7 = constant [7 x i8] c"\0Ab at \00"
declare  void @f(<4 x ptr>, i32, ptr)
@repro.14 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i32 %number, i32 %first, ptr %second) #0 {
  call i32 asm sideeffect "bkpt 0xab", "={r0},{r0},{r2},{r1},{r3},~{memory}"(i32 %number, i32 %first, ptr %second, i32 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i32 24, i32 0, ptr inttoptr (i32 131110 to ptr))
  unreachable
}

define void @repro.text(ptr %text) #0 {
entry:
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %write ]
  %next = getelementptr i8, ptr %at, i32 1
  %char = load i8, ptr %at
  %end = icmp eq i8 %char, 0
  br i1 %end, label %done, label %write
write:
  call void @repro.system(i32 3, i32 1, ptr %at)
  br label %loop
done:
  ret void
}

@repro.digits = constant [16 x i8] c"0123456789abcdef"
@repro.space = constant [2 x i8] c" \00"
@repro.colon = constant [2 x i8] c":\00"
@repro.calls = global i32 0

define void @repro.hex(i32 %value, i32 %bits) #0 {
entry:
  br label %loop
loop:
  %left = phi i32 [ %bits, %entry ], [ %shift, %loop ]
  %shift = sub i32 %left, 4
  %high = lshr i32 %value, %shift
  %digit = and i32 %high, 15
  %char = getelementptr i8, ptr @repro.digits, i32 %digit
  call void @repro.system(i32 3, i32 1, ptr %char)
  %more = icmp sgt i32 %shift, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Prints each row of 16 bytes that is no longer as it was.
define void @repro.changes(ptr %label, ptr %now, ptr %before, i32 %size) #0 {
entry:
  br label %compare
compare:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %p = getelementptr i8, ptr %now, i32 %i
  %q = getelementptr i8, ptr %before, i32 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %same = icmp eq i8 %x, %y
  br i1 %same, label %step, label %row
row:
  %start = and i32 %i, -16
  %last = or i32 %i, 15
  %base = ptrtoint ptr %now to i32
  %address = add i32 %base, %start
  call void @repro.text(ptr %label)
  call void @repro.hex(i32 %address, i32 32)
  call void @repro.text(ptr @repro.colon)
  br label %byte
byte:
  %k = phi i32 [ %start, %row ], [ %k.next, %byte ]
  %r = getelementptr i8, ptr %now, i32 %k
  %b = load i8, ptr %r
  %wide = zext i8 %b to i32
  call void @repro.text(ptr @repro.space)
  call void @repro.hex(i32 %wide, i32 8)
  %k.next = add i32 %k, 1
  %full = icmp eq i32 %k, %last
  br i1 %full, label %step, label %byte
step:
  %seen = phi i32 [ %i, %compare ], [ %last, %byte ]
  %next = add i32 %seen, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %compare, label %done
done:
  ret void
}

; Copies from a source that moves on by %stride, in the direction that is safe if the two overlap.
define ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 %stride) #0 {
entry:
  %up = icmp ult ptr %to, %from
  br label %loop
loop:
  %done = phi i32 [ 0, %entry ], [ %next, %move ]
  %next = add i32 %done, 1
  %end = icmp eq i32 %done, %size
  br i1 %end, label %exit, label %move
move:
  %down = sub i32 %size, %next
  %i = select i1 %up, i32 %done, i32 %down
  %k = select i1 %stride, i32 %i, i32 0
  %p = getelementptr i8, ptr %from, i32 %k
  %q = getelementptr i8, ptr %to, i32 %i
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  br label %loop
exit:
  ret ptr %to
}

define weak ptr @memmove(ptr %to, ptr %from, i32 %size) #0 {
  call ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 true)
  ret ptr %to
}

define weak ptr @memset(ptr %to, i8 %byte, i32 %size) #0 {
  %from = alloca i8
  store i8 %byte, ptr %from
  call ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 false)
  ret ptr %to
}

define weak void @__aeabi_memset(ptr %to, i32 %size, i8 %byte) #0 {
  call ptr @memset(ptr %to, i8 %byte, i32 %size)
  ret void
}

define weak void @__aeabi_memclr(ptr %to, i32 %size) #0 {
  call ptr @memset(ptr %to, i8 0, i32 %size)
  ret void
}

define void @repro.main() #0 {
  call void @repro.text(ptr @repro.1)
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001af80 to ptr), ptr @repro.2, i32 128)
  %v6 = call ptr @memmove(ptr inttoptr (i64 u0x60035fd0 to ptr), ptr @repro.5, i32 48)
  %v8 = insertelement <4 x i32> undef, i32 1610723244, i32 0
  %v9 = insertelement <4 x i32> %v8, i32 1610723276, i32 1
  %v10 = insertelement <4 x i32> %v9, i32 1610723324, i32 2
  %v11 = insertelement <4 x i32> %v10, i32 1610723268, i32 3
  %v12 = inttoptr <4 x i32> %v11 to <4 x ptr>
  %v13 = inttoptr i32 1610833919 to ptr
  call  void @f(<4 x ptr> %v12, i32 1, ptr %v13)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001af80 to ptr), ptr @repro.2, i32 128)
  call void @repro.changes(ptr @repro.7, ptr inttoptr (i64 u0x60035fd0 to ptr), ptr @repro.5, i32 48)
  call void @repro.text(ptr @repro.14)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  store volatile i32 15728640, ptr inttoptr (i32 3758157192 to ptr)
  store volatile i32 255, ptr inttoptr (i32 3758157248 to ptr)
  store volatile i32 0, ptr inttoptr (i32 3758157208 to ptr)
  store volatile i32 1879048194, ptr inttoptr (i32 3758157212 to ptr)
  store volatile i32 1946157025, ptr inttoptr (i32 3758157216 to ptr)
  store volatile i32 1, ptr inttoptr (i32 3758157208 to ptr)
  store volatile i32 1610719234, ptr inttoptr (i32 3758157212 to ptr)
  store volatile i32 1610723297, ptr inttoptr (i32 3758157216 to ptr)
  store volatile i32 2, ptr inttoptr (i32 3758157208 to ptr)
  store volatile i32 1610829826, ptr inttoptr (i32 3758157212 to ptr)
  store volatile i32 1610833889, ptr inttoptr (i32 3758157216 to ptr)
  store volatile i32 1, ptr inttoptr (i32 3758157204 to ptr)
  call void asm sideeffect "dsb\0Aisb", ""()
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-features"="+mve" }
END
cat >link.ld <<'END'
ENTRY(_start)
PROVIDE(memcpy = memmove);
PROVIDE(__aeabi_memcpy = memmove); PROVIDE(__aeabi_memmove = memmove);
PROVIDE(__aeabi_memcpy4 = memmove); PROVIDE(__aeabi_memmove4 = memmove); PROVIDE(__aeabi_memset4 = __aeabi_memset); PROVIDE(__aeabi_memclr4 = __aeabi_memclr);
PROVIDE(__aeabi_memcpy8 = memmove); PROVIDE(__aeabi_memmove8 = memmove); PROVIDE(__aeabi_memset8 = __aeabi_memset); PROVIDE(__aeabi_memclr8 = __aeabi_memclr);
PHDRS { vectors PT_LOAD FLAGS(4); area0 PT_LOAD FLAGS(6); area1 PT_LOAD FLAGS(6); code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .vectors 0 : { LONG(stack) LONG(_start | 1) LONG(repro.exit | 1) LONG(repro.exit | 1) } :vectors
  .area0 0x6001a000 : { . = 0x6001b000; } :area0
  .area1 0x60035000 : { . = 0x60036000; } :area1
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 0x40000; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
a at 6001afa0: a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 a5 00 00 00 00
a at 6001afc0: 14 15 16 17 00 00 00 00 1c 1d 1e 1f 00 00 00 00
a at 6001aff0: 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 00 00 00 00
returns: yes
END
printf '%s\n' 'witness:  %p=<&a[0], &a[32], &a[80], &a[24]>, %x=1, %p2=&b[0]; a: 84 bytes of count 0; b: 1 bytes of count 64, b[0..]=40'
build() { make_program 2>build.log || { cat build.log; false; }; }
# shellcheck disable=SC2046,SC2086
make_program() {
  llc=$(tool llc) || return
  "$llc" ${args[@]+"${args[@]}"} -filetype=obj <case.ll >case.o || return
  # LLVM 14 reads opaque pointers only on request, and in 13 a variable still has a typed one.
  awk -v major="$major" 'major == 13 {
      if (/^@/) { type[$1] = $4 == "i32" ? $4 : $4 " x i8]"; print; next }
      for (name in type) { gsub("ptr " name ",", "ptr bitcast (" type[name] "* " name " to ptr),")
        gsub("ptr " name "[)]", "ptr bitcast (" type[name] "* " name " to ptr))") }
      sub(/ptr @repro.calls$/, "i32* @repro.calls"); sub(/%from = alloca i8/, "%cell = alloca i8\n%from = bitcast i8* %cell to ptr")
    } 1' driver.ll |
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=thumbv8.1m.main-none-eabihf -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
    return
  for lld in ld.lld-{34..13} ld.lld "${bin}ld.lld"; do command -v "$lld" >/dev/null && break; done
  "$lld" -static --no-relax -z norelro -z max-page-size=4096 -T link.ld case.o driver.o ${LIBS-} -o program
}
run() {
  limited "$@" ./program >actual 2>&1 </dev/null
  status=$?
  grep -q '^started' actual || { cat actual; return 1; }
  [ "$1" = env ] || echo "under:    $*"
  awk '
    { at = index($0, ": "); label = substr($0, 1, at); value = substr($0, at + 2) }
    !at || /^qemu/ { next }
    FNR == NR { optional[label] = sub(/ ~$/, "", value); want[label] = value; order[++n] = label; next }
    { got[label] = value; if (!(label in want)) { want[label] = "(nothing)"; order[++n] = label } }
    END {
      for (i = 1; i <= n; i++) {
        label = order[i]; pattern = want[label]; gsub(/[?]/, ".", pattern)
        if (label in got ? got[label] ~ "^" pattern "$" : optional[label] || !("returns:" in got) && label != "returns:") continue
        value = label in got ? got[label] : label == "returns:" ? "no: it faults, traps or hangs" : "(nothing)"
        if (++wrong <= 8) printf "expected: %s %s\nactual:   %s %s\n", label, want[label], label, value
      }
      exit (wrong ? 3 : 0)
    }' expected actual
  case $? in 0) ;; 3) present "the code does not do what the case says" ;; *) return 1 ;; esac
}
build &&
  run qemu-system-arm -M mps3-an547 -display none -monitor none -serial none -nic none -semihosting -icount shift=2,sleep=off -no-reboot -kernel && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
	.code	16
	.thumb_func
f:                                      @ @f
	.save	{r7, lr}
	push	{r7, lr}
	vmov.i8	q1, #0xff
	vmov.i32	q2, #0x0
	dlstp.32	lr, r0
.LBB0_1:                                @ %loop
	vldrb.s32	q3, [r1]
	vpt.s32	gt, q3, q1
	vstrwt.32	q2, [q0]
	letp	lr, .LBB0_1
	pop	{r7, pc}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=<&a[0], &a[32], &a[80], &a[24]>, %x=1, %p2=&b[0]; a: 84 bytes of count 0; b: 1 bytes of count 64, b[0..]=40' 'expected: a+24 holds 00 00 00 00 1c 1d 1e 1f 00 00 00 00 24 25 26 27' 'actual:   a+24 holds 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"
