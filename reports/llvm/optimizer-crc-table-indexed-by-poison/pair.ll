target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.crctable = private unnamed_addr constant [256 x i8] c"\00I\92\DB\D9\90K\02O\06\DD\94\96\DF\04M\9E\D7\0CEG\0E\D5\9C\D1\98C\0A\08A\9A\D3\C1\88S\1A\18Q\8A\C3\8E\C7\1CUW\1E\C5\8C_\16\CD\84\86\CF\14]\10Y\82\CB\C9\80[\12\7F6\ED\A4\A6\EF4}0y\A2\EB\E9\A0{2\E1\A8s:8q\AA\E3\AE\E7<uw>\E5\AC\BE\F7,eg.\F5\BC\F1\B8c*(a\BA\F3 i\B2\FB\F9\B0k\22o&\FD\B4\B6\FF$m\FE\B7l%'n\B5\FC\B1\F8#jh!\FA\B3`)\F2\BB\B9\F0+b/f\BD\F4\F6\BFd-?v\AD\E4\E6\AFt=p9\E2\AB\A9\E0;r\A1\E83zx1\EA\A3\EE\A7|57~\A5\EC\81\C8\13ZX\11\CA\83\CE\87\\\15\17^\85\CC\1FV\8D\C4\C6\8FT\1DP\19\C2\8B\89\C0\1BR@\09\D2\9B\99\D0\0BB\0FF\9D\D4\D6\9FD\0D\DE\97L\05\07N\95\DC\91\D8\03JH\01\DA\93"

define i8 @src(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ %x, %entry ], [ %select, %loop ]
  %and = and i8 %phi2, 1
  %cmp = icmp ne i8 %and, 0
  %lshr = lshr i8 %phi2, 1
  %xor = xor i8 %lshr, -2
  %select = select i1 %cmp, i8 %xor, i8 %lshr
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i8 %select
}

define i8 @tgt(i8 %x) local_unnamed_addr #0 {
entry:
  %indexer.ext = zext i8 %x to i64
  %tbl.ptradd = getelementptr inbounds nuw i8, ptr @.crctable, i64 %indexer.ext
  %tbl.ld = load i8, ptr %tbl.ptradd, align 1
  ret i8 %tbl.ld
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
