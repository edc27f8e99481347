package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// WriteFile creates or replaces a file, and any folders above it. A reader sees all of it or none.
func WriteFile(path string, data []byte) error {
	err := writeFile(path, data)
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, errno) // the temporary name would only confuse
	}
	return err
}

func writeFile(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o644) // a device or a pipe must not be replaced
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	mode := os.FileMode(0o644)
	if filepath.Ext(path) == ".sh" {
		mode = 0o755
	}
	return renameio.WriteFile(path, data, mode, renameio.WithTempDir(filepath.Dir(path)))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
