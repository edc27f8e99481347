package ir

import "io"

// Stream prints many modules of one target as a single one, and keeps none of them. What they define must have
// different names; of the declarations with one name, the first is printed.
type Stream struct {
	out      io.Writer
	printer  printer
	declared map[string]bool
}

// NewStream returns a stream that has printed nothing yet.
func NewStream(out io.Writer) *Stream {
	return &Stream{out: out, printer: printer{names: new(Names)}, declared: map[string]bool{}}
}

// Write prints a module's symbols. The first module also gives the triple and the data layout.
func (s *Stream) Write(m *Module) error {
	p, own := &s.printer, Module{Layout: new(Layout), Globals: m.Globals, Comdats: m.Comdats}
	if p.module == nil {
		own.Triple, own.Layout = m.Triple, m.Layout
	}
	for _, f := range m.Funcs {
		if !s.declared[f.Name] {
			own.Funcs = append(own.Funcs, f)
		}
		if f.IsDeclaration() {
			s.declared[f.Name] = true
		}
	}
	p.module, p.out, p.structs, p.otherNames = &own, nil, nil, nil
	clear(p.groupOf)
	p.symbols()
	body := p.out
	p.out = nil
	p.header()
	_, err := s.out.Write(append(p.out, body...))
	return err
}

// Close prints the attribute groups and the metadata of all the modules.
func (s *Stream) Close() error {
	p := &s.printer
	p.module, p.out = new(Module), nil
	p.tables()
	_, err := s.out.Write(p.out)
	return err
}
