// Package operator turns a found value into what replaces it.
package operator

import (
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scrim/scrim/redactor/internal/phone"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Normalise returns the form of value that is hashed, numbered and compared
// with allowed values. Stored hashes depend on it.
func Normalise(spelling site.Spelling, value string, phones *phone.Plans) string {
	switch spelling {
	case site.Caseless:
		return norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(value), " ")))
	case site.Code:
		return strings.Map(func(r rune) rune {
			if isAlnum(r) {
				return unicode.ToUpper(r)
			}
			return -1
		}, value)
	case site.Phone:
		return phones.Canonical(value)
	case site.IP:
		if address, err := netip.ParseAddr(value); err == nil {
			return address.Unmap().String()
		}
	case site.Exact:
	}
	return value
}

func isAlnum(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Mask replaces each character of value with mask, but for its first keepFirst
// and last keepLast letters or digits. A value too short to hide anything is masked whole.
func Mask(value, mask string, keepFirst, keepLast int) string {
	count := 0
	for _, r := range value {
		if isAlnum(r) {
			count++
		}
	}
	if count <= keepFirst+keepLast {
		keepFirst, keepLast = 0, 0
	}
	masked := make([]byte, 0, len(value)*len(mask))
	seen := 0
	for _, r := range value {
		if isAlnum(r) {
			if seen++; seen <= keepFirst || seen > count-keepLast {
				masked = utf8.AppendRune(masked, r)
				continue
			}
		}
		masked = append(masked, mask...)
	}
	return string(masked)
}
