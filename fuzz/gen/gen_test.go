package gen

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestChoicesStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := FromBytes(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		n := rapid.IntRange(1, 1000).Draw(t, "n")
		assert.Less(t, r.Intn(n), n)
		assert.InDelta(t, 0, r.Between(-n, n), float64(n))
		assert.Equal(t, 1, r.Weighted(0, n, 0))
		assert.Equal(t, "b", Draw(r, Odds(0, "a"), Odds(n, "b"), Odds(0, "c")))
		assert.Equal(t, []string{"rare", "usual"}, []string{Sometimes(r, 100, "rare", ""), Sometimes(r, 0, "", "usual")})
		assert.Equal(t, n, r.Int(n).Width())
		assert.ElementsMatch(t, []int{0, 1, 2, 3}, r.Perm(4))
	})
}

func TestDrawFollowsTheWeights(t *testing.T) {
	r, counts := NewRand(1, 1), [3]int{}
	for range 6000 {
		counts[Draw(r, Odds(1, 0), Odds(2, 1), Odds(3, 2))]++
	}
	assert.InDeltaSlice(t, []int{1000, 2000, 3000}, counts[:], 150)
}

func TestShuffleMasksNameLanesThatExist(t *testing.T) {
	p := &Program{Rand: NewRand(1, 1)}
	for range 2000 {
		n, count := p.Between(1, 8), p.Between(1, 32)
		mask := p.ShuffleMask(n, count)
		require.True(t, slices.Min(mask) >= -1 && slices.Max(mask) < 2*n, "of %d lanes: %v", n, mask)
	}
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
