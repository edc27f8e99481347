package atomicfs

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func names(t *testing.T, dir string) (list []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		list = append(list, entry.Name())
	}
	return list
}

func TestAFolderIsReplacedWholeAndLeavesNothingBehind(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "finding")
	require.NoError(t, WriteDir(dir, map[string]string{"old": "1"}))
	require.NoError(t, WriteDir(dir, map[string]string{"new": "2"}))
	assert.Equal(t, []string{"new"}, names(t, dir))

	require.Error(t, WriteDir(dir, map[string]string{"no/such/folder": "3"}))
	assert.Equal(t, []string{"new"}, names(t, dir))
	assert.Equal(t, []string{"finding"}, names(t, root))

	require.NoError(t, RemoveDir(dir))
	assert.Empty(t, names(t, root))
}

func TestAFullDiskIsNamed(t *testing.T) {
	assert.ErrorContains(t, WriteFile("/dev/full", []byte("x")), "cannot write /dev/full: the disk is full")
}
