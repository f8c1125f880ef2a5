// Package placeholder recognises what an earlier pass left in a text.
package placeholder

import (
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/media"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Withheld stands for a value that was not screened.
const Withheld = "<WITHHELD>"

// Placeholder is a well-formed placeholder in a text.
type Placeholder struct {
	Start, End int
	Entity     string
	Number     int // 3 for <PERSON_3>, else 0
}

// Names is the entity names that placeholders may have. Other text in angle
// brackets is screened, so that no marker can carry a value through.
type Names map[string]bool

var brackets = scan.SetOf("<>")

// Next returns the first placeholder at or after pos.
func (names Names) Next(s string, pos int) (found Placeholder, ok bool) {
	for pos = brackets.Next(s, pos); pos < len(s); {
		start := pos
		if pos = brackets.Next(s, pos+1); pos < len(s) && s[start] == '<' && s[pos] == '>' && s[start+1]-'A' < 26 {
			if found, ok = names.parse(s[start+1 : pos]); ok {
				found.Start, found.End = start, pos+1
				return found, true
			}
		}
	}
	return Placeholder{}, false
}

const (
	maxNumberDigits = 6 // fewer than any phone or identity number has
	// HashDigits is the length of a hash or a series suffix.
	HashDigits = 16
	// TokenMark follows the entity in an encrypted token, and holds the format's version.
	TokenMark  = "_v1."
	minPayload = 54
)

func (names Names) parse(inside string) (Placeholder, bool) {
	if names[inside] || inside == Withheld[1:len(Withheld)-1] {
		return Placeholder{Entity: inside}, true
	}
	if rest, ok := strings.CutPrefix(inside, "MEDIA "); ok {
		mediaType, size, _ := strings.Cut(rest, " ")
		size, ok = strings.CutSuffix(size, " bytes")
		return Placeholder{Entity: "MEDIA"}, ok && media.IsType(mediaType) && len(size) < 10 && size != "" && scan.Digits.HasAll(size)
	}
	if entity, rest, ok := strings.Cut(inside, TokenMark); ok {
		keyID, payload, _ := strings.Cut(rest, ".")
		return Placeholder{Entity: entity}, names[entity] && IsKeyID(keyID) && len(payload) >= minPayload && base64URL.HasAll(payload)
	}
	cut := strings.LastIndexByte(inside, '_')
	if cut < 0 || !names[inside[:cut]] && inside[:cut] != Withheld[1:len(Withheld)-1] {
		return Placeholder{}, false
	}
	entity, suffix := inside[:cut], inside[cut+1:]
	if suffix != "" && scan.Digits.HasAll(suffix) {
		number, _ := strconv.Atoi(suffix)
		return Placeholder{Entity: entity, Number: number}, len(suffix) <= maxNumberDigits
	}
	return Placeholder{Entity: entity}, len(suffix) == HashDigits && hex.HasAll(suffix)
}

// IsKeyID reports whether id may name an encryption key.
func IsKeyID(id string) bool { return id != "" && len(id) <= 32 && base64URL.HasAll(id) }

var (
	hex       = scan.SetOf("0123456789abcdef")
	base64URL = scan.SetOf("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")
)
