package registry

import (
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/owncommand"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// CommandName is the component of every result for a user's own command.
const CommandName = owncommand.Name

// Command returns what judges a user's own command in place of a component.
func Command(own llvm.Command) differ.Component { return owncommand.Component{Own: own} }
