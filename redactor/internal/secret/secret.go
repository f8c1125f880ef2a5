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
	decimal   = scan.Digits
	hex       = scan.SetOf(digits + "abcdefABCDEF")
	hexDashed = scan.SetOf(digits + "abcdefABCDEF-")
	upper     = scan.SetOf(digits + capitals)
	upperDash = scan.SetOf(digits + capitals + "-")
	base62    = scan.SetOf(digits + letters)
	snake     = scan.SetOf(digits + letters + "_")
	urlSafe   = scan.SetOf(digits + letters + "_-")
	padded    = scan.SetOf(digits + letters + "_-=")
	dotted    = scan.SetOf(digits + letters + "_-=.")
	base64    = scan.SetOf(digits + letters + "+/=")
	// opaque is what RFC 6750 allows in a bearer token.
	opaque = scan.SetOf(digits + letters + "_-=.+/~")
)

// window is how much of a value is read to judge it. Only a value that is
// taken is read further, so that the work stays linear.
const window = 256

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
