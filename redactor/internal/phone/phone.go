// Package phone finds phone numbers. Between them the numbering plans accept
// nearly any ten digits, so a number also needs a plus sign, its country's usual
// grouping, a cue, or its country's script beside it.
package phone

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// reach covers the groups, an extension and a cue after them.
const reach = maxDigits + 4

var (
	entity = site.NewEntity("PHONE_NUMBER", "A phone number in international or national form, with its extension", site.Phone)

	international = site.NewRule(entity, "phone-international", 0.9, reach)
	national      = site.NewRule(entity, "phone-national", 0.7, reach)
	withCue       = site.NewRule(entity, "phone-with-cue", 0.65, reach)
	byScript      = site.NewRule(entity, "phone-beside-script", 0.6, reach)

	joiners = scan.SetOf(" -.)")
)

// AtNumber finds the phone numbers in a run of digit groups.
func AtNumber(in *site.Input, plans *Plans, number *site.Number) {
	if !number.Isolated || number.Digits >= minDigits {
		findInRun(in, plans, number)
	}
}

func findInRun(in *site.Input, plans *Plans, number *site.Number) {
	first, last, digits := number.First, number.Last, number.Digits
	if digits < minDigits && !numeral.HasDigits(in, number.Start, minDigits) {
		return
	}
	if !number.Isolated && joiners.Has(in.Byte(number.End)) && last+1 < len(in.Words) && int(in.Words[last+1].Start) <= number.End+2 && hasExtension(in, last+1) {
		last++
		digits += in.Words[last].Len()
	}
	if !number.Isolated && digits < maxDigits-2 && !number.Wrapped && isWrapped(in, plans, first, last) || digits < minDigits {
		return
	}
	// The hour and the seconds of a time belong to no number beside them.
	if in.Byte(number.End) == ':' && scan.IsDigit(in.Byte(number.End+1)) && in.Words[last].Len() <= 2 {
		digits -= in.Words[last].Len()
		last--
	}
	if in.Byte(number.Start-1) == ':' && scan.IsDigit(in.Byte(number.Start-2)) && in.Words[first].Len() <= 2 {
		for first++; first <= last && !canPart(in, first); {
			first++
		}
	}
	if last > first && in.Byte(int(in.Words[last].Start)-1) == '(' {
		last-- // a remark: (24 hours)
	}
	if first > last {
		return
	}
	// Most numbers in telemetry leave here: ids, timestamps and dates.
	if _, plus := plusBefore(in, number.Start); !plus && !hasCues(in) &&
		(digits < minUncued || first == last && in.Any.High == 0 && !isParty(in, first)) {
		return
	}
	if in.Wants(entity) {
		(&finder{in: in, plans: plans, last: last}).find(first)
	}
}

// AtCode finds a number that is one word with its extension: 4155550132x204.
func AtCode(in *site.Input, plans *Plans, word int) {
	if start := int(in.Words[word].Start); in.DigitsEnd(start)-start >= minDigits && hasExtension(in, word) {
		(&finder{in: in, plans: plans, last: word}).find(word)
	}
}

func hasExtension(in *site.Input, word int) bool {
	start := int(in.Words[word].Start)
	if !scan.IsDigit(in.S[start]) {
		return false
	}
	end := in.DigitsEnd(start)
	return end-start > 1 && in.Byte(end)|0x20 == 'x' && extensionEnd(in, end) == int(in.Words[word].End)
}

// canPart reports whether one value may end and another begin before word.
func canPart(in *site.Input, word int) bool {
	gap := in.Gap(word)
	return gap[0] == ' ' || gap[0] != ')' && gap[len(gap)-1] == ' ' || gap[len(gap)-1] == '\n' || gap == "/" && in.Words[word-1].Len() >= 4
}

// finder looks for numbers in one run of groups.
type finder struct {
	in    *site.Input
	plans *Plans
	last  int // the run's last word
	from  int // the first word that no match has taken
	// context is what the key and the words around the run say.
	context evidence
}

func (f *finder) find(first int) {
	in := f.in
	f.from = first
	var c candidate
	if plus, ok := plusBefore(in, int(in.Words[first].Start)); ok && f.international(&c, first) {
		c.start = plus
		f.report(international, &c)
	}
	if f.last > f.from && in.Gap(f.last) == " " && in.Words[f.last].Len() < 3 && numeral.IsQuantity(in, f.last, f.last) {
		f.last-- // "4 people"
	}
	f.context = evidenceFor(in, first, f.last)
	for word := f.from; word <= f.last; word = max(word+1, f.from) {
		switch {
		case word > f.from && !canPart(in, word):
		case word == f.from && f.context > none && f.cued(&c, word, f.last):
			f.report(withCue, &c)
		case f.national(&c, word):
			f.report(national, &c)
		case word == f.from && f.context > none && f.cuedPart(&c, word):
			f.report(withCue, &c)
		case f.context == none && in.Any.High != 0 && f.byScript(&c, word):
			f.report(byScript, &c)
		}
	}
}

