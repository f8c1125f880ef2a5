package detect

import (
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Timestamps and UUIDs hold most of the digits in telemetry, and no one's number.
// Stepping over them spares each detector a dozen sites in a log line.

const (
	clockBytes   = len("09:41:07")
	dateBytes    = len("2026-05-17T")
	uuidBytes    = 36
	traceIDBytes = 32

	// These have a bit for each digit, the first byte's last.
	clockDigits = 0b11011011
	dateDigits  = 0b01101101111
)

// IsOpaqueID reports whether all of text is a UUID or 32 hexadecimal digits, under
// a key that makes nothing of it. No detector would find anything there.
func IsOpaqueID(key *hint.Key, text string) bool {
	return (len(text) == uuidBytes && scan.StartsUUID(text) || len(text) == traceIDBytes && scan.IsHex(text)) && !key.Announces()
}

// routineEnd returns the end of the timestamp or UUID at start, or 0 if there is none.
func routineEnd(text *scan.Text, start int) int {
	switch s, digits := text.S[start:], text.DigitsAt(start); {
	case isClock(s, digits):
		return clockEnd(text, start)
	case digits&(1<<dateBytes-1) == dateDigits && len(s) > dateBytes && s[4] == '-' && s[7] == '-' && (s[10] == 'T' || s[10] == ' ') &&
		isClock(s[dateBytes:], digits>>dateBytes):
		return clockEnd(text, start+dateBytes)
	case scan.StartsUUID(s) && !text.IsWord(start+uuidBytes):
		return start + uuidBytes
	}
	return 0
}

// isClock reports whether s, whose digits have those bits, starts with a time of day.
func isClock(s string, digits uint64) bool {
	return digits&(1<<clockBytes-1) == clockDigits && s[2] == ':' && s[5] == ':'
}

// isInClock reports whether the mark at pos is the first colon of a time of day, and of no longer chain.
func isInClock(text *scan.Text, pos int) bool {
	return pos >= 2 && text.Lower[pos+6] != ':' && isClock(text.S[pos-2:], text.DigitsAt(pos-2)) &&
		(!text.IsWord(pos-3) || text.S[pos-3] == 'T') && text.Byte(pos-3) != '_'
}

// clockEnd returns the end of a time of day with its fraction and Z, or 0 if a word goes on.
func clockEnd(text *scan.Text, start int) int {
	const nanoseconds = 9
	end := start + clockBytes
	if text.Byte(end) == '.' {
		if fraction := text.DigitsEnd(end + 1); fraction-end <= 1+nanoseconds && text.Byte(fraction) != '.' && text.Byte(fraction) != '-' {
			end = fraction
		}
	}
	if text.Byte(end) == 'Z' {
		end++
	}
	if text.IsWord(end) && text.IsWord(end-1) {
		return 0
	}
	return end
}
