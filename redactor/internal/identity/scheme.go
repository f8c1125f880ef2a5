// Package identity finds identity and account numbers. Each is a row of a table,
// and a row costs nothing on other text: one that needs a cue is tried only
// beside that cue, and one that does not only at words of the right length.
package identity

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/site"
)

// scheme is one kind of number. In its masks d is a digit, a a letter, x either,
// z a digit or an X in either case, and anything else stands for itself.
type scheme struct {
	name, description string
	cue               hint.Cue
	// masks lists the forms of the number, without separators. "x*6-9" is six to nine of x.
	masks string
	// valid checks a value that fits a mask, in capitals. Without it only a close cue counts.
	valid func(value []byte) bool
	// personal numbers also answer to general cues such as "national id".
	personal bool
	// layouts lists, with commas, the ways to write the number that need no cue.
	layouts string
	// certain, if set, replaces valid where there is no cue.
	certain func(value []byte) bool
}

// kind is a scheme made ready for use.
type kind struct {
	scheme
	byLength     [maxLength + 1][]string
	cued, uncued *site.Rule
}

// layout is a way to write a number that needs no cue.
type layout struct {
	mask string
	kind *kind
}

const (
	minLength = 5
	maxLength = 20
	maxGroups = 12
)

var (
	// kinds is indexed by the length of a value.
	kinds [maxLength + 1][]*kind
	// cuesByLength has the cues that those kinds answer to.
	cuesByLength [maxLength + 1]hint.Cues
	// layouts is indexed by the length of a layout's first word, and by the separator after that.
	layouts [maxLength + 1][4][]layout
	// separators gives the second index.
	separators = [256]uint8{' ': 1, '-': 2, '.': 3}
	// allCues is every cue that a scheme answers to.
	allCues hint.Cues
)

func init() {
	allCues = hint.CuesOf(generalCue, accountCue)
	for _, s := range slices.Concat(americas, europe, asiaPacific, worldwide) {
		k := &kind{scheme: s}
		entity, rule := site.NewEntity(s.name, s.description, site.Code), strings.ReplaceAll(strings.ToLower(s.name), "_", "-")
		// Where two kinds claim a value, the one with a check names it.
		score := float32(0.8)
		if s.valid == nil {
			score = 0.7
		}
		k.cued = site.NewRule(entity, rule+"-with-cue", score, maxGroups+4)
		for mask := range strings.FieldsSeq(s.masks) {
			for _, mask := range expand(mask) {
				k.byLength[len(mask)] = append(k.byLength[len(mask)], mask)
			}
		}
		if s.layouts != "" {
			k.uncued = site.NewRule(entity, rule, 0.75, maxGroups)
			for mask := range strings.SplitSeq(s.layouts, ",") {
				addLayout(layout{mask, k})
			}
		}
		allCues.Add(s.cue)
		for length, masks := range k.byLength {
			if len(masks) > 0 {
				kinds[length] = append(kinds[length], k)
				if cuesByLength[length].Add(s.cue); s.personal {
					cuesByLength[length].Add(generalCue)
				}
			}
		}
	}
}

func addLayout(l layout) {
	first := strings.IndexAny(l.mask+" ", " -.")
	for separator := range layouts[first] {
		if first == len(l.mask) || int(separators[l.mask[first]]) == separator {
			layouts[first][separator] = append(layouts[first][separator], l)
		}
	}
}

// expand spells out a mask that ends in a repeat, such as "ad*5-8".
func expand(mask string) (masks []string) {
	head, repeat, ok := strings.Cut(mask, "*")
	if !ok {
		return []string{mask}
	}
	from, to, _ := strings.Cut(repeat, "-")
	for n := number([]byte(from)); n <= number([]byte(to)); n++ {
		masks = append(masks, head+strings.Repeat(head[len(head)-1:], n-1))
	}
	return masks
}

const (
	digit = 1 << iota
	capital
	eitherX
)

var (
	maskClasses = [256]uint8{'d': digit, 'a': capital, 'x': digit | capital, 'z': digit | eitherX}
	classes     = func() (table [256]uint8) {
		for c := range byte(26) {
			table['0'+c%10], table['A'+c] = digit, capital
		}
		table['X'], table['x'] = capital|eitherX, eitherX
		return table
	}()
)

// fits reports whether value, which is as long as mask, follows it. Letters must be capitals.
func fits[S string | []byte](value S, mask string) bool {
	for i := range len(mask) {
		if c, class := value[i], maskClasses[mask[i]]; classes[c]&class == 0 && (class != 0 || c != mask[i]) {
			return false
		}
	}
	return true
}

func (k *kind) accepts(value []byte) bool {
	for _, mask := range k.byLength[len(value)] {
		if fits(value, mask) {
			return k.valid == nil || k.valid(value)
		}
	}
	return false
}

// number returns the value of a few digits.
func number(digits []byte) (n int) {
	for _, c := range digits {
		n = n*10 + int(c-'0')
	}
	return n
}

// appendCapitals appends the letters and digits of text, in capitals.
func appendCapitals(value []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c-'a' < 26 {
			c -= 'a' - 'A'
		}
		if classes[c] != 0 || c > 'z' {
			value = append(value, c)
		}
	}
	return value
}

func isDay(month, day int) bool { return 1 <= month && month <= 12 && 1 <= day && day <= 31 }

// isMonthDay reports whether digits start with MMDD.
func isMonthDay(digits []byte) bool { return isDay(number(digits[:2]), number(digits[2:4])) }
