package scev_test

import (
	"fmt"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
)

func Example() {
	m, err := ir.Parse("count.ll", `
define void @count() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 3
  %more = icmp ult i32 %next, 30
  br i1 %more, label %loop, label %done
done:
  ret void
}`)
	if err != nil {
		panic(err)
	}
	a := scev.New(m.Func("count"))
	defer a.Close()
	loop := a.Loops().All[0]
	i := loop.Header.First()

	facts, _ := a.Value(i)
	fmt.Println(facts.Expr, facts.Unsigned, "exits with", facts.Exit, "after", a.Counts(loop).Exact, "back edges")

	next := i.Next()
	next.SetArg(1, ir.Const(ir.I32, 10))
	a.ForgetValue(next)
	facts, _ = a.Value(i)
	fmt.Println(facts.Expr, facts.Unsigned, "exits with", facts.Exit, "after", a.Counts(loop).Exact, "back edges")
	// Output:
	// {0,+,3}<nuw><nsw><%loop> [0,28) exits with 27 after 9 back edges
	// {0,+,10}<nuw><nsw><%loop> [0,21) exits with 20 after 2 back edges
}
