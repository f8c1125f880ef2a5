package phone

import (
	"fmt"
	"math/bits"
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
type Plans struct {
	list []*plan

	once sync.Once
	// groupings has, by a number's length and its first two cuts, a bit for each plan that may group it so.
	groupings [maxDigits + 4][cutPlaces][cutPlaces]grouping
	// trunks has a bit for each plan whose trunk prefix starts with a digit.
	trunks [10]uint16
}

// grouping tells apart how a number has to start.
type grouping struct {
	plain, bracketed, withTrunk uint16
}

const (
	planBits  = 16 // later plans share a bit with earlier ones
	cutPlaces = 16
)

// firstCuts leaves out the places where a trunk prefix may or may not stand apart.
func firstCuts(cuts uint32) (first, second int) {
	cuts &^= 0b111
	return bits.TrailingZeros32(cuts) % cutPlaces, bits.TrailingZeros32(cuts&(cuts-1)) % cutPlaces
}

// likely returns the bits of the plans that are worth reading c with.
func (p *Plans) likely(c *candidate) uint16 {
	if p == nil {
		p = defaultPlans()
	}
	p.once.Do(p.indexGroupings)
	first, second := firstCuts(c.cuts)
	g := &p.groupings[c.count][first][second]
	plans := g.plain | g.withTrunk&p.trunks[c.digits[0]-'0']
	if c.bracketed {
		plans |= g.bracketed
	}
	return plans
}

// indexGroupings allows for all that groupedLike does.
func (p *Plans) indexGroupings() {
	for i, country := range p.list {
		country.once.Do(country.compile)
		bit := uint16(1) << (i % planBits)
		if country.trunk != "" {
			p.trunks[country.trunk[0]-'0'] |= bit
		}
		for length := range len(p.groupings) - len(country.trunk) {
			for _, f := range country.formats {
				if usual, ok := f.cuts(length); ok && country.possible(length) {
					p.allow(bit, length, len(country.trunk), usual)
				}
			}
		}
	}
}

// allow notes the ways to write a number of that length, whose usual cuts are those.
func (p *Plans) allow(bit uint16, length, trunk int, usual uint32) {
	at := func(count int, cuts uint32) *grouping {
		first, second := firstCuts(cuts)
		return &p.groupings[count][first][second]
	}
	marked := func(cuts uint32) {
		at(length, cuts).bracketed |= bit
		at(length+trunk, cuts<<trunk).withTrunk |= bit
		at(length+trunk, (cuts|1)<<trunk).withTrunk |= bit
	}
	at(length, usual).plain |= bit
	marked(usual)
	marked(usual & -usual)
	for later := uint32(1) << bits.Len32(usual); later < 1<<length && length-bits.Len32(usual) >= 4; later <<= 1 {
		for last := later; last < 1<<length; last <<= 1 {
			marked(usual | later | last)
		}
	}
}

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
	var valid *plan
	var rest []byte
	for _, country := range p.all() {
		r := country.read(c)
		if r.grouped || r.valid && c.groups == 1 {
			return country, digits[r.trunk:]
		}
		if r.valid && valid == nil {
			valid, rest = country, digits[r.trunk:]
		}
	}
	if valid != nil {
		return valid, rest
	}
	return validWithCode(digits)
}

// dialledAbroad reads a valid number that has 00 or 011 in place of the plus.
func dialledAbroad(digits []byte) (*plan, []byte) {
	if !hasExitCode(digits) {
		return nil, nil
	}
	return validWithCode(digits[2+digits[1]-'0':])
}

func hasExitCode(digits []byte) bool {
	const minDigits = 12
	return len(digits) >= minDigits && startsExitCode(digits) && (digits[1] == '0' || len(digits) > minDigits)
}

func startsExitCode(digits []byte) bool {
	return digits[0] == '0' && (digits[1] == '0' && digits[2] != '0' || digits[1] == '1' && digits[2] == '1')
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
