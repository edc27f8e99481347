; command: opt -passes=instcombine
; why: the address of a variable fits the pointers of its address space.
target datalayout = "e-p:64:64-p3:16:16"
@near = addrspace(3) global i8 0
define ptr addrspace(3) @there_and_back() {
  %wide = ptrtoint ptr addrspace(3) @near to i32
  %p = inttoptr i32 %wide to ptr addrspace(3)
  ret ptr addrspace(3) %p
}
