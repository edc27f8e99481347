// Command lockstep tests LLVM against Go models of five of its parts, and lets execution decide who is wrong.
package main

import (
	"os"

	"github.com/lockstep-fuzz/lockstep/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