func (f *finder) report(rule *site.Rule, c *candidate) {
	in, start := f.in, c.start
	if in.Byte(start-1) == '(' && strings.IndexByte(in.S[start:c.end], ')') >= 0 && strings.IndexByte(in.S[start:c.end], '(') < 0 {
		start--
	}
	if in.Byte(start-1) == '+' && !scan.IsDigit(in.Byte(start-2)) {
		start--
	}
	in.Add(rule, start, extensionEnd(in, c.end))
	f.from = c.last + 1
}

func (f *finder) canEnd(word int) bool { return word == f.last || canPart(f.in, word+1) }

// international reads a known country code and a possible length. Where more
// digits follow, it takes the longest valid number, or else as many as may belong.
func (f *finder) international(best *candidate, first int) (found bool) {
	const minWithCode = 8
	in := f.in
	if start := int(in.Words[first].Start); in.Words[first].Len() == 4 && in.Byte(start-5) == ':' && scan.IsDigit(in.Byte(start-3)) {
		return false // a time zone: 21:00:57 +1100 2010
	}
	var c candidate
	for word := first; word <= f.last && c.extend(in, word); word++ {
		if c.count < minWithCode || !f.canEnd(word) && !numeral.HasZeroFraction(in, c.end) {
			continue
		}
		country, rest := splitCode(c.digits[:c.count])
		if country == nil || string(rest[:2]) == "00" {
			return false
		}
		if found && !country.isValid(rest) {
			_, shorter := splitCode(best.digits[:best.count])
			if country.isValid(shorter) || !country.possible(len(rest)) && (c.count > maxDigits || in.Words[word].Len() < 3) {
				continue
			}
		} else if !country.possible(len(rest)) && !hasMobileToken(country, rest) {
			continue
		}
		if c.groups == 2 && in.Gap(word) == " -" {
			continue // lines added and removed
		}
		if c.groups == 2 && c.dots == 1 && (in.Word(first) != country.code || len(rest) < minUncued || !country.isValid(rest)) {
			continue // a latitude, and not the registrars' +1.4155550132
		}
		*best, found = c, true
	}
	return found && !numeral.IsQuantity(in, best.first, best.last)
}

// hasMobileToken allows for the 1 that Mexican mobile numbers used to have, and WhatsApp's still do.
func hasMobileToken(country *plan, rest []byte) bool {
	return country.code == "52" && len(rest) == 11 && rest[0] == '1'
}

// cued reads the groups from first to last as the number that the context speaks of.
func (f *finder) cued(c *candidate, first, last int) bool {
	in := f.in
	*c = candidate{}
	if last > first && numeral.HasZeroFraction(in, int(in.Words[last-1].End)) {
		last--
	}
	for word := first; word <= last; word++ {
		if !c.extend(in, word) {
			return false
		}
	}
	if c.count < minDigits || c.count > maxDigits || c.isOtherNotation() || c.count > 10 && isUnixTime(c) || numeral.IsQuantity(in, first, last) {
		return false
	}
	if f.context == announced {
		return in.Byte(c.end) != '-' || !numeral.InIdentifier(in, c.start, c.end)
	}
	if c.count < minUncued || c.isRound() || c.dots > 0 && (!c.dashed || c.dots > 2) && c.hasOddSeparators() || numeral.InIdentifier(in, c.start, c.end) || isUnixTime(c) {
		return false
	}
	country, _ := f.plans.place(c, false)
	return country != nil || c.groups > 2 && c.layout != 0x324 && c.layout&0xfff != 0x333
}

// cuedPart reads the first of several announced numbers in a run.
func (f *finder) cuedPart(c *candidate, first int) bool {
	for last := first; last < min(f.last, first+maxGroups); last++ {
		// Spaces part numbers only where they do not also part groups.
		if canPart(f.in, last+1) && f.cued(c, first, last) && (c.groups == 1 || !c.onlySpaces()) {
			return true
		}
	}
	return false
}

// isUnixTime reports whether c reads as seconds or milliseconds since 1970, between 2014 and 2033.
func isUnixTime(c *candidate) bool {
	return c.groups == 1 && c.digits[0] == '1' && c.digits[1] >= '4' && (c.count == 10 || c.count == 13)
}

// byScript reads bare digits that are valid in the country whose script is beside them.
func (f *finder) byScript(c *candidate, word int) bool {
	in := f.in
	if *c = (candidate{}); !c.extend(in, word) || c.count < minUncued || !f.canEnd(word) {
		return false
	}
	for _, country := range f.plans.all() {
		if country.scripts == nil {
			continue
		}
		if r := country.read(c); r.valid && (r.mobile || r.trunk > 0) && besideScript(in, c, country) {
			return !isOtherNumber(in, c) && !in.KeyAt(c.start).Has(hint.Counter)
		}
	}
	return false
}
