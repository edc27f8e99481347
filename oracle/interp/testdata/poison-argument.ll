; refuted: %gate=false, %rest=poison.
define i1 @src(i1 %gate, i1 %rest) {
  %r = select i1 %gate, i1 %rest, i1 false
  ret i1 %r
}
define i1 @tgt(i1 %gate, i1 %rest) {
  %r = and i1 %gate, %rest
  ret i1 %r
}
