package machine

// The guest's memory map, the same on every machine. All of it lies in the Cortex-M55 board's RAM, and below 2 GiB,
// as the small code models need. Whatever is not named here is unmapped.
const (
	// BufferStart and BufferEnd bound the addresses at which a caller may place memory of its own.
	BufferStart = 0x6000_0000
	BufferEnd   = 0x6800_0000
	// PageSize is the unit of mapping. An access just past a region that ends on a multiple of it faults.
	PageSize = 4096

	heapStart = 0x6810_0000
	heapEnd   = 0x6910_0000

	// Each symbol that nothing defines gets a slot here, so that a fault names it.
	missingStart = 0x6a00_0000
	missingSlot  = 64

	codeStart = 0x6a10_0000 // with the constants, read-only
	dataStart = 0x6c00_0000
	dataEnd   = 0x7000_0000

	stackGuard = 0x7000_0000 // a fault between here and the stack is taken for an overflow
	stackStart = 0x7100_0000
	stackEnd   = 0x7180_0000

	driverStart = 0x7345_0000 // the driver's variables, where no stray pointer is likely to land
	jobStart    = 0x7400_0000
	jobEnd      = 0x7f00_0000
)

// guardBytes is how much is watched on each side of a region, as far as its pages reach.
const guardBytes = 128

func alignDown(x, unit uint64) uint64 { return x &^ (unit - 1) }
func alignUp(x, unit uint64) uint64   { return alignDown(x+unit-1, unit) }
