package campaign

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestShardsSplitTheCasesExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := Plan{Components: preset.All(), Cases: rapid.IntRange(1, 3000).Draw(t, "cases"), Shards: rapid.IntRange(1, 7).Draw(t, "shards")}
		seen := map[string]bool{}
		for plan.Shard = 1; plan.Shard <= plan.Shards; plan.Shard++ {
			for block := range plan.Blocks() {
				require.Equal(t, block.First/gen.BlockSize, (block.First+block.Count-1)/gen.BlockSize)
				for i := range block.Count {
					name := fmt.Sprint(block.Component.Name, block.First+i)
					require.False(t, seen[name])
					seen[name] = true
				}
			}
		}
		require.Len(t, seen, plan.Cases)
	})
}

func TestACaseDependsOnlyOnSeedAndIndex(t *testing.T) {
	plan := Plan{Seed: 9, Components: preset.All()}
	for _, c := range plan.Components {
		for _, first := range []int{0, 7 * gen.BlockSize} {
			together, err := plan.Build(Block{c, first, 20})
			require.NoError(t, err)
			require.NoError(t, ir.Verify(together.Module))
			alone, err := plan.Build(Block{c, first + 19, 1})
			require.NoError(t, err)
			assert.Equal(t, together.Config, alone.Config)
			ops := func(f *ir.Func) (list []string) {
				for v := range f.Instrs() {
					list = append(list, fmt.Sprint(v.Op, v.Type, v.Flags, v.Pred))
				}
				return list
			}
			assert.True(t, slices.Equal(ops(together.Funcs()[19]), ops(alone.Funcs()[0])), c.Name)
		}
	}
}
