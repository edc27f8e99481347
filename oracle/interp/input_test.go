package interp

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPatchIsPlacedOnlyWithinItsBuffer(t *testing.T) {
	o := Object{Size: 8}
	for at, fits := range map[int64]bool{-1: false, 0: true, 6: true, 7: false, math.MaxInt64: false} {
		_, ok := o.place(patch{at: at, size: 2})
		assert.Equal(t, fits, ok, at)
	}
}
