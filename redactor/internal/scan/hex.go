package scan

import "strings"

var (
	notHex       = allBut("0123456789abcdefABCDEF")
	notHexOrDash = allBut("0123456789abcdefABCDEF-")
)

func allBut(ascii string) *Set {
	set := new(Set)
	for c := range byte(0x81) {
		if strings.IndexByte(ascii, c) < 0 {
			set.Add(c)
		}
	}
	return set
}

// IsHex reports whether s has only hexadecimal digits.
func IsHex(s string) bool { return notHex.Next(s, 0) == len(s) }

// StartsUUID reports whether s starts with a UUID.
func StartsUUID(s string) bool {
	const size = 36
	return len(s) >= size && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		notHexOrDash.Next(s[:size], 0) == size && strings.Count(s[:size], "-") == 4
}
