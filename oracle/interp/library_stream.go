package interp

// streamRoutines play a world in which no file can be opened and every stream is at its end.
func streamRoutines() map[string]routine {
	const endOfFile = ^uint64(0)
	// on gives a fixed result, once the stream at a position among the arguments has been looked at.
	on := func(signature string, stream int, result uint64) routine {
		return routine{signature, func(m *machine, args []Lane) Lane {
			m.touchesWorld()
			m.dereferenceable(args[stream], 1)
			return plainLane(result)
		}}
	}
	open := routine{"ppp", func(m *machine, args []Lane) Lane {
		m.touchesWorld()
		m.text(args[0], unlimited)
		m.text(args[1], unlimited)
		return Lane{}
	}}
	return map[string]routine{
		"fopen": open, "fopen64": open, "fclose": on("iw", 0, 0), "feof": on("iw", 0, 1), "fgetc": on("iw", 0, endOfFile),
		"getc": on("iw", 0, endOfFile), "fread": on("iwiiw", 3, 0), "fseek": on("iwii", 0, endOfFile),
		"ftell": on("iw", 0, endOfFile), "ungetc": on("iiw", 1, endOfFile),
	}
}
