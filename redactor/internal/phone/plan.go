package phone

import (
	"math/bits"
	"regexp/syntax"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/nyaruka/phonenumbers"
)

// plan is the numbering plan of one country code, from libphonenumber's metadata.
// The library's own checks take tens of microseconds, so its patterns are
// compiled into an automaton when a number first needs them.
type plan struct {
	code    string // "44"
	trunk   string // what national numbers start with: "0"
	lengths uint32 // a bit for each possible length, without code and trunk
	scripts []*unicode.RangeTable
	regions []*phonenumbers.PhoneMetadata

	once      sync.Once
	automaton *automaton
	formats   []format
}

// format is one usual way to group a plan's numbers.
type format struct {
	groups []struct{ min, max int }
	// trunk says that the trunk prefix is written, and optional that it may be left out.
	trunk, optional bool
}

// The automaton's patterns: the two kinds of valid number, unassigned ones, then each format's leading digits.
const (
	mobileBit = 1 << iota
	otherBit
	unassignedBit
	formatShift = iota
)

// unassigned holds, by country code, numbers that the metadata leaves out: area
// codes that may come into use, and the ranges for fiction that people try first.
// They count when they are grouped as usual.
var unassigned = map[string]string{"1": `[2-9]\d\d[2-9]\d{6}|555\d{7}`, "44": `(?:7700900|1632960|1[1-9][1-8]4960)\d{3}`}

// plansByCode is indexed by country code.
var plansByCode = sync.OnceValue(func() *[1000]*plan {
	collection, err := phonenumbers.MetadataCollection()
	if err != nil {
		panic(err) // the library has already read the same embedded data
	}
	var plans [1000]*plan
	for _, region := range collection.GetMetadata() {
		code := region.GetCountryCode()
		if plans[code] == nil {
			plans[code] = &plan{code: strconv.Itoa(int(code))}
			plans[code].scripts = scripts[plans[code].code]
		}
		p := plans[code]
		if p.regions = append(p.regions, region); region.GetMainCountryForCode() {
			p.regions[0], p.regions[len(p.regions)-1] = region, p.regions[0]
		}
		p.trunk = p.regions[0].GetNationalPrefix()
		for _, length := range region.GetGeneralDesc().GetPossibleLength() {
			p.lengths |= 1 << length
		}
	}
	plans[1].lengths = 1 << 10 // Canada's seven-digit service numbers cannot be dialled with a code
	return &plans
})

func (p *plan) compile() {
	var mobile, other []string
	add := func(list []string, kinds ...*phonenumbers.PhoneNumberDesc) []string {
		for _, kind := range kinds {
			if pattern := kind.GetNationalNumberPattern(); pattern != "" {
				list = append(list, pattern)
			}
		}
		return list
	}
	for _, r := range p.regions {
		mobile = add(mobile, r.GetMobile())
		other = add(other, r.GetFixedLine(), r.GetTollFree(), r.GetPremiumRate(), r.GetSharedCost(),
			r.GetPersonalNumber(), r.GetVoip(), r.GetPager(), r.GetUan(), r.GetVoicemail())
	}
	patterns := []string{strings.Join(mobile, "|"), strings.Join(other, "|"), unassigned[p.code]}
	for _, source := range p.regions[0].GetNumberFormat() {
		leading := ""
		if list := source.GetLeadingDigitsPattern(); len(list) > 0 {
			leading = list[len(list)-1] // the most exact
		}
		patterns = append(patterns, `(?:`+leading+`)\d*`)
		p.formats = append(p.formats, p.newFormat(source))
	}
	p.automaton = newAutomaton(patterns)
}

func (p *plan) newFormat(source *phonenumbers.NumberFormat) format {
	rule, _, _ := strings.Cut(source.GetNationalPrefixFormattingRule(), "$")
	f := format{trunk: p.trunk != "" && strings.Contains(rule, p.trunk), optional: source.GetNationalPrefixOptionalWhenFormatting()}
	groups := []*syntax.Regexp{mustParse(source.GetPattern())}
	if groups[0].Op == syntax.OpConcat {
		groups = groups[0].Sub
	}
	for _, group := range groups { // (\d), (\d{3}) or (\d{3,4})
		size := struct{ min, max int }{1, 1}
		if digits := group.Sub[0]; digits.Op == syntax.OpRepeat {
			size.min, size.max = digits.Min, digits.Max
		}
		f.groups = append(f.groups, size)
	}
	return f
}

