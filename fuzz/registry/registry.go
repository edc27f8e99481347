// Package registry lists the components. It is the only place that knows them all.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/addrdiff"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/armdiff"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/mvediff"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/rvvdiff"
	"github.com/lockstep-fuzz/lockstep/fuzz/internal/scevdiff"
)

// All returns every component.
func All() []differ.Component {
	return []differ.Component{
		scevdiff.Component{},
		addrdiff.Component{},
		armdiff.Component{},
		mvediff.Component{},
		rvvdiff.Component{},
	}
}

// Names returns the names of all components.
func Names() []string {
	var names []string
	for _, c := range All() {
		names = append(names, c.Info().Name)
	}
	return names
}

// Select returns the components with the names, in the order of All; no names select all.
func Select(names ...string) ([]differ.Component, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("no component is called %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	return slices.DeleteFunc(All(), func(c differ.Component) bool {
		return len(names) > 0 && !slices.Contains(names, c.Info().Name)
	}), nil
}
