// Package atomicfs writes files and folders so that a reader, or a crash, sees all of one or none of it.
//
// Work in progress has a name that starts with a dot, which every reader in lockstep passes over.
package atomicfs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// WriteFile creates or replaces a file, and any folders above it.
func WriteFile(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return explain(path, os.WriteFile(path, data, 0o644)) // a device or a pipe must not be replaced
	}
	return staged(path, func(stage string) error {
		if err := writeSynced(stage, data); err != nil {
			return err
		}
		return os.Rename(stage, path)
	})
}

// WriteDir creates or replaces a folder that holds the files.
func WriteDir(path string, files map[string]string) error {
	return staged(path, func(stage string) error {
		if err := os.Mkdir(stage, 0o755); err != nil {
			return err
		}
		for name, text := range files {
			if err := writeSynced(filepath.Join(stage, name), []byte(text)); err != nil {
				return err
			}
		}
		if err := os.Rename(path, stage+".old"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return os.Rename(stage, path)
	})
}

// RemoveDir removes a folder without ever leaving part of it under its name.
func RemoveDir(path string) error {
	return staged(path, func(stage string) error { return os.Rename(path, stage) })
}

// Lock takes a lock on a folder that other processes respect too. It ends with the process at the latest.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, explain(dir, err)
	}
	handle, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Flock(int(handle.Fd()), unix.LOCK_EX)
	}
	if err != nil {
		handle.Close()
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	return func() { handle.Close() }, nil
}

// staged gives write a free name on the same file system as path, and cleans up after it.
func staged(path string, write func(stage string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return explain(path, err)
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return explain(path, err)
	}
	defer os.RemoveAll(dir)
	return explain(path, write(filepath.Join(dir, ".new")))
}

func writeSynced(path string, data []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

func explain(path string, err error) error {
	var errno unix.Errno
	switch {
	case err == nil:
		return nil
	case errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT):
		return fmt.Errorf("cannot write %s: the disk is full (%w); what was written before is intact", path, unix.ENOSPC)
	case errors.As(err, &errno):
		err = errno // the temporary name would only confuse
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
