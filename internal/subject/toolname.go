package subject

import (
	"os"
	"os/exec"
)

// shortestName returns name if PATH leads from it to the program at path, and else the path.
func shortestName(path, name string) string {
	found, err := exec.LookPath(name)
	if err != nil {
		return path
	}
	a, errA := os.Stat(found)
	b, errB := os.Stat(path)
	if errA == nil && errB == nil && os.SameFile(a, b) {
		return name
	}
	return path
}
