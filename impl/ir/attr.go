package ir

import "slices"

// Attr is one attribute: noundef, align 4, range(i8 0, 9), byval(%T) or "target-cpu"="x".
type Attr struct {
	Name   string
	Value  string // the number after align, the text between the parentheses, or a string attribute's value
	Type   *Type  // the argument of byval, sret, elementtype and the like
	Quoted bool   // a string attribute
}

// Attrs is a list of attributes. Values and functions may share one, so it is never changed in place.
type Attrs []Attr

// Has reports whether the attribute is present.
func (attrs Attrs) Has(name string) bool {
	_, ok := attrs.Get(name)
	return ok
}

// Get returns the attribute with the name.
func (attrs Attrs) Get(name string) (Attr, bool) {
	for _, attr := range attrs {
		if attr.Name == name {
			return attr, true
		}
	}
	return Attr{}, false
}

// Value returns the attribute's argument, or "".
func (attrs Attrs) Value(name string) string {
	attr, _ := attrs.Get(name)
	return attr.Value
}

// With returns a copy in which attr replaces any attribute of its name.
func (attrs Attrs) With(attr Attr) Attrs { return append(attrs.Without(attr.Name), attr) }

// Without returns a copy that lacks the attribute.
func (attrs Attrs) Without(name string) Attrs {
	return slices.DeleteFunc(slices.Clone(attrs), func(attr Attr) bool { return attr.Name == name })
}

// String spells the attribute as it stands on a parameter or in a function's header.
func (attr Attr) String() string {
	p := printer{standalone: true}
	p.attribute(attr, false)
	return string(p.out)
}
