package identity

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// everydayWords are cues only in capitals or as a key: sin(x), /dl/, hh:mm:ss.
var everydayWords = site.NewWords("sin nas dl ss fin pan aba rut")

// AtPair finds the numbers in a value whose key is a cue.
func AtPair(in *site.Input, pair *site.Pair) {
	cues := pair.Key.Cues
	if cues.Has(partyKey) && !pair.Key.Has(hint.Counter) {
		cues.Add(bankCue)
	}
	if cues.Overlaps(allCues) && !cues.Has(numeral.MeasureKey) && pair.Start < len(in.S) {
		word := in.WordAt(pair.Start)
		if word < 0 || int(in.Words[word].Start) < pair.Start {
			word++
		}
		end := min(pair.End, pair.Start+2*numeral.CueDistance)
		if later := in.PairsFrom(pair.Start + 1); !pair.Closed && len(later) > 0 {
			end = min(end, later[0].Start) // another key takes over
		}
		for first := word; word < len(in.Words) && int(in.Words[word].Start) < end; word++ {
			tie := numeral.Loose
			if word <= first+1 { // a state or a country may come first
				tie = numeral.Tight
			}
			if v, ok := read(in, word, cues); ok && v.kind.settlesFor(tie, v) {
				in.Add(v.kind.cued, v.start, v.end)
				word, first = v.last, v.last
			}
		}
	}
}

// AtMention finds the numbers that a cue in the text speaks of.
func AtMention(in *site.Input, mention *hint.Mention) {
	if !mention.Cues.Overlaps(allCues) || !in.IsUpper(mention.End-1) && in.Byte(mention.End) != '#' && everydayWords.Has(in, in.WordAt(mention.End-1)) {
		return
	}
	if mention.Cues.Has(accountCue) {
		if !isBankAccount(in, mention) {
			return
		}
		mention = &hint.Mention{Start: mention.Start, End: mention.End, Cues: hint.CuesOf(bankCue)}
	}
	findBefore(in, mention)
	// The window moves on with each match, so that a list is read to its end.
	const mostMisses = 3
	from, later, misses := mention.End, in.MentionsFrom(mention.End), 0
	for word := in.WordAt(from-1) + 1; word < len(in.Words) && int(in.Words[word].Start) <= from+numeral.CueDistance && misses < mostMisses; word++ {
		for ; len(later) > 0 && later[0].Start <= int(in.Words[word].Start); later = later[1:] {
			// Another cue takes over, which also keeps the work linear.
			if later[0].Cues == mention.Cues || (from > mention.End || misses > 0) && later[0].Cues.Overlaps(allCues) {
				return
			}
		}
		v, ok := read(in, word, mention.Cues)
		if !ok {
			if scan.IsDigit(in.S[v.start]) && in.S[v.start-1] == ' ' {
				misses++ // the cue is not about a number so far down a row
			}
			continue
		}
		if key := in.KeyAt(v.start); key.Cues.Has(numeral.MeasureKey) || key.Has(hint.Counter) && !key.Cues.Overlaps(allCues) && in.Byte(v.start-1) == '=' {
			continue
		}
		if v.kind.settlesFor(numeral.TieBefore(in, from, word), v) {
			in.Add(v.kind.cued, v.start, v.end)
			from, word, misses = v.end, v.last, 0
		} else {
			misses++
		}
	}
}

// isBankAccount reports whether a bare "account" is a bank's: a # follows it, or the rest of a transfer's details are near.
func isBankAccount(in *site.Input, mention *hint.Mention) bool {
	if strings.HasPrefix(strings.TrimPrefix(in.S[mention.End:], " "), "#") {
		return true
	}
	if !in.HasDigit(mention.End, mention.End+len(" is 1")) {
		return false
	}
	_, before := in.CueBefore(transferCue, mention.Start, numeral.CueDistance)
	_, after := in.CueAfter(transferCue, mention.End, numeral.CueDistance)
	return before || after
}

// findBefore reads "536407102 is my SSN" and "536407102 (SSN)".
func findBefore(in *site.Input, mention *hint.Mention) {
	cue, after := in.WordAt(mention.Start), -1
	if earlier := in.Mentions.List[:len(in.Mentions.List)-len(in.MentionsFrom(mention.Start))]; len(earlier) > 0 && earlier[len(earlier)-1].Cues.Overlaps(allCues) {
		after = earlier[len(earlier)-1].Start // no value has a cue in it
	}
	for last := cue - 1; last >= max(0, cue-1-numeral.MostBetween); last-- {
		if !hasDigit(in.Word(last)) {
			continue
		}
		if !numeral.TiedAfter(in, last, mention.Start, mention.End) {
			return
		}
		first := last
		for first > max(0, last-maxGroups+1) && joins(in.Gap(first)) && in.Words[first-1].Start > int32(after) {
			first--
		}
		for word := first; word <= last; word++ {
			if v, ok := readUpTo(in, word, last, last, mention.Cues); ok {
				in.Add(v.kind.cued, v.start, v.end)
				return
			}
		}
	}
}

// value is a number of some kind in the text.
type value struct {
	kind       *kind
	start, end int
	last       int // its last word
	lettered   bool
}

// settlesFor reports whether tie is enough. A number without a check or letters could be anything.
func (k *kind) settlesFor(tie numeral.Tie, v value) bool {
	return tie == numeral.Tight || tie == numeral.Loose && (k.valid != nil || v.lettered && v.end-v.start >= 8)
}

