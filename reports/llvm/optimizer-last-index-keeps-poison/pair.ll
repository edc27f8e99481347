target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %or = or disjoint i8 %phi, 1
  %gep = getelementptr i32, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 4
  %cmp = icmp sle i8 %load, 0
  %select = select i1 %cmp, i8 %or, i8 %phi2
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, -1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %select
}

define i8 @tgt(ptr %p) #0 {
iter.check:
  br i1 false, label %vec.epilog.scalar.ph, label %vector.main.loop.iter.check

vector.main.loop.iter.check:
  br i1 false, label %vec.epilog.ph, label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <16 x i8> [ <i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14, i8 15>, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %vec.phi = phi <16 x i8> [ zeroinitializer, %vector.ph ], [ %265, %vector.body ]
  %vec.phi1 = phi <16 x i8> [ zeroinitializer, %vector.ph ], [ %266, %vector.body ]
  %vec.phi2 = phi <16 x i8> [ zeroinitializer, %vector.ph ], [ %267, %vector.body ]
  %vec.phi3 = phi <16 x i8> [ zeroinitializer, %vector.ph ], [ %268, %vector.body ]
  %step.add = add <16 x i8> %vec.ind, splat (i8 16)
  %step.add.2 = add <16 x i8> %step.add, splat (i8 16)
  %step.add.3 = add <16 x i8> %step.add.2, splat (i8 16)
  %0 = trunc i32 %index to i8
  %1 = add i8 %0, 0
  %2 = add i8 %0, 1
  %3 = add i8 %0, 2
  %4 = add i8 %0, 3
  %5 = add i8 %0, 4
  %6 = add i8 %0, 5
  %7 = add i8 %0, 6
  %8 = add i8 %0, 7
  %9 = add i8 %0, 8
  %10 = add i8 %0, 9
  %11 = add i8 %0, 10
  %12 = add i8 %0, 11
  %13 = add i8 %0, 12
  %14 = add i8 %0, 13
  %15 = add i8 %0, 14
  %16 = add i8 %0, 15
  %17 = add i8 %0, 16
  %18 = add i8 %0, 17
  %19 = add i8 %0, 18
  %20 = add i8 %0, 19
  %21 = add i8 %0, 20
  %22 = add i8 %0, 21
  %23 = add i8 %0, 22
  %24 = add i8 %0, 23
  %25 = add i8 %0, 24
  %26 = add i8 %0, 25
  %27 = add i8 %0, 26
  %28 = add i8 %0, 27
  %29 = add i8 %0, 28
  %30 = add i8 %0, 29
  %31 = add i8 %0, 30
  %32 = add i8 %0, 31
  %33 = add i8 %0, 32
  %34 = add i8 %0, 33
  %35 = add i8 %0, 34
  %36 = add i8 %0, 35
  %37 = add i8 %0, 36
  %38 = add i8 %0, 37
  %39 = add i8 %0, 38
  %40 = add i8 %0, 39
  %41 = add i8 %0, 40
  %42 = add i8 %0, 41
  %43 = add i8 %0, 42
  %44 = add i8 %0, 43
  %45 = add i8 %0, 44
  %46 = add i8 %0, 45
  %47 = add i8 %0, 46
  %48 = add i8 %0, 47
  %49 = add i8 %0, 48
  %50 = add i8 %0, 49
  %51 = add i8 %0, 50
  %52 = add i8 %0, 51
  %53 = add i8 %0, 52
  %54 = add i8 %0, 53
  %55 = add i8 %0, 54
  %56 = add i8 %0, 55
  %57 = add i8 %0, 56
  %58 = add i8 %0, 57
  %59 = add i8 %0, 58
  %60 = add i8 %0, 59
  %61 = add i8 %0, 60
  %62 = add i8 %0, 61
  %63 = add i8 %0, 62
  %64 = add i8 %0, 63
  %65 = or disjoint <16 x i8> %vec.ind, splat (i8 1)
  %66 = or disjoint <16 x i8> %step.add, splat (i8 1)
  %67 = or disjoint <16 x i8> %step.add.2, splat (i8 1)
  %68 = or disjoint <16 x i8> %step.add.3, splat (i8 1)
  %69 = getelementptr i32, ptr %p, i8 %1
  %70 = getelementptr i32, ptr %p, i8 %2
  %71 = getelementptr i32, ptr %p, i8 %3
  %72 = getelementptr i32, ptr %p, i8 %4
  %73 = getelementptr i32, ptr %p, i8 %5
  %74 = getelementptr i32, ptr %p, i8 %6
  %75 = getelementptr i32, ptr %p, i8 %7
  %76 = getelementptr i32, ptr %p, i8 %8
  %77 = getelementptr i32, ptr %p, i8 %9
  %78 = getelementptr i32, ptr %p, i8 %10
  %79 = getelementptr i32, ptr %p, i8 %11
  %80 = getelementptr i32, ptr %p, i8 %12
  %81 = getelementptr i32, ptr %p, i8 %13
  %82 = getelementptr i32, ptr %p, i8 %14
  %83 = getelementptr i32, ptr %p, i8 %15
  %84 = getelementptr i32, ptr %p, i8 %16
  %85 = getelementptr i32, ptr %p, i8 %17
  %86 = getelementptr i32, ptr %p, i8 %18
  %87 = getelementptr i32, ptr %p, i8 %19
  %88 = getelementptr i32, ptr %p, i8 %20
  %89 = getelementptr i32, ptr %p, i8 %21
  %90 = getelementptr i32, ptr %p, i8 %22
  %91 = getelementptr i32, ptr %p, i8 %23
  %92 = getelementptr i32, ptr %p, i8 %24
  %93 = getelementptr i32, ptr %p, i8 %25
  %94 = getelementptr i32, ptr %p, i8 %26
  %95 = getelementptr i32, ptr %p, i8 %27
  %96 = getelementptr i32, ptr %p, i8 %28
  %97 = getelementptr i32, ptr %p, i8 %29
  %98 = getelementptr i32, ptr %p, i8 %30
  %99 = getelementptr i32, ptr %p, i8 %31
  %100 = getelementptr i32, ptr %p, i8 %32
  %101 = getelementptr i32, ptr %p, i8 %33
  %102 = getelementptr i32, ptr %p, i8 %34
  %103 = getelementptr i32, ptr %p, i8 %35
  %104 = getelementptr i32, ptr %p, i8 %36
  %105 = getelementptr i32, ptr %p, i8 %37
  %106 = getelementptr i32, ptr %p, i8 %38
  %107 = getelementptr i32, ptr %p, i8 %39
  %108 = getelementptr i32, ptr %p, i8 %40
  %109 = getelementptr i32, ptr %p, i8 %41
  %110 = getelementptr i32, ptr %p, i8 %42
  %111 = getelementptr i32, ptr %p, i8 %43
  %112 = getelementptr i32, ptr %p, i8 %44
  %113 = getelementptr i32, ptr %p, i8 %45
  %114 = getelementptr i32, ptr %p, i8 %46
  %115 = getelementptr i32, ptr %p, i8 %47
  %116 = getelementptr i32, ptr %p, i8 %48
  %117 = getelementptr i32, ptr %p, i8 %49
  %118 = getelementptr i32, ptr %p, i8 %50
  %119 = getelementptr i32, ptr %p, i8 %51
  %120 = getelementptr i32, ptr %p, i8 %52
  %121 = getelementptr i32, ptr %p, i8 %53
  %122 = getelementptr i32, ptr %p, i8 %54
  %123 = getelementptr i32, ptr %p, i8 %55
  %124 = getelementptr i32, ptr %p, i8 %56
  %125 = getelementptr i32, ptr %p, i8 %57
  %126 = getelementptr i32, ptr %p, i8 %58
  %127 = getelementptr i32, ptr %p, i8 %59
  %128 = getelementptr i32, ptr %p, i8 %60
  %129 = getelementptr i32, ptr %p, i8 %61
  %130 = getelementptr i32, ptr %p, i8 %62
  %131 = getelementptr i32, ptr %p, i8 %63
  %132 = getelementptr i32, ptr %p, i8 %64
  %133 = load i8, ptr %69, align 4
  %134 = load i8, ptr %70, align 4
  %135 = load i8, ptr %71, align 4
  %136 = load i8, ptr %72, align 4
  %137 = load i8, ptr %73, align 4
  %138 = load i8, ptr %74, align 4
  %139 = load i8, ptr %75, align 4
  %140 = load i8, ptr %76, align 4
  %141 = load i8, ptr %77, align 4
  %142 = load i8, ptr %78, align 4
  %143 = load i8, ptr %79, align 4
  %144 = load i8, ptr %80, align 4
  %145 = load i8, ptr %81, align 4
  %146 = load i8, ptr %82, align 4
  %147 = load i8, ptr %83, align 4
  %148 = load i8, ptr %84, align 4
  %149 = insertelement <16 x i8> poison, i8 %133, i32 0
  %150 = insertelement <16 x i8> %149, i8 %134, i32 1
  %151 = insertelement <16 x i8> %150, i8 %135, i32 2
  %152 = insertelement <16 x i8> %151, i8 %136, i32 3
  %153 = insertelement <16 x i8> %152, i8 %137, i32 4
  %154 = insertelement <16 x i8> %153, i8 %138, i32 5
  %155 = insertelement <16 x i8> %154, i8 %139, i32 6
  %156 = insertelement <16 x i8> %155, i8 %140, i32 7
  %157 = insertelement <16 x i8> %156, i8 %141, i32 8
  %158 = insertelement <16 x i8> %157, i8 %142, i32 9
  %159 = insertelement <16 x i8> %158, i8 %143, i32 10
  %160 = insertelement <16 x i8> %159, i8 %144, i32 11
  %161 = insertelement <16 x i8> %160, i8 %145, i32 12
  %162 = insertelement <16 x i8> %161, i8 %146, i32 13
  %163 = insertelement <16 x i8> %162, i8 %147, i32 14
  %164 = insertelement <16 x i8> %163, i8 %148, i32 15
  %165 = load i8, ptr %85, align 4
  %166 = load i8, ptr %86, align 4
  %167 = load i8, ptr %87, align 4
  %168 = load i8, ptr %88, align 4
  %169 = load i8, ptr %89, align 4
  %170 = load i8, ptr %90, align 4
  %171 = load i8, ptr %91, align 4
  %172 = load i8, ptr %92, align 4
  %173 = load i8, ptr %93, align 4
  %174 = load i8, ptr %94, align 4
  %175 = load i8, ptr %95, align 4
  %176 = load i8, ptr %96, align 4
  %177 = load i8, ptr %97, align 4
  %178 = load i8, ptr %98, align 4
  %179 = load i8, ptr %99, align 4
  %180 = load i8, ptr %100, align 4
  %181 = insertelement <16 x i8> poison, i8 %165, i32 0
  %182 = insertelement <16 x i8> %181, i8 %166, i32 1
  %183 = insertelement <16 x i8> %182, i8 %167, i32 2
  %184 = insertelement <16 x i8> %183, i8 %168, i32 3
  %185 = insertelement <16 x i8> %184, i8 %169, i32 4
  %186 = insertelement <16 x i8> %185, i8 %170, i32 5
  %187 = insertelement <16 x i8> %186, i8 %171, i32 6
  %188 = insertelement <16 x i8> %187, i8 %172, i32 7
  %189 = insertelement <16 x i8> %188, i8 %173, i32 8
  %190 = insertelement <16 x i8> %189, i8 %174, i32 9
  %191 = insertelement <16 x i8> %190, i8 %175, i32 10
  %192 = insertelement <16 x i8> %191, i8 %176, i32 11
  %193 = insertelement <16 x i8> %192, i8 %177, i32 12
  %194 = insertelement <16 x i8> %193, i8 %178, i32 13
  %195 = insertelement <16 x i8> %194, i8 %179, i32 14
  %196 = insertelement <16 x i8> %195, i8 %180, i32 15
  %197 = load i8, ptr %101, align 4
  %198 = load i8, ptr %102, align 4
  %199 = load i8, ptr %103, align 4
  %200 = load i8, ptr %104, align 4
  %201 = load i8, ptr %105, align 4
  %202 = load i8, ptr %106, align 4
  %203 = load i8, ptr %107, align 4
  %204 = load i8, ptr %108, align 4
  %205 = load i8, ptr %109, align 4
  %206 = load i8, ptr %110, align 4
  %207 = load i8, ptr %111, align 4
  %208 = load i8, ptr %112, align 4
  %209 = load i8, ptr %113, align 4
  %210 = load i8, ptr %114, align 4
  %211 = load i8, ptr %115, align 4
  %212 = load i8, ptr %116, align 4
  %213 = insertelement <16 x i8> poison, i8 %197, i32 0
  %214 = insertelement <16 x i8> %213, i8 %198, i32 1
  %215 = insertelement <16 x i8> %214, i8 %199, i32 2
  %216 = insertelement <16 x i8> %215, i8 %200, i32 3
  %217 = insertelement <16 x i8> %216, i8 %201, i32 4
  %218 = insertelement <16 x i8> %217, i8 %202, i32 5
  %219 = insertelement <16 x i8> %218, i8 %203, i32 6
  %220 = insertelement <16 x i8> %219, i8 %204, i32 7
  %221 = insertelement <16 x i8> %220, i8 %205, i32 8
  %222 = insertelement <16 x i8> %221, i8 %206, i32 9
  %223 = insertelement <16 x i8> %222, i8 %207, i32 10
  %224 = insertelement <16 x i8> %223, i8 %208, i32 11
  %225 = insertelement <16 x i8> %224, i8 %209, i32 12
  %226 = insertelement <16 x i8> %225, i8 %210, i32 13
  %227 = insertelement <16 x i8> %226, i8 %211, i32 14
  %228 = insertelement <16 x i8> %227, i8 %212, i32 15
  %229 = load i8, ptr %117, align 4
  %230 = load i8, ptr %118, align 4
  %231 = load i8, ptr %119, align 4
  %232 = load i8, ptr %120, align 4
  %233 = load i8, ptr %121, align 4
  %234 = load i8, ptr %122, align 4
  %235 = load i8, ptr %123, align 4
  %236 = load i8, ptr %124, align 4
  %237 = load i8, ptr %125, align 4
  %238 = load i8, ptr %126, align 4
  %239 = load i8, ptr %127, align 4
  %240 = load i8, ptr %128, align 4
  %241 = load i8, ptr %129, align 4
  %242 = load i8, ptr %130, align 4
  %243 = load i8, ptr %131, align 4
  %244 = load i8, ptr %132, align 4
  %245 = insertelement <16 x i8> poison, i8 %229, i32 0
  %246 = insertelement <16 x i8> %245, i8 %230, i32 1
  %247 = insertelement <16 x i8> %246, i8 %231, i32 2
  %248 = insertelement <16 x i8> %247, i8 %232, i32 3
  %249 = insertelement <16 x i8> %248, i8 %233, i32 4
  %250 = insertelement <16 x i8> %249, i8 %234, i32 5
  %251 = insertelement <16 x i8> %250, i8 %235, i32 6
  %252 = insertelement <16 x i8> %251, i8 %236, i32 7
  %253 = insertelement <16 x i8> %252, i8 %237, i32 8
  %254 = insertelement <16 x i8> %253, i8 %238, i32 9
  %255 = insertelement <16 x i8> %254, i8 %239, i32 10
  %256 = insertelement <16 x i8> %255, i8 %240, i32 11
  %257 = insertelement <16 x i8> %256, i8 %241, i32 12
  %258 = insertelement <16 x i8> %257, i8 %242, i32 13
  %259 = insertelement <16 x i8> %258, i8 %243, i32 14
  %260 = insertelement <16 x i8> %259, i8 %244, i32 15
  %261 = icmp sle <16 x i8> %164, zeroinitializer
  %262 = icmp sle <16 x i8> %196, zeroinitializer
  %263 = icmp sle <16 x i8> %228, zeroinitializer
  %264 = icmp sle <16 x i8> %260, zeroinitializer
  %265 = select <16 x i1> %261, <16 x i8> %65, <16 x i8> %vec.phi
  %266 = select <16 x i1> %262, <16 x i8> %66, <16 x i8> %vec.phi1
  %267 = select <16 x i1> %263, <16 x i8> %67, <16 x i8> %vec.phi2
  %268 = select <16 x i1> %264, <16 x i8> %68, <16 x i8> %vec.phi3
  %index.next = add nuw i32 %index, 64
  %vec.ind.next = add <16 x i8> %step.add.3, splat (i8 16)
  %269 = icmp eq i32 %index.next, 192
  br i1 %269, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %rdx.minmax = call <16 x i8> @llvm.umax.v16i8(<16 x i8> %265, <16 x i8> %266)
  %rdx.minmax4 = call <16 x i8> @llvm.umax.v16i8(<16 x i8> %rdx.minmax, <16 x i8> %267)
  %rdx.minmax5 = call <16 x i8> @llvm.umax.v16i8(<16 x i8> %rdx.minmax4, <16 x i8> %268)
  %270 = call i8 @llvm.vector.reduce.umax.v16i8(<16 x i8> %rdx.minmax5)
  %rdx.select.cmp = icmp ne i8 %270, 0
  %rdx.select = select i1 %rdx.select.cmp, i8 %270, i8 0
  br i1 false, label %exit, label %vec.epilog.iter.check

vec.epilog.iter.check:
  br i1 false, label %vec.epilog.scalar.ph, label %vec.epilog.ph, !prof !1

vec.epilog.ph:
  %vec.epilog.resume.val = phi i32 [ 192, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %bc.resume.val = phi i8 [ -64, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %bc.merge.rdx = phi i8 [ %rdx.select, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %271 = icmp eq i8 %bc.merge.rdx, 0
  %272 = select i1 %271, i8 0, i8 %bc.merge.rdx
  %broadcast.splatinsert = insertelement <8 x i8> poison, i8 %272, i64 0
  %broadcast.splat = shufflevector <8 x i8> %broadcast.splatinsert, <8 x i8> poison, <8 x i32> zeroinitializer
  %broadcast.splatinsert6 = insertelement <8 x i8> poison, i8 %bc.resume.val, i64 0
  %broadcast.splat7 = shufflevector <8 x i8> %broadcast.splatinsert6, <8 x i8> poison, <8 x i32> zeroinitializer
  %induction = add <8 x i8> %broadcast.splat7, <i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7>
  br label %vec.epilog.vector.body

vec.epilog.vector.body:
  %index8 = phi i32 [ %vec.epilog.resume.val, %vec.epilog.ph ], [ %index.next11, %vec.epilog.vector.body ]
  %vec.ind9 = phi <8 x i8> [ %induction, %vec.epilog.ph ], [ %vec.ind.next12, %vec.epilog.vector.body ]
  %vec.phi10 = phi <8 x i8> [ %broadcast.splat, %vec.epilog.ph ], [ %307, %vec.epilog.vector.body ]
  %offset.idx = trunc i32 %index8 to i8
  %273 = add i8 %offset.idx, 0
  %274 = add i8 %offset.idx, 1
  %275 = add i8 %offset.idx, 2
  %276 = add i8 %offset.idx, 3
  %277 = add i8 %offset.idx, 4
  %278 = add i8 %offset.idx, 5
  %279 = add i8 %offset.idx, 6
  %280 = add i8 %offset.idx, 7
  %281 = or disjoint <8 x i8> %vec.ind9, splat (i8 1)
  %282 = getelementptr i32, ptr %p, i8 %273
  %283 = getelementptr i32, ptr %p, i8 %274
  %284 = getelementptr i32, ptr %p, i8 %275
  %285 = getelementptr i32, ptr %p, i8 %276
  %286 = getelementptr i32, ptr %p, i8 %277
  %287 = getelementptr i32, ptr %p, i8 %278
  %288 = getelementptr i32, ptr %p, i8 %279
  %289 = getelementptr i32, ptr %p, i8 %280
  %290 = load i8, ptr %282, align 4
  %291 = load i8, ptr %283, align 4
  %292 = load i8, ptr %284, align 4
  %293 = load i8, ptr %285, align 4
  %294 = load i8, ptr %286, align 4
  %295 = load i8, ptr %287, align 4
  %296 = load i8, ptr %288, align 4
  %297 = load i8, ptr %289, align 4
  %298 = insertelement <8 x i8> poison, i8 %290, i32 0
  %299 = insertelement <8 x i8> %298, i8 %291, i32 1
  %300 = insertelement <8 x i8> %299, i8 %292, i32 2
  %301 = insertelement <8 x i8> %300, i8 %293, i32 3
  %302 = insertelement <8 x i8> %301, i8 %294, i32 4
  %303 = insertelement <8 x i8> %302, i8 %295, i32 5
  %304 = insertelement <8 x i8> %303, i8 %296, i32 6
  %305 = insertelement <8 x i8> %304, i8 %297, i32 7
  %306 = icmp sle <8 x i8> %305, zeroinitializer
  %307 = select <8 x i1> %306, <8 x i8> %281, <8 x i8> %vec.phi10
  %index.next11 = add nuw i32 %index8, 8
  %vec.ind.next12 = add <8 x i8> %vec.ind9, splat (i8 8)
  %308 = icmp eq i32 %index.next11, 248
  br i1 %308, label %vec.epilog.middle.block, label %vec.epilog.vector.body, !llvm.loop !2

vec.epilog.middle.block:
  %309 = call i8 @llvm.vector.reduce.umax.v8i8(<8 x i8> %307)
  %rdx.select.cmp13 = icmp ne i8 %309, 0
  %rdx.select14 = select i1 %rdx.select.cmp13, i8 %309, i8 0
  br i1 false, label %exit, label %vec.epilog.scalar.ph

vec.epilog.scalar.ph:
  %bc.resume.val15 = phi i8 [ -8, %vec.epilog.middle.block ], [ -64, %vec.epilog.iter.check ], [ 0, %iter.check ]
  %bc.merge.rdx16 = phi i8 [ %rdx.select14, %vec.epilog.middle.block ], [ %rdx.select, %vec.epilog.iter.check ], [ 0, %iter.check ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val15, %vec.epilog.scalar.ph ], [ %add, %loop ]
  %phi2 = phi i8 [ %bc.merge.rdx16, %vec.epilog.scalar.ph ], [ %select, %loop ]
  %or = or disjoint i8 %phi, 1
  %gep = getelementptr i32, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 4
  %cmp = icmp sle i8 %load, 0
  %select = select i1 %cmp, i8 %or, i8 %phi2
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, -1
  br i1 %cmp2, label %loop, label %exit, !llvm.loop !3

exit:
  %select.lcssa = phi i8 [ %select, %loop ], [ %rdx.select, %middle.block ], [ %rdx.select14, %vec.epilog.middle.block ]
  ret i8 %select.lcssa
}

declare <16 x i8> @llvm.umax.v16i8(<16 x i8>, <16 x i8>) #1

declare i8 @llvm.vector.reduce.umax.v16i8(<16 x i8>) #2

declare i8 @llvm.vector.reduce.umax.v8i8(<8 x i8>) #2

attributes #0 = { "target-features"="+avx512f" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !4, !5}
!1 = !{!"branch_weights", i32 8, i32 56}
!2 = distinct !{!2, !4, !5}
!3 = distinct !{!3, !5, !4}
!4 = !{!"llvm.loop.isvectorized", i32 1}
!5 = !{!"llvm.loop.unroll.runtime.disable"}
