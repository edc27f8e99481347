#!/usr/bin/env bash
# LLVM 22.1.8: wrong machine code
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
  22 | 21 | 20 | 19 | 18)
    args=( -O0 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define { <16 x i16>, <16 x i1> } @f() {
entry:
  %call = call { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> splat (i16 1), <16 x i16> splat (i16 1))
  ret { <16 x i16>, <16 x i1> } %call
}

declare { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16>, <16 x i16>)
END
    ;;
  17 | 16 | 15)
    args=( -O0 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define { <16 x i16>, <16 x i1> } @f() {
entry:
  %call = call { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, <16 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>)
  ret { <16 x i16>, <16 x i1> } %call
}

declare { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16>, <16 x i16>)
END
    ;;
  14 | 13)
    args=( -O0 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define { <16 x i16>, <16 x i1> } @f() {
entry:
	%call = call { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, <16 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>)
	ret { <16 x i16>, <16 x i1> } %call
}

declare { <16 x i16>, <16 x i1> } @llvm.smul.with.overflow.v16i16(<16 x i16> %0, <16 x i16> %1)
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
target triple = "aarch64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
declare  { <16 x i16>, <16 x i1> } @f()
@repro.3 = constant [9 x i8] c"\0Aresult:\00"
@repro.102 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i64 %number, i64 %first, ptr %second) #0 {
  call i64 asm sideeffect "svc 0", "={x0},{x8},{x0},{x1},{x2},~{memory}"(i64 %number, i64 %first, ptr %second, i64 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i64 93, i64 0, ptr inttoptr (i32 131110 to ptr))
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
  call void @repro.system(i64 64, i64 1, ptr %at)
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
  call void @repro.system(i64 64, i64 1, ptr %char)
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
define ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 %stride) #0 {
entry:
  %up = icmp ult ptr %to, %from
  br label %loop
loop:
  %done = phi i64 [ 0, %entry ], [ %next, %move ]
  %next = add i64 %done, 1
  %end = icmp eq i64 %done, %size
  br i1 %end, label %exit, label %move
move:
  %down = sub i64 %size, %next
  %i = select i1 %up, i64 %done, i64 %down
  %k = select i1 %stride, i64 %i, i64 0
  %p = getelementptr i8, ptr %from, i64 %k
  %q = getelementptr i8, ptr %to, i64 %i
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  br label %loop
exit:
  ret ptr %to
}

define weak ptr @memmove(ptr %to, ptr %from, i64 %size) #0 {
  call ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 true)
  ret ptr %to
}

define weak ptr @memset(ptr %to, i8 %byte, i64 %size) #0 {
  %from = alloca i8
  store i8 %byte, ptr %from
  call ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 false)
  ret ptr %to
}

