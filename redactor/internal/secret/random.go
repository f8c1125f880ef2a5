package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// followers has, for each letter, the letters that often follow it in words
// and identifiers. About half of all pairs are in it.
var followers = func() (table [26]uint32) {
	for i, list := range strings.Fields(`bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdeilmorsuy abcdefgilmnpqrstvwxy
		aefilortuy aeghilnorsu aeimortu abcdefglmnoprstvxz aeosu aeinsu adefilopstuvy abeilmopsuy acdefgiklnopstuvy
		abcdfgiklmnoprstuvwxy aehiloprstu u acdefgiklmnoprstuvy acehiklopstuwy acehiloprstuwy abcdefgilmnprst aeio
		aehinors aceipt elmnopst aeio`) {
		for _, c := range []byte(list) {
			table[i] |= 1 << (c - 'a')
		}
	}
	return table
}()

func follows(a, b byte) bool { return followers[a|0x20-'a']>>(b|0x20-'a')&1 != 0 }

func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 }

// sample is how many characters are enough to tell.
const sample = 96

// looksRandom tells generated text from words, identifiers, dates and versions,
// by the share of neighbouring characters that those seldom put together.
// Entropy cannot: a long identifier has as much as a short key.
func looksRandom(s string) bool {
	s = s[:min(len(s), sample)]
	if len(s) >= 16 && hexDashed.HasAll(s) && !numeric.HasAll(s) {
		return !isFiller(s)
	}
	odd, pairs := oddPairs(s)
	return odd >= 8 && 3*odd >= pairs
}

// mayBeRandom is a lower bar, for a value without separators whose key makes it a likely secret.
func mayBeRandom(s string) bool { return base62.HasAll(s) && isUneven(s) }

// mayBeBase64 is mayBeRandom for a value that may have slashes.
func mayBeBase64(s string) bool { return slashed.HasAll(s) && isUneven(s) }

func isUneven(s string) bool {
	odd, pairs := oddPairs(s[:min(len(s), sample)])
	return odd >= 6 && 4*odd >= pairs
}

// oddPairs counts, in halves, the neighbours that are odd and those that could have been.
func oddPairs(s string) (odd, pairs int) {
	for i := 1; i < len(s); i++ {
		kind := pairKinds[min(s[i-1], 127)][min(s[i], 127)]
		if kind&capitalised != 0 && i > 1 && isUpper(s[i-2]) {
			kind = counted | halfOdd
		}
		odd, pairs = odd+int(kind&(halfOdd|whollyOdd)), pairs+int(kind&counted)>>1
	}
	return odd, pairs
}

const (
	halfOdd = 1 << iota // camel case does this too, only less often
	whollyOdd
	counted
	capitalised // half odd after another capital
)

var pairKinds = func() (table [128][128]uint8) {
	for a := range byte(128) {
		for b := range byte(128) {
			switch kind := &table[a][b]; {
			case !scan.IsAlnum(a) || !scan.IsAlnum(b) || a == b || scan.IsDigit(a) && scan.IsDigit(b):
			case isLower(a) && isUpper(b):
				*kind = counted | halfOdd
			case scan.IsDigit(a) || scan.IsDigit(b) || !follows(a, b):
				*kind = counted | whollyOdd
			default:
				*kind = counted
			}
			if isUpper(a) && isLower(b) {
				table[a][b] |= capitalised
			}
		}
	}
	return table
}()

var (
	slashed = scan.SetOf(digits + letters + "/")
	numeric = scan.SetOf(digits + "-.:/ ")
	fillers = scan.SetOf("xX*#.-_ ?0")
)

// isFiller reports whether s only takes up the room of a secret: xxxx, ****, 0000.
func isFiller(s string) bool { return fillers.HasAll(s) }

func hasDigit(s string) bool { return decimal.HasAny(s) }
