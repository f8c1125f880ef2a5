package checksum_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/checksum"
)

// Each checksum must accept its samples, and none of them with one digit changed.
func TestValidAndCorrupted(t *testing.T) {
	for name, c := range map[string]struct {
		valid   func([]byte) bool
		samples string
	}{
		"Luhn":     {checksum.Luhn, "79927398713 4929362668414299 378282246310005"},
		"IBAN":     {checksum.IBAN, "DE89370400440532013000 GB10NWBK60161362072336 FR1420041010050500013M02606"},
		"Key97":    {func(v []byte) bool { return checksum.Key97(0, v) }, "295109912611193 85073003328"},
		"Mod11":    {func(v []byte) bool { return checksum.Mod11(v, 10, 9, 8, 7, 6, 5, 4, 3, 2) }, "9434765919"},
		"Mod11x2":  {checksum.Mod11x2, "11010519491231002X 0000000218250097"},
		"Mod11x10": {checksum.Mod11x10, "794623 36574261809"},
		"Verhoeff": {checksum.Verhoeff, "2363 234123412346"},
		"Base58Check": {
			func(v []byte) bool { return checksum.Base58Check(string(v)) },
			"1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2 3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy",
		},
		"Bech32": {
			checksum.Bech32,
			"bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4 bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0",
		},
	} {
		for sample := range strings.FieldsSeq(c.samples) {
			assert.True(t, c.valid([]byte(sample)), "%s %s", name, sample)
			for i, original := range []byte(sample) {
				for digit := byte('0'); digit <= '9' && original <= '9'; digit++ {
					corrupted := []byte(sample)
					corrupted[i] = digit
					assert.Equal(t, digit == original, c.valid(corrupted), "%s %s", name, corrupted)
				}
			}
		}
	}
}