define void @repro.main() #0 {
  call void @repro.text(ptr @repro.1)
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v2 = call  { <16 x i16>, <16 x i1> } @f()
  call void @repro.text(ptr @repro.3)
  %v4 = extractvalue { <16 x i16>, <16 x i1> } %v2, 0
  %v5 = extractelement <16 x i16> %v4, i32 0
  call void @repro.text(ptr @repro.space)
  %v6 = lshr i16 %v5, 0
  %v7 = zext i16 %v6 to i32
  call void @repro.hex(i32 %v7, i32 16)
  %v8 = extractelement <16 x i16> %v4, i32 1
  call void @repro.text(ptr @repro.space)
  %v9 = lshr i16 %v8, 0
  %v10 = zext i16 %v9 to i32
  call void @repro.hex(i32 %v10, i32 16)
  %v11 = extractelement <16 x i16> %v4, i32 2
  call void @repro.text(ptr @repro.space)
  %v12 = lshr i16 %v11, 0
  %v13 = zext i16 %v12 to i32
  call void @repro.hex(i32 %v13, i32 16)
  %v14 = extractelement <16 x i16> %v4, i32 3
  call void @repro.text(ptr @repro.space)
  %v15 = lshr i16 %v14, 0
  %v16 = zext i16 %v15 to i32
  call void @repro.hex(i32 %v16, i32 16)
  %v17 = extractelement <16 x i16> %v4, i32 4
  call void @repro.text(ptr @repro.space)
  %v18 = lshr i16 %v17, 0
  %v19 = zext i16 %v18 to i32
  call void @repro.hex(i32 %v19, i32 16)
  %v20 = extractelement <16 x i16> %v4, i32 5
  call void @repro.text(ptr @repro.space)
  %v21 = lshr i16 %v20, 0
  %v22 = zext i16 %v21 to i32
  call void @repro.hex(i32 %v22, i32 16)
  %v23 = extractelement <16 x i16> %v4, i32 6
  call void @repro.text(ptr @repro.space)
  %v24 = lshr i16 %v23, 0
  %v25 = zext i16 %v24 to i32
  call void @repro.hex(i32 %v25, i32 16)
  %v26 = extractelement <16 x i16> %v4, i32 7
  call void @repro.text(ptr @repro.space)
  %v27 = lshr i16 %v26, 0
  %v28 = zext i16 %v27 to i32
  call void @repro.hex(i32 %v28, i32 16)
  %v29 = extractelement <16 x i16> %v4, i32 8
  call void @repro.text(ptr @repro.space)
  %v30 = lshr i16 %v29, 0
  %v31 = zext i16 %v30 to i32
  call void @repro.hex(i32 %v31, i32 16)
  %v32 = extractelement <16 x i16> %v4, i32 9
  call void @repro.text(ptr @repro.space)
  %v33 = lshr i16 %v32, 0
  %v34 = zext i16 %v33 to i32
  call void @repro.hex(i32 %v34, i32 16)
  %v35 = extractelement <16 x i16> %v4, i32 10
  call void @repro.text(ptr @repro.space)
  %v36 = lshr i16 %v35, 0
  %v37 = zext i16 %v36 to i32
  call void @repro.hex(i32 %v37, i32 16)
  %v38 = extractelement <16 x i16> %v4, i32 11
  call void @repro.text(ptr @repro.space)
  %v39 = lshr i16 %v38, 0
  %v40 = zext i16 %v39 to i32
  call void @repro.hex(i32 %v40, i32 16)
  %v41 = extractelement <16 x i16> %v4, i32 12
  call void @repro.text(ptr @repro.space)
  %v42 = lshr i16 %v41, 0
  %v43 = zext i16 %v42 to i32
  call void @repro.hex(i32 %v43, i32 16)
  %v44 = extractelement <16 x i16> %v4, i32 13
  call void @repro.text(ptr @repro.space)
  %v45 = lshr i16 %v44, 0
  %v46 = zext i16 %v45 to i32
  call void @repro.hex(i32 %v46, i32 16)
  %v47 = extractelement <16 x i16> %v4, i32 14
  call void @repro.text(ptr @repro.space)
  %v48 = lshr i16 %v47, 0
  %v49 = zext i16 %v48 to i32
  call void @repro.hex(i32 %v49, i32 16)
  %v50 = extractelement <16 x i16> %v4, i32 15
  call void @repro.text(ptr @repro.space)
  %v51 = lshr i16 %v50, 0
  %v52 = zext i16 %v51 to i32
  call void @repro.hex(i32 %v52, i32 16)
  %v53 = extractvalue { <16 x i16>, <16 x i1> } %v2, 1
  %v54 = extractelement <16 x i1> %v53, i32 0
  call void @repro.text(ptr @repro.space)
  %v55 = lshr i1 %v54, 0
  %v56 = zext i1 %v55 to i32
  call void @repro.hex(i32 %v56, i32 4)
  %v57 = extractelement <16 x i1> %v53, i32 1
  call void @repro.text(ptr @repro.space)
  %v58 = lshr i1 %v57, 0
  %v59 = zext i1 %v58 to i32
  call void @repro.hex(i32 %v59, i32 4)
  %v60 = extractelement <16 x i1> %v53, i32 2
  call void @repro.text(ptr @repro.space)
  %v61 = lshr i1 %v60, 0
  %v62 = zext i1 %v61 to i32
  call void @repro.hex(i32 %v62, i32 4)
  %v63 = extractelement <16 x i1> %v53, i32 3
  call void @repro.text(ptr @repro.space)
  %v64 = lshr i1 %v63, 0
  %v65 = zext i1 %v64 to i32
  call void @repro.hex(i32 %v65, i32 4)
  %v66 = extractelement <16 x i1> %v53, i32 4
  call void @repro.text(ptr @repro.space)
  %v67 = lshr i1 %v66, 0
  %v68 = zext i1 %v67 to i32
  call void @repro.hex(i32 %v68, i32 4)
  %v69 = extractelement <16 x i1> %v53, i32 5
  call void @repro.text(ptr @repro.space)
  %v70 = lshr i1 %v69, 0
  %v71 = zext i1 %v70 to i32
  call void @repro.hex(i32 %v71, i32 4)
  %v72 = extractelement <16 x i1> %v53, i32 6
  call void @repro.text(ptr @repro.space)
  %v73 = lshr i1 %v72, 0
  %v74 = zext i1 %v73 to i32
  call void @repro.hex(i32 %v74, i32 4)
  %v75 = extractelement <16 x i1> %v53, i32 7
  call void @repro.text(ptr @repro.space)
  %v76 = lshr i1 %v75, 0
  %v77 = zext i1 %v76 to i32
  call void @repro.hex(i32 %v77, i32 4)
  %v78 = extractelement <16 x i1> %v53, i32 8
  call void @repro.text(ptr @repro.space)
  %v79 = lshr i1 %v78, 0
  %v80 = zext i1 %v79 to i32
  call void @repro.hex(i32 %v80, i32 4)
  %v81 = extractelement <16 x i1> %v53, i32 9
  call void @repro.text(ptr @repro.space)
  %v82 = lshr i1 %v81, 0
  %v83 = zext i1 %v82 to i32
  call void @repro.hex(i32 %v83, i32 4)
  %v84 = extractelement <16 x i1> %v53, i32 10
  call void @repro.text(ptr @repro.space)
  %v85 = lshr i1 %v84, 0
  %v86 = zext i1 %v85 to i32
  call void @repro.hex(i32 %v86, i32 4)
  %v87 = extractelement <16 x i1> %v53, i32 11
  call void @repro.text(ptr @repro.space)
  %v88 = lshr i1 %v87, 0
  %v89 = zext i1 %v88 to i32
  call void @repro.hex(i32 %v89, i32 4)
  %v90 = extractelement <16 x i1> %v53, i32 12
  call void @repro.text(ptr @repro.space)
  %v91 = lshr i1 %v90, 0
  %v92 = zext i1 %v91 to i32
  call void @repro.hex(i32 %v92, i32 4)
  %v93 = extractelement <16 x i1> %v53, i32 13
  call void @repro.text(ptr @repro.space)
  %v94 = lshr i1 %v93, 0
  %v95 = zext i1 %v94 to i32
  call void @repro.hex(i32 %v95, i32 4)
  %v96 = extractelement <16 x i1> %v53, i32 14
  call void @repro.text(ptr @repro.space)
  %v97 = lshr i1 %v96, 0
  %v98 = zext i1 %v97 to i32
  call void @repro.hex(i32 %v98, i32 4)
  %v99 = extractelement <16 x i1> %v53, i32 15
  call void @repro.text(ptr @repro.space)
  %v100 = lshr i1 %v99, 0
  %v101 = zext i1 %v100 to i32
  call void @repro.hex(i32 %v101, i32 4)
  call void @repro.text(ptr @repro.102)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  }
