package scan

import "strings"

var (
	notHex       = SetWithout("0123456789abcdefABCDEF")
	notHexOrDash = SetWithout("0123456789abcdefABCDEF-")
)

// SetWithout returns the set of all bytes but the given ASCII characters.
func SetWithout(ascii string) *Set {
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

// UUIDBytes is the length of a UUID.
const UUIDBytes = 36

// IsUUID reports whether all of s is a UUID.
func IsUUID(s string) bool { return len(s) == UUIDBytes && StartsUUID(s) }

// StartsUUID reports whether s starts with a UUID.
func StartsUUID(s string) bool {
	return len(s) >= UUIDBytes && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		notHexOrDash.Next(s[:UUIDBytes], 0) == UUIDBytes && strings.Count(s[:UUIDBytes], "-") == 4
}
