package machine

import (
	"debug/elf"
	"embed"
	"encoding/binary"
	"fmt"
)

// Machine is a processor, with the driver that runs on it.
type Machine struct {
	Name              string
	WordBytes         int // of a register and of a pointer
	ArgumentRegisters int // how many of a call's words travel in registers
	BigEndian         bool
	// Its scalable vectors have any power of two of bits from MinVLen to MaxVLen. VScaleBits is the length at which
	// vscale is 1. All three are 0 if it has none.
	VScaleBits, MinVLen, MaxVLen int

	elf       elf.Machine
	guest     string // how its objects in guest/obj start
	emulator  string
	bare      bool                    // a board without an operating system
	arguments func(vlen int) []string // of the emulator, up to the executable
}

// The machines.
var (
	X86 = &Machine{Name: "x86-64", WordBytes: 8, ArgumentRegisters: 6,
		elf: elf.EM_X86_64, guest: "x86-64", emulator: "qemu-x86_64", arguments: fullest}
	AArch64 = &Machine{Name: "AArch64", WordBytes: 8, ArgumentRegisters: 8, VScaleBits: 128, MinVLen: 128, MaxVLen: 2048,
		elf: elf.EM_AARCH64, guest: "aarch64", emulator: "qemu-aarch64", arguments: withSVE}
	AArch64BE = AArch64.bigEndian("aarch64_be")
	// ARM runs A32, Thumb-1 and Thumb-2.
	ARM = &Machine{Name: "ARM", WordBytes: 4, ArgumentRegisters: 4,
		elf: elf.EM_ARM, guest: "arm", emulator: "qemu-arm", arguments: fullest}
	ARMBE = ARM.bigEndian("armeb")
	// CortexM55 runs Armv8.1-M with MVE.
	CortexM55 = &Machine{Name: "Cortex-M55", WordBytes: 4, ArgumentRegisters: 4,
		elf: elf.EM_ARM, guest: "m55", emulator: "qemu-system-arm", bare: true, arguments: board}
	RV32 = riscv(32)
	RV64 = riscv(64)
)

func (m Machine) bigEndian(arch string) *Machine {
	m.Name, m.BigEndian, m.guest, m.emulator = "big-endian "+m.Name, true, arch, "qemu-"+arch
	return &m
}

func fullest(int) []string { return []string{"-cpu", "max"} }

func withSVE(vlen int) []string {
	// QEMU's own algorithm for pointer authentication is much faster than the architected one.
	return []string{"-cpu", fmt.Sprint("max,pauth-impdef=on,sve-default-vector-length=", vlen/8)}
}

func board(int) []string {
	// With -icount the board's clock counts instructions, whatever the load on the host.
	return []string{"-M", "mps3-an547", "-display", "none", "-monitor", "none", "-serial", "none", "-nic", "none",
		"-semihosting", "-icount", "shift=2,sleep=off", "-no-reboot", "-kernel"}
}

func riscv(bits int) *Machine {
	arguments := func(vlen int) []string {
		return []string{"-cpu", fmt.Sprintf("rv%d,v=true,vext_spec=v1.0,vlen=%d,Zfh=true,zbkb=true,zbkc=true,zbkx=true,"+
			"rvv_ta_all_1s=true,rvv_ma_all_1s=true", bits, vlen)}
	}
	return &Machine{
		Name: fmt.Sprint("RV", bits), WordBytes: bits / 8, ArgumentRegisters: 8, VScaleBits: 64, MinVLen: 128, MaxVLen: 1024,
		elf: elf.EM_RISCV, guest: fmt.Sprint("rv", bits), emulator: fmt.Sprint("qemu-riscv", bits), arguments: arguments,
	}
}

// Emulator returns the command that runs an executable, whose path comes next, at a vector length.
func (m *Machine) Emulator(vlen int) []string {
	return append([]string{m.emulator}, m.arguments(vlen)...)
}

// IsNative reports whether the host runs the machine's code itself.
func (m *Machine) IsNative() bool { return m == X86 && hostRunsX86 }

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func (m *Machine) order() byteOrder {
	if m.BigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

//go:embed guest/obj/*.o guest/obj/confine-*
var guestObjects embed.FS