// isValid takes a number without code and trunk.
func (p *plan) isValid(digits []byte) bool { return p.lookUp(digits)&(mobileBit|otherBit) != 0 }

// lookUp returns the automaton's bits for a number without code and trunk, or 0 if the plan has no place for it.
func (p *plan) lookUp(digits []byte) uint64 {
	if !p.possible(len(digits)) {
		return 0
	}
	p.once.Do(p.compile)
	if found := p.automaton.match(digits); found&(mobileBit|otherBit|unassignedBit) != 0 {
		return found
	}
	return 0
}

func (p *plan) possible(length int) bool { return p.lengths>>length&1 != 0 }

// trunkIn returns the length of the trunk prefix that digits start with, or 0.
func (p *plan) trunkIn(digits []byte) int {
	if len(digits) > len(p.trunk) && string(digits[:len(p.trunk)]) == p.trunk {
		return len(p.trunk)
	}
	return 0
}

// reading is what a plan makes of a national number.
type reading struct {
	valid   bool
	grouped bool // in the way that is usual there
	clipped bool // valid and grouped as after a country code, with neither code nor trunk prefix
	mobile  bool
	trunk   int // digits of trunk prefix
}

// read takes c for a number as it is dialled within the country.
func (p *plan) read(c *candidate) reading {
	digits := c.digits[:c.count]
	trunk := p.trunkIn(digits)
	found := p.lookUp(digits[trunk:])
	if found == 0 && trunk > 0 && p.trunk != "0" { // Russia's 8 also starts area codes
		trunk, found = 0, p.lookUp(digits)
	}
	r := reading{mobile: found&mobileBit != 0, trunk: trunk}
	for rest := found >> formatShift; rest != 0; rest &= rest - 1 {
		f := &p.formats[bits.TrailingZeros64(rest)]
		cuts, ok := f.cuts(len(digits) - trunk)
		if !ok {
			continue
		}
		if trunk > 0 || !f.trunk || f.optional && r.mobile {
			r.valid = found&(mobileBit|otherBit) != 0
			r.grouped = groupedLike(c.cuts>>trunk&^1, cuts, len(digits)-trunk, trunk > 0 || c.bracketed) && (r.valid || trunk > 0 || !c.onlySpaces())
		} else {
			r.clipped = c.cuts == cuts
		}
		break
	}
	return r
}

// cuts returns a bit for each offset at which a new group starts in a number of that length.
func (f *format) cuts(length int) (cuts uint32, ok bool) {
	spare := length
	for _, group := range f.groups {
		spare -= group.min
	}
	offset := 0
	for _, group := range f.groups {
		cuts |= 1 << offset
		extra := min(spare, group.max-group.min)
		offset, spare = offset+group.min+extra, spare-extra
		if extra < 0 {
			return 0, false
		}
	}
	return cuts &^ 1, spare == 0
}

// groupedLike compares the written groups with the usual ones. Where the area
// code is marked, people also write the rest as one group, or split a long last one.
func groupedLike(written, usual uint32, length int, marked bool) bool {
	if written == 0 || usual == 0 || !marked {
		return written != 0 && written == usual
	}
	upToLastCut := uint32(1)<<bits.Len32(usual) - 1
	return written == usual || written == usual&-usual || written&upToLastCut == usual && length-bits.Len32(usual) >= 4
}

// splitCode returns the plan whose country code starts digits, and the digits
// after the code and any trunk prefix, as in +44 (0)20 7946 0813.
func splitCode(digits []byte) (*plan, []byte) {
	plans, code := plansByCode(), 0
	for i, c := range digits[:min(len(digits), 3)] {
		if code = code*10 + int(c-'0'); code == 0 {
			break
		}
		if p := plans[code]; p != nil {
			rest := digits[i+1:]
			if p.trunk == "0" {
				rest = rest[p.trunkIn(rest):]
			}
			return p, rest
		}
	}
	return nil, nil
}
