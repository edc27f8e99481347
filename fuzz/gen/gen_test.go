package gen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestChoicesStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := FromBytes(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		n := rapid.IntRange(1, 1000).Draw(t, "n")
		assert.Less(t, r.Intn(n), n)
		assert.InDelta(t, 0, r.Between(-n, n), float64(n))
		assert.Equal(t, 1, r.Weighted(0, n, 0))
		assert.Equal(t, n, r.Int(n).Width())
		assert.ElementsMatch(t, []int{0, 1, 2, 3}, r.Perm(4))
	})
}

func TestStreamsDependOnSeedComponentAndIndex(t *testing.T) {
	first := func(seed uint64, component string, index int) uint64 {
		return Stream{seed, component}.ForCase(index).Uint64()
	}
	seen := map[uint64]bool{}
	for _, x := range []uint64{first(1, "a", 0), first(1, "a", 0), first(2, "a", 0), first(1, "b", 0), first(1, "a", 2), first(0, "a", 1)} {
		seen[x] = true
	}
	assert.Len(t, seen, 5)
}

func TestASwarmTurnsAboutAThirdOff(t *testing.T) {
	off := [2]int{}
	for index := range 2000 {
		if !(Stream{Seed: 1}).ForCase(index).Feature("switch") {
			off[index%2]++
		}
	}
	assert.Zero(t, off[0])
	assert.InDelta(t, 333, off[1], 60)
}
