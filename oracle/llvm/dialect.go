package llvm

// dialectArgs returns the options that the release needs to read the input.
func (r *Release) dialectArgs(Command, []byte) []string {
	switch r.Major {
	case 13:
		return []string{"-force-opaque-pointers"}
	case 14:
		return []string{"-opaque-pointers"}
	}
	return nil
}
