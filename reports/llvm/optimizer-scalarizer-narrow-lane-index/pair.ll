target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(<5 x i8> %x, i2 %x2) {
entry:
  %extract = extractelement <5 x i8> %x, i2 %x2
  ret i8 %extract
}

define i8 @tgt(<5 x i8> %x, i2 %x2) {
entry:
  %x2.is.0 = icmp eq i2 %x2, 0
  %x.i0 = extractelement <5 x i8> %x, i64 0
  %extract.upto0 = select i1 %x2.is.0, i8 %x.i0, i8 poison
  %x2.is.1 = icmp eq i2 %x2, 1
  %x.i1 = extractelement <5 x i8> %x, i64 1
  %extract.upto1 = select i1 %x2.is.1, i8 %x.i1, i8 %extract.upto0
  %x2.is.2 = icmp eq i2 %x2, -2
  %x.i2 = extractelement <5 x i8> %x, i64 2
  %extract.upto2 = select i1 %x2.is.2, i8 %x.i2, i8 %extract.upto1
  %x2.is.3 = icmp eq i2 %x2, -1
  %x.i3 = extractelement <5 x i8> %x, i64 3
  %extract.upto3 = select i1 %x2.is.3, i8 %x.i3, i8 %extract.upto2
  %x2.is.4 = icmp eq i2 %x2, 0
  %x.i4 = extractelement <5 x i8> %x, i64 4
  %extract.upto4 = select i1 %x2.is.4, i8 %x.i4, i8 %extract.upto3
  ret i8 %extract.upto4
}
