<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="lockstep" time="8.699">
  <testsuite name="scev" tests="4" failures="1" skipped="2">
    <testcase name="agreeing cases" classname="lockstep.scev">
      <system-out>247 agree, 2 differ, 1 llvm-wrong</system-out>
    </testcase>
    <testcase name="scev-poison-flag-of-abs-is-put-on-a-shared-negation-e36088" classname="lockstep.scev">
      <failure message="llvm-wrong: poison flag of abs is put on a shared negation (new, 1 hit)">LLVM says (-1 * %x)&lt;nsw&gt; is &lt;nsw&gt; wherever its operands are defined, but it wraps with the operands [-1 -128].&#xA;&#xA;; format: 1&#xA;; RUN: opt -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; %s&#xA;; component: scev&#xA;; kind: wrong&#xA;; bad: 22&#xA;; finding: llvm-wrong: poison flag of abs is put on a shared negation&#xA;; witness: %x=-128 -&gt; expected it wraps with the operands [-1 -128]; got (-1 * %x)&lt;nsw&gt;&#xA;; cause: LLVM says (-1 * %x)&lt;nsw&gt; is &lt;nsw&gt; wherever its operands are defined, but it wraps with the operands [-1 -128].&#xA;&#xA;target datalayout = &#34;e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64&#34;&#xA;target triple = &#34;armv7-linux-gnueabihf&#34;&#xA;&#xA;define void @f(i8 %x) {&#xA;entry:&#xA;  %call = call i8 @llvm.abs.i8(i8 %x, i1 true)&#xA;  ret void&#xA;}&#xA;&#xA;declare i8 @llvm.abs.i8(i8, i1)&#xA;&#xA;opt-22 -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; case.ll</failure>
    </testcase>
    <testcase name="scev-go-avoids-a-hazard-finite-loop-partial-exit-613c3f" classname="lockstep.scev">
      <skipped message="differ: Go avoids a hazard: finite-loop-partial-exit (new, 1 hit)">flags at %add: LLVM says {(-1 + %x),+,-1}&lt;nw&gt;&lt;%loop&gt;, Go says {(-1 + %x),+,-1}&lt;%loop&gt;; LLVM is more precise&#xA;&#xA;; format: 1&#xA;; RUN: opt -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; %s&#xA;; component: scev&#xA;; kind: differ&#xA;; bad: 22&#xA;; finding: differ: Go avoids a hazard: finite-loop-partial-exit&#xA;; cause: flags at %add: LLVM says {(-1 + %x),+,-1}&lt;nw&gt;&lt;%loop&gt;, Go says {(-1 + %x),+,-1}&lt;%loop&gt;; LLVM is more precise&#xA;&#xA;target datalayout = &#34;e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64&#34;&#xA;target triple = &#34;armv7-linux-gnueabihf&#34;&#xA;&#xA;define void @f(i8 %x, i1 %c) #0 {&#xA;entry:&#xA;  br label %loop&#xA;&#xA;loop:&#xA;  %phi = phi i8 [ %x, %entry ], [ %add, %loop ]&#xA;  %add = add i8 -1, %phi&#xA;  %cmp = icmp ult i8 %add, 1&#xA;  %or = or i1 %cmp, %c&#xA;  br i1 %or, label %loop, label %exit&#xA;&#xA;exit:&#xA;  ret void&#xA;}&#xA;&#xA;attributes #0 = { willreturn }&#xA;&#xA;opt-22 -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; case.ll</skipped>
    </testcase>
    <testcase name="scev-go-avoids-a-hazard-negated-recurrence-f73113" classname="lockstep.scev">
      <skipped message="differ: Go avoids a hazard: negated-recurrence (new, 1 hit)">flags at %sub: LLVM says {0,+,(-1 * %x)}&lt;nsw&gt;&lt;%loop&gt;, Go says {0,+,(-1 * %x)}&lt;nw&gt;&lt;%loop&gt;; LLVM is more precise&#xA;&#xA;; format: 1&#xA;; RUN: opt -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; %s&#xA;; component: scev&#xA;; kind: differ&#xA;; bad: 22&#xA;; finding: differ: Go avoids a hazard: negated-recurrence&#xA;; cause: flags at %sub: LLVM says {0,+,(-1 * %x)}&lt;nsw&gt;&lt;%loop&gt;, Go says {0,+,(-1 * %x)}&lt;nw&gt;&lt;%loop&gt;; LLVM is more precise&#xA;&#xA;target datalayout = &#34;e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64&#34;&#xA;target triple = &#34;armv7-linux-gnueabihf&#34;&#xA;&#xA;define void @f(i8 %x) {&#xA;entry:&#xA;  br label %loop&#xA;&#xA;loop:&#xA;  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]&#xA;  %sub = sub i8 0, %phi&#xA;  %add = add i8 %phi, %x&#xA;  br i1 false, label %loop, label %exit&#xA;&#xA;exit:&#xA;  ret void&#xA;}&#xA;&#xA;opt-22 -passes=&#39;print&lt;scalar-evolution&gt;&#39; -disable-output -mtriple=armv7-linux-gnueabihf &lt; case.ll</skipped>
    </testcase>
  </testsuite>
  <testsuite name="corpus" tests="4" failures="0" skipped="1">
    <testcase name="corpus/scev/go-avoids-a-hazard-finite-loop-partial-exit-613c3f.ll on 22.1.8" classname="lockstep.corpus">
      <system-out>passing</system-out>
    </testcase>
    <testcase name="corpus/scev/go-avoids-a-hazard-negated-recurrence-f73113.ll on 22.1.8" classname="lockstep.corpus">
      <system-out>passing</system-out>
    </testcase>
    <testcase name="corpus/scev/poison-flag-of-abs-is-put-on-a-shared-negation-e36088.ll on 22.1.8" classname="lockstep.corpus">
      <skipped message="still failing">@f is llvm-wrong: poison flag of abs is put on a shared negation</skipped>
    </testcase>
    <testcase name="corpus/scev/scev_73.ll on 22.1.8" classname="lockstep.corpus">
      <system-out>passing</system-out>
    </testcase>
  </testsuite>
</testsuites>
