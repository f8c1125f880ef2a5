package phone

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/nyaruka/phonenumbers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Users' stored hashes depend on these results.
func TestCanonical(t *testing.T) {
	for want, values := range map[string][]string{
		"+14155550132":     {"+1 415-555-0132", "(415) 555-0132", "4155550132", "1.415.555.0132", "001-415-555-0132"},
		"+14155550132x204": {"415-555-0132x204", "+1 415 555 0132 ext. 204"},
		"+442079460813":    {"+44 (0)20 7946 0813", "020 7946 0813", "02079460813", "0044 20 7946 0813", "442079460813"},
		"+33612345678":     {"06 12 34 56 78", "0612345678"},
		"+493012345678":    {"030 12345678", "+49 30 12345678"},
		"+821012345678":    {"010-1234-5678", "01012345678"},
		"+819012345678":    {"090-1234-5678"},
		"+919876543210":    {"98765 43210"},
		"+5511912345678":   {"(11) 91234-5678"},
		"4515986":          {"451 5986"},
		"":                 {"", "none"},
	} {
		for _, value := range values {
			assert.Equal(t, want, (*Plans)(nil).Canonical(value), value)
		}
	}
}

func TestNewPlans(t *testing.T) {
	plans, err := NewPlans([]string{"nl", "UK"})
	require.NoError(t, err)
	assert.Equal(t, "+31612345678", plans.Canonical("0612345678"))
	assert.Equal(t, "+442079460813", plans.Canonical("020 7946 0813"))

	_, err = NewPlans([]string{"US", "Narnia"})
	assert.ErrorContains(t, err, `"Narnia"`)
}

// The library is the oracle for the automata, on numbers near each region's examples.
func TestPlansAgreeWithLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, country := range plansByCode() {
		if country == nil || len(country.regions) > 1 { // the library also picks among regions by leading digits
			continue
		}
		region := country.regions[0]
		for _, example := range []string{region.GetMobile().GetExampleNumber(), region.GetFixedLine().GetExampleNumber()} {
			for digits := []byte(example); len(digits) > 0 && digits[0] != '0' && random.IntN(12) > 0; {
				national, err := strconv.ParseUint(string(digits), 10, 64)
				require.NoError(t, err)
				want := phonenumbers.IsValidNumber(&phonenumbers.PhoneNumber{CountryCode: region.CountryCode, NationalNumber: &national})
				assert.Equal(t, want, country.isValid(digits), "+%s %s", country.code, digits)
				digits[random.IntN(len(digits))] = byte('0' + random.IntN(10))
			}
		}
	}
}

func BenchmarkCompileDefaultPlans(b *testing.B) {
	for b.Loop() {
		for _, country := range defaultPlans().list {
			(&plan{trunk: country.trunk, regions: country.regions}).compile()
		}
	}
}
