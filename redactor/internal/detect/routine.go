package detect

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Timestamps and UUIDs hold most of the digits in telemetry, and no one's number.
// Stepping over them spares each detector a dozen sites in a log line.

const (
	clockBytes       = len("09:41:07")
	dateBytes        = len("2026-05-17T")
	accessDateBytes  = len("17/May/2026:") // of a web server's log
	traceIDBytes     = 32
	spanIDBytes      = 16
	nanosecondDigits = 9
	longestSize      = 10

	// These have a bit for each digit, the first byte's last.
	clockDigits      = 0b11011011
	dateDigits       = 0b01101101111
	accessDateDigits = 0b011110000011
)

// MayBeRoutine is a quick first test for IsRoutine.
func MayBeRoutine(text string) bool {
	const idLengths = 1<<spanIDBytes | 1<<traceIDBytes | 1<<scan.UUIDBytes
	return len(text) > len("443") && (idLengths>>uint(len(text))&uint64(1) != 0 || scan.IsDigit(text[0]) || text[0] == '-')
}

// IsRoutine reports whether all of text is a UUID, the id of a trace or a span, a timestamp or a plain
// number, under a key that makes nothing of it. No detector would find anything there.
func IsRoutine(key *hint.Key, text string) bool {
	switch {
	case key.Announces():
		return false
	case len(text) == scan.UUIDBytes && scan.IsUUID(text), len(text) == traceIDBytes && scan.IsHex(text), len(text) == spanIDBytes && isSpanID(text):
		return true
	}
	return len(text) >= dateBytes+clockBytes && isTimestamp(text) || isPlainNumber(key, text)
}

var notInSpanID = scan.SetWithout("0123456789abcdef")

// isSpanID asks for more letters than a card or a Belgian IBAN has.
func isSpanID(s string) bool {
	if notInSpanID.Next(s, 0) < len(s) {
		return false
	}
	const letterBits = 0x4040404040404040
	return bits.OnesCount64(scan.Load64(s, 0)&letterBits|scan.Load64(s, 8)&letterBits>>1) > len("cc")
}

// isPlainNumber reports whether s is a decimal fraction, or an integer that only a cue could make someone's.
func isPlainNumber(key *hint.Key, s string) bool {
	const shortestCard, chineseID = 12, 18
	s = strings.TrimPrefix(s, "-")
	point := scan.Digits.Skip(s, 0)
	if point == len(s) {
		return point < shortestCard || key.Has(hint.Counter) && point != chineseID
	}
	return s[point] == '.' && s[point+1:] != "0" && point > 0 && scan.Digits.HasAll(s[point+1:]) && point+1 < len(s)
}

var notInTimestamp = scan.SetWithout("0123456789-:T ")

// isTimestamp reports whether s, which is long enough, is a date and a time as in RFC 3339.
func isTimestamp(s string) bool {
	const size, offsetBytes = dateBytes + clockBytes, len("+02:00")
	if s[4] != '-' || s[7] != '-' || s[10] != 'T' && s[10] != ' ' || s[13] != ':' || s[16] != ':' || notInTimestamp.Next(s[:size], 0) < size {
		return false
	}
	rest := s[size:]
	if rest != "" && rest[0] == '.' {
		rest = rest[scan.Digits.Skip(rest[:min(len(rest), 1+nanosecondDigits)], 1):]
	}
	return rest == "" || rest == "Z" || len(rest) == offsetBytes && scan.OneOf(rest[0], "+-") && rest[3] == ':' && scan.Digits.HasAll(rest[1:3]) && scan.Digits.HasAll(rest[4:])
}

// routineEnd returns the end of the timestamp or UUID at start, or 0 if there is none.
func routineEnd(text *scan.Text, start int) int {
	switch s, digits := text.S[start:], text.DigitsAt(start); {
	case isClock(s, digits):
		return clockEnd(text, start)
	case digits&(1<<dateBytes-1) == dateDigits && len(s) > dateBytes && s[4] == '-' && s[7] == '-' && (s[10] == 'T' || s[10] == ' ') &&
		isClock(s[dateBytes:], digits>>dateBytes):
		return clockEnd(text, start+dateBytes)
	case digits&(1<<accessDateBytes-1) == accessDateDigits && len(s) > accessDateBytes && s[accessDateBytes-1] == ':' && isClock(s[accessDateBytes:], digits>>accessDateBytes):
		if end := start + accessDateBytes + clockBytes; text.Byte(end+len(" +0000")) == ']' && text.DigitsEnd(end+len(" +")) == end+len(" +0000") {
			return end + len(" +0000")
		}
	case scan.StartsUUID(s) && !text.IsWord(start+scan.UUIDBytes):
		return start + scan.UUIDBytes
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
	end := start + clockBytes
	if text.Byte(end) == '.' {
		if fraction := text.DigitsEnd(end + 1); fraction-end <= 1+nanosecondDigits && text.Byte(fraction) != '.' && text.Byte(fraction) != '-' {
			end = fraction
		}
	}
	if text.Byte(end) == ',' && text.DigitsEnd(end+1) == end+len(",000") && text.Byte(end+len(",000")) == ' ' && !scan.IsDigit(text.Byte(end+len(",000 "))) {
		end += len(",000") // Python's and Log4j's
	}
	if text.Byte(end) == 'Z' {
		end++
	}
	if text.IsWord(end) && text.IsWord(end-1) {
		return 0
	}
	return end
}

// followsRequest reports whether before ends where an access log has its status: "GET / HTTP/1.1" 200.
func followsRequest(before string) bool {
	return strings.HasSuffix(before, `" `) &&
		strings.HasSuffix(strings.TrimRight(before[max(0, len(before)-len(`HTTP/1.1" `)):], `0123." `), "HTTP/")
}

// measuresEnd returns the end of the status that starts a run, and of the sizes and times after it.
// A dash, a bracket, a trunk prefix or a card's layout shows that a group is something else.
func (d *Detector) measuresEnd(run *site.Number) int {
	end := d.Words[run.First].End
	for i, next := range d.Words[run.First+1 : run.Last+1] {
		isCard := next.Len() == 4 && run.First+i+3 < run.Last && int(d.Words[run.First+i+4].End-next.Start) == len("4111 1111 1111 1111")
		if isCard || d.S[next.Start-1] != ' ' || d.S[next.Start] == '0' && next.Len() > 1 || next.Len() > longestSize || int(next.End) < run.End && d.S[next.End] != ' ' {
			break
		}
		end = next.End
	}
	return int(end)
}
