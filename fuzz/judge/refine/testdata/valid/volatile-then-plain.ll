; command: opt -passes=default<O2>
; why: the invented volatile value is not left in the buffer, so the two loads disagree.
define i16 @reread(ptr %reg) {
  %first = load volatile i16, ptr %reg
  %again = load i16, ptr %reg
  %same = xor i16 %first, %again
  ret i16 %same
}
