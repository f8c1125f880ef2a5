// Package secret finds credentials: by a vendor's format, by their structure,
// or by the key or the words that announce them.
package secret

import (
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Entity is SECRET.
var Entity = site.NewEntity("SECRET", "API keys, tokens, passwords, private keys, cookies and URL signatures", site.Exact)

const (
	digits    = "0123456789"
	capitals  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	minuscule = "abcdefghijklmnopqrstuvwxyz"
	letters   = capitals + minuscule
	blanks    = " \t\r\n\x00"
	quotes    = "\"'`"
)

// The alphabets that tokens are written in.
var (
	decimal   = alphabet(digits)
	hex       = alphabet(digits + "abcdefABCDEF")
	hexDashed = alphabet(digits + "abcdefABCDEF-")
	upper     = alphabet(digits + capitals)
	upperDash = alphabet(digits + capitals + "-")
	base62    = alphabet(digits + letters)
	snake     = alphabet(digits + letters + "_")
	urlSafe   = alphabet(digits + letters + "_-")
	padded    = alphabet(digits + letters + "_-=")
	dotted    = alphabet(digits + letters + "_-=.")
	base64    = alphabet(digits + letters + "+/=")
	// opaque is what RFC 6750 allows in a bearer token.
	opaque = alphabet(digits + letters + "_-=.+/~")
)

func alphabet(members string) *scan.Set { return scan.NewSet(members, false) }

// window is how much of a value is read to judge it. Only a value that is
// taken is read further, so that the work stays linear.
const window = 256

// skip returns the offset of the first byte at or after pos that is outside set.
func skip(set *scan.Set, s string, pos int) int {
	for pos < len(s) && set.Has(s[pos]) {
		pos++
	}
	return pos
}

// skipBack returns where the run of bytes in set that ends at pos starts, at most limit bytes back.
func skipBack(set *scan.Set, s string, pos, limit int) int {
	for stop := max(0, pos-limit); pos > stop && set.Has(s[pos-1]); {
		pos--
	}
	return pos
}

// near returns the text up to one window past pos.
func near(in *site.Input, pos int) string {
	end := min(len(in.S), pos+window)
	for stop := end + utf8.UTFMax; end < stop && !utf8.RuneStart(in.Byte(end)); {
		end++
	}
	return in.S[:end]
}

func only(set *scan.Set, s string) bool { return skip(set, s, 0) == len(s) }

func hasAny(set *scan.Set, s string) bool {
	for i := range len(s) {
		if set.Has(s[i]) {
			return true
		}
	}
	return false
}

func oneOf(c byte, members string) bool {
	for i := range len(members) {
		if members[i] == c {
			return true
		}
	}
	return false
}

// claimed reports whether one of the latest secrets covers pos, which spares
// reading a long one again from each site inside it.
func claimed(in *site.Input, pos int) bool {
	const latest = 4
	for _, match := range in.Matches[max(0, len(in.Matches)-latest):] {
		if match.Rule.Entity == Entity && match.Start <= pos && pos < match.End {
			return true
		}
	}
	return false
}
