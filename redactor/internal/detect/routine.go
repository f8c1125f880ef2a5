package detect

import (
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Timestamps and UUIDs hold most of the digits in telemetry, and no one's number.
// Stepping over them spares each detector a dozen sites in a log line.

// ShortestID is the length of the shortest text for which IsOpaqueID holds.
const ShortestID = len(traceID)

// IsOpaqueID reports whether all of text is a UUID or 32 hexadecimal digits, under
// a key that makes nothing of it. No detector would find anything there.
func IsOpaqueID(key *hint.Key, text string) bool {
	const harmless = hint.Counter | hint.Version | hint.Infrastructure | hint.Identifier | hint.Label
	return (len(text) == len(uuid) && fits(text, uuid) || len(text) == len(traceID) && fits(text, traceID)) &&
		!key.Has(hint.OfValue&^harmless) && key.Cues == hint.Cues{}
}

// routineEnd returns the end of the timestamp or UUID whose first word is
// text[start:end], or start if there is none.
func routineEnd(text *scan.Text, start, end int) int {
	s := text.S[start:]
	switch size, next := end-start, text.Byte(end); {
	case size == 2 && next == ':' && fits(s, clock):
		return clockEnd(text, start)
	case size == 4 && next == '-' && fits(s, "dddd-dd-dd?"+clock):
		return clockEnd(text, start+len("dddd-dd-dd?"))
	case size == 8 && next == '-' && fits(s, uuid) && !text.IsWord(start+len(uuid)):
		return start + len(uuid)
	}
	return start
}

const (
	clock   = "dd:dd:dd"
	uuid    = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	traceID = "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
)

// clockEnd returns the end of a time of day with its fraction and Z, or 0 if a word goes on.
func clockEnd(text *scan.Text, start int) int {
	const nanoseconds = 9
	end := start + len(clock)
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

// layoutBytes has a bit for each symbol of a layout that a byte fits.
var layoutBytes = func() (fits [256]uint8) {
	for symbol, members := range map[byte]string{'d': "0123456789", 'x': "0123456789abcdefABCDEF", '?': "T ", '-': "-", ':': ":"} {
		for _, c := range []byte(members) {
			fits[c] |= symbolBits[symbol]
		}
	}
	return fits
}()

var symbolBits = [256]uint8{'d': 1, 'x': 2, '?': 4, '-': 8, ':': 16}

func fits(s, layout string) bool {
	if len(s) < len(layout) {
		return false
	}
	for i := range len(layout) {
		if layoutBytes[s[i]]&symbolBits[layout[i]] == 0 {
			return false
		}
	}
	return true
}