END
cat >link.ld <<'END'
ENTRY(_start)
PROVIDE(memcpy = memmove);
PHDRS { code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 16; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
result: 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0001 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
returns: yes
END
printf '%s\n' 'witness:  no arguments'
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
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=aarch64-unknown-linux-gnu -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
  run qemu-aarch64 -cpu max,pauth-impdef=on,sve-default-vector-length=16 && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
f:                                      // @f
	movi	v4.8h, #1
	movi	v2.8h, #1
	movi	v0.8h, #1
	movi	v1.8h, #1
	movi	v19.4h, #1
	movi	v18.4h, #1
	movi	v17.4h, #1
	movi	v16.4h, #1
	movi	v7.4h, #1
	movi	v3.4h, #1
	movi	v5.4h, #1
	movi	v6.4h, #1
	sshll	v7.4s, v7.4h, #0
	sshll	v3.4s, v3.4h, #0
	sshll	v5.4s, v5.4h, #0
	sshll	v6.4s, v6.4h, #0
	sshll	v19.4s, v19.4h, #0
	sshll	v18.4s, v18.4h, #0
	sshll	v17.4s, v17.4h, #0
	sshll	v16.4s, v16.4h, #0
	mul	v7.4s, v7.4s, v19.4s
	mul	v3.4s, v3.4s, v18.4s
	mul	v5.4s, v5.4s, v17.4s
	mul	v6.4s, v6.4s, v16.4s
	shrn	v16.4h, v7.4s, #16
	shrn	v7.4h, v5.4s, #16
	mul	v0.8h, v0.8h, v4.8h
	mul	v1.8h, v1.8h, v2.8h
	movi	v4.2d, #0xff00ff00ff00ff
	movi	v2.2d, #0xff00ff00ff00ff
	neg	v4.8h, v4.8h
	sshl	v5.8h, v0.8h, v4.8h
	neg	v2.8h, v2.8h
	sshl	v4.8h, v1.8h, v2.8h
	fmov	d2, d16
	shrn2	v2.8h, v3.4s, #16
	fmov	d3, d7
	shrn2	v3.8h, v6.4s, #16
	cmeq	v2.8h, v2.8h, v5.8h
	mvn	v2.16b, v2.16b
	cmeq	v3.8h, v3.8h, v4.8h
	mvn	v3.16b, v3.16b
	uzp1	v2.16b, v2.16b, v3.16b
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  no arguments' 'expected: lane 16 of the result is 0x0' 'actual:   lane 16 of the result is 0x1'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"
