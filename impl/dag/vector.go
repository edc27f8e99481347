package dag

// The vector operations. Lane-wise arithmetic, casts, SetCC and Select use the scalar operations with a vector
// type. A scalar operand that supplies a lane may be wider than the lane, and is then cut. A scalar result that is
// wider than a register comes in two nodes, with Imm 0 for the low half and 1 for the high one.
const (
	BuildVector  Op = FirstVectorOp + iota // one scalar for each lane
	Splat                                  // the scalar in every lane
	Step                                   // lane i is i * Imm
	VScale                                 // the scalar vscale
	Shuffle                                // x, y, and a BuildVector or Splat of lane numbers
	Concat                                 // the parts, lowest first
	Subvector                              // the lanes of the operand from Imm on; Imm scales like the result
	InsertVector                           // x with y in its lanes from Imm on; Imm scales like y
	ExtractLane                            // vector, lane number
	InsertLane                             // vector, scalar, lane number
	Bitcast                                // the same bits, with lane 0 lowest
	Halves                                 // low, high: a lane that is wider than a register
	CountLanes                             // the scalar number of true lanes in a mask
	Compress                               // vector, mask: the active lanes, moved to the front
	Spread                                 // vector, mask, others: the front lanes, moved to the active ones
	Reverse                                // vector, length: the first lanes in reverse order
	VectorLoad                             // chain, others, base, stride or offsets, mask, length
	VectorStore                            // chain, value, base, stride or offsets, mask, length
)
