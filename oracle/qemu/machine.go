package qemu

import (
	"embed"
	"fmt"
	"os/exec"
	"strconv"
)

// Machine is an emulated processor. All are little-endian.
type Machine uint8

// The machines.
const (
	ARM       Machine = iota // A32 and Thumb code, in user mode
	CortexM55                // Armv8.1-M with MVE, on a bare board
	RV32
	RV64
)

// Machines lists every machine.
func Machines() []Machine { return []Machine{ARM, CortexM55, RV32, RV64} }

var machines = [...]struct {
	name, emulator, debianPackage string
	wordBytes, argumentRegisters  int
}{
	ARM:       {"ARM", "qemu-arm", "qemu-user", 4, 4},
	CortexM55: {"Cortex-M55", "qemu-system-arm", "qemu-system-arm", 4, 4},
	RV32:      {"RV32", "qemu-riscv32", "qemu-user", 4, 8},
	RV64:      {"RV64", "qemu-riscv64", "qemu-user", 8, 8},
}

func (m Machine) String() string { return machines[m].name }

// Emulator returns the name of the QEMU program that runs the machine.
func (m Machine) Emulator() string { return machines[m].emulator }

// WordBytes returns the size of a register and of a pointer.
func (m Machine) WordBytes() int { return machines[m].wordBytes }

// ArgumentRegisters returns how many of a call's words travel in registers.
func (m Machine) ArgumentRegisters() int { return machines[m].argumentRegisters }

// IsRISCV reports whether m is RV32 or RV64.
func (m Machine) IsRISCV() bool { return m == RV32 || m == RV64 }

// The RISC-V vector lengths that QEMU can emulate, in bits: the powers of two between these.
const (
	MinVLen = 128
	MaxVLen = 1024
)

// Tools holds the paths of the programs that running code needs. A missing one is "".
type Tools struct {
	Linker    string
	Emulators map[Machine]string
}

// MissingToolError says which program is not installed.
type MissingToolError struct {
	Tool    string
	Package string // that holds it on Debian
}

func (e *MissingToolError) Error() string {
	return fmt.Sprintf("%s is not installed (apt-get install %s)", e.Tool, e.Package)
}

// The linker is not under test, so the newest one serves every release of llc.
const newestLinker, oldestLinker = 30, 13

// Find looks for ld.lld and QEMU on the PATH.
func Find() Tools {
	var linkers []string
	for major := newestLinker; major >= oldestLinker; major-- {
		linkers = append(linkers, "ld.lld-"+strconv.Itoa(major))
	}
	tools := Tools{Linker: firstOnPath(append(linkers, "ld.lld")...), Emulators: map[Machine]string{}}
	for _, m := range Machines() {
		tools.Emulators[m] = firstOnPath(m.Emulator(), m.Emulator()+"-static")
	}
	return tools
}

func firstOnPath(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Check returns a *MissingToolError if code for the machine cannot be run.
func (t Tools) Check(m Machine) error {
	switch {
	case t.Emulators[m] == "":
		return &MissingToolError{m.Emulator(), machines[m].debianPackage}
	case t.Linker == "":
		return &MissingToolError{"ld.lld", "lld-22"}
	}
	return nil
}

// emulatorArgs returns QEMU's command line for an executable.
func emulatorArgs(m Machine, options Options, executable string) []string {
	switch m {
	case ARM:
		return []string{"-cpu", "max", executable}
	case CortexM55:
		// With -icount the board's clock counts instructions, whatever the load on the host.
		return []string{"-M", "mps3-an547", "-display", "none", "-monitor", "none", "-serial", "none", "-nic", "none",
			"-semihosting", "-icount", "shift=2,sleep=off", "-no-reboot", "-kernel", executable}
	}
	cpu := fmt.Sprintf("rv%d,v=true,vext_spec=v1.0,vlen=%d,Zfh=true,zbkb=true,zbkc=true,zbkx=true",
		8*m.WordBytes(), max(options.VLen, MinVLen))
	if !options.KeepAgnosticLanes {
		cpu += ",rvv_ta_all_1s=true,rvv_ma_all_1s=true"
	}
	return []string{"-cpu", cpu, executable}
}

//go:embed guest/obj/*.o
var guestObjects embed.FS

// guestObject returns the driver and run-time library. Only RISC-V has one for each ABI: on ARM the library's
// routines take their arguments in integer registers whatever the ABI.
func guestObject(m Machine, abi string) ([]byte, error) {
	name := map[Machine]string{ARM: "arm", CortexM55: "m55", RV32: "ilp32", RV64: "lp64"}[m]
	if m.IsRISCV() && abi != "" {
		if abi != name && abi != name+"f" && abi != name+"d" {
			return nil, fmt.Errorf("the %s ABI is not supported on %s", abi, m)
		}
		name = abi
	}
	return guestObjects.ReadFile("guest/obj/" + name + ".o")
}
