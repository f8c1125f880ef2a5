package phone

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nyaruka/phonenumbers"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// DefaultRegions lists the plans tried for a number without a country code.
// Canonical depends on the order. Germany's plan accepts the most, so it is last.
var DefaultRegions = []string{"US", "CA", "GB", "FR", "IN", "KR", "CN", "JP", "BR", "AU", "ES", "IT", "NL", "DE"}

// Plans is the numbering plans tried for a number without a country code. A
// region brings in all that share its code. Plans is safe for concurrent use,
// and nil stands for DefaultRegions.
type Plans struct{ list []*plan }

// NewPlans returns the plans of regions, given as ISO 3166 codes, or of DefaultRegions if there are none.
func NewPlans(regions []string) (*Plans, error) {
	if len(regions) == 0 {
		regions = DefaultRegions
	}
	plans := new(Plans)
	for _, region := range regions {
		name := strings.ToUpper(strings.TrimSpace(region))
		if name == "UK" {
			name = "GB"
		}
		p := plansByCode()[phonenumbers.GetCountryCodeForRegion(name)]
		if p == nil {
			return nil, fmt.Errorf("unknown region %q: use a two-letter country code such as US or GB", region)
		}
		if !slices.Contains(plans.list, p) {
			plans.list = append(plans.list, p)
		}
	}
	return plans, nil
}

var defaultPlans = sync.OnceValue(func() *Plans {
	plans, err := NewPlans(nil)
	if err != nil {
		panic(err)
	}
	return plans
})

func (p *Plans) all() []*plan {
	if p == nil {
		p = defaultPlans()
	}
	return p.list
}

// Canonical returns a phone number in E.164 form, with "x" and the extension if
// it has one. A national number belongs to the first region that groups it
// in that way, or else to the first in which it is valid. Where no
// country can be told, the result is the digits. Stored hashes depend on it.
func (p *Plans) Canonical(value string) string {
	var c candidate
	number, extension := value, ""
	if first := strings.IndexAny(value, "0123456789"); first >= 0 {
		if letter := strings.IndexAny(value[first:], "xXeE"); letter >= 0 {
			number, extension = value[:first+letter], "x"+digitsOf(value[first+letter:])
		}
	}
	number = strings.TrimSuffix(number, ".0")
	for group := range strings.FieldsFuncSeq(number, func(r rune) bool { return r < '0' || r > '9' }) {
		if !c.add(group) {
			return digitsOf(value)
		}
	}
	c.bracketed, c.dashed = strings.Contains(number, ")"), strings.ContainsAny(number, "-.")
	if country, rest := p.place(&c, strings.Contains(number, "+")); country != nil {
		return "+" + country.code + string(rest) + extension
	}
	return string(c.digits[:c.count]) + extension
}

// place returns the country of a number, and its digits after the country code.
func (p *Plans) place(c *candidate, plus bool) (*plan, []byte) {
	digits := c.digits[:c.count]
	if plus {
		return splitCode(digits)
	}
	if country, rest := dialledAbroad(digits); country != nil {
		return country, rest
	}
	for _, grouped := range [...]bool{true, false} {
		for _, country := range p.all() {
			if r := country.read(c); r.grouped || r.valid && !grouped {
				return country, digits[r.trunk:]
			}
		}
	}
	return validWithCode(digits)
}

// dialledAbroad reads a valid number that has 00 or 011 in place of the plus.
func dialledAbroad(digits []byte) (*plan, []byte) {
	const minDigits = 12
	switch {
	case len(digits) < minDigits:
	case string(digits[:2]) == "00":
		return validWithCode(digits[2:])
	case string(digits[:3]) == "011" && len(digits) > minDigits:
		return validWithCode(digits[3:])
	}
	return nil, nil
}

// validWithCode reads a valid number that starts with its country code.
func validWithCode(digits []byte) (*plan, []byte) {
	const minDigits = 10
	if country, rest := splitCode(digits); country != nil && len(digits) >= minDigits && country.isValid(rest) {
		return country, rest
	}
	return nil, nil
}

func digitsOf(s string) string {
	return string(slices.DeleteFunc([]byte(s), func(c byte) bool { return !scan.IsDigit(c) }))
}