// read returns the longest value at word that is of a kind which answers to cues.
func read(in *site.Input, word int, cues hint.Cues) (v value, ok bool) {
	return readUpTo(in, word, word, min(word+maxGroups, len(in.Words))-1, cues)
}

// readUpTo is read for a value whose last word is from earliest to latest.
func readUpTo(in *site.Input, word, earliest, latest int, cues hint.Cues) (v value, ok bool) {
	const maxLetters = 5 // in a group without digits
	const maxSingles = 3 // groups of one character, unless all are, as in a transcript of speech: 1-23-4-567-8
	v.start = int(in.Words[word].Start)
	if !numeral.HasDigits(in, v.start, minLength-1) {
		return v, false
	}
	if !hasDigit(in.Word(word)) && (word+1 == len(in.Words) || in.Words[word].Len() > maxLetters || !hasDigit(in.Word(word+1))) ||
		scan.OneOf(in.Byte(v.start-1), "-./") && scan.IsDigit(in.Byte(v.start-2)) {
		return v, false
	}
	var lengths, digits [maxGroups]int
	text, groups, singles := in.Scratch[:0], 0, 0
	for next := word; next <= latest; next++ {
		group := in.Word(next)
		if len(group) == 1 {
			singles++
		}
		if singles > maxSingles && singles <= groups || len(group) > maxLetters && !hasDigit(group) {
			break
		}
		if len(text)+len(group) > maxLength || next > word && !joins(in.Gap(next)) || group[0] > 'z' {
			break
		}
		if next > word && !hasDigit(group) && numeral.BreaksLine(in.Gap(next)) {
			break // letters there start a line of their own
		}
		text = appendCapitals(text, group)
		lengths[groups], digits[groups] = len(text), digits[max(0, groups-1)]+countDigits(text[len(text)-len(group):])
		if groups++; next > word && digits[groups-1] == digits[groups-2] && !in.IsUpper(int(in.Words[next].Start)) && len(group) > 1 &&
			in.Gap(next) == " " && digits[groups-1] > 0 {
			break // after digits, a word in lower case is the value's last at most
		}
	}
	for ; word+groups > earliest && lengths[groups-1] >= minLength && digits[groups-1] >= minLength-1; groups-- {
		if !cues.Overlaps(cuesByLength[lengths[groups-1]]) {
			continue
		}
		v.last = word + groups - 1
		v.end = int(in.Words[v.last].End)
		if scan.OneOf(in.Byte(v.end), "-./") && scan.IsDigit(in.Byte(v.end+1)) && !numeral.HasZeroFraction(in, v.end) ||
			groups == 2 && numeral.HasZeroFraction(in, v.end-2) {
			continue
		}
		candidate := text[:lengths[groups-1]]
		v.kind = kindOf(candidate, cues)
		if v.kind != nil && (v.kind.valid != nil || isPlain(in, word, v.last) && groups < len(candidate)) && !numeral.IsQuantity(in, word, v.last) {
			v.lettered = digits[groups-1] < len(candidate)
			return v, true
		}
	}
	return v, false
}

// kindOf prefers a kind that the cue names to one that a general cue allows.
func kindOf(text []byte, cues hint.Cues) *kind {
	var general *kind
	for _, k := range kinds[len(text)] {
		named := cues.Has(k.cue)
		if !named && (!k.personal || general != nil || !cues.Has(generalCue)) || !k.accepts(text) {
			continue
		}
		if named && (k.cue != generalCue || general == nil) {
			return k
		}
		if general == nil {
			general = k
		}
	}
	return general
}

// isPlain reports whether some words can be one value when no check confirms it:
// they are no date or constant, and take in no word of the sentence and no number beside them.
func isPlain(in *site.Input, first, last int) bool {
	if strings.HasPrefix(in.Word(first), "0x") {
		return false
	}
	for word := first; word <= last; word++ {
		if text := in.Word(word); !hasDigit(text) && (len(text) > 1 || text == "a" || text == "s" || word > first) &&
			in.Byte(int(in.Words[word].End)) != '-' && (word == first || in.Gap(word) != "-") {
			return false
		}
		if word > first && (in.Gap(word) == " " && in.Words[word-1].Len() > 6 || in.Gap(word)[0] != '-' && numeral.BreaksLine(in.Gap(word))) {
			return false
		}
	}
	if last-first < 2 {
		return last == first || in.Gap(last) != "."
	}
	a, b, c := in.Word(first), in.Word(first+1), in.Word(first+2)
	return len(b) > 2 || (!isYear(a) || len(c) > 2) && (len(a) > 2 || !isYear(c))
}

func isYear(word string) bool { return len(word) == 4 && (word[:2] == "19" || word[:2] == "20") }

var joiners = scan.SetOf(" -./+\n")

func joins(gap string) bool {
	if len(gap) == 1 {
		return joiners.Has(gap[0])
	}
	return gap == " - " || gap == "  " || numeral.BreaksLine(gap)
}

func hasDigit(word string) bool {
	for i := range min(len(word), maxLength) {
		if scan.IsDigit(word[i]) {
			return true
		}
	}
	return false
}

func countDigits(text []byte) (count int) {
	for _, c := range text {
		if scan.IsDigit(c) {
			count++
		}
	}
	return count
}
