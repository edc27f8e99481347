package ir

import "strings"

// QuoteName spells a name as it follows % or @, in quotes if it needs them.
func QuoteName(name string) string {
	plain := name != "" && (name[0] < '0' || name[0] > '9')
	for i := 0; plain && i < len(name); i++ {
		c := name[i]
		plain = c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '.' || c == '_' || c == '-'
	}
	if plain {
		return name
	}
	return quoteString(name)
}

func quoteString(s string) string {
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	out.WriteByte('"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\\':
			out.WriteString(`\\`)
		case c < ' ' || c > '~' || c == '"':
			out.Write([]byte{'\\', hex[c>>4], hex[c&15]})
		default:
			out.WriteByte(c)
		}
	}
	out.WriteByte('"')
	return out.String()
}
