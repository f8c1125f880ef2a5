package names

import (
	"slices"
	"strings"
	"unicode"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file weighs what the model cannot see, or saw too seldom to learn. It
// runs only on the names that the model proposes.

var (
	// namedThings follow a name with a capital when it is that of a place, a firm or a prize.
	namedThings = scan.NewWordSet(`award awards prize trophy cup medal motor motors company inc ltd llc corp corporation gmbh
		airlines associates institute museum library foundation road avenue boulevard square bridge dam island islands
		stadium arena airport station hotel resort county`)
	// eponyms are the things that go by the name of who found them.
	eponyms = scan.NewWordSet(`algorithm theorem lemma conjecture equation equations inequality constant transform distribution
		paradox principle criterion coefficient polynomial polynomials matrix approximation radiation notation cipher
		sieve encoding syndrome disease`)
	// characterKinds are the words by which Unicode's names for characters are known.
	characterKinds = scan.NewWordSet("letter character ligature syllable sign vowel digit accent")
	// labelStarts are the given names that forms and settings use as words.
	labelStarts = scan.NewWordSet("max bill grant mark")
	greetings   = scan.NewWordSet("hi hello hey thanks")
	// fillers stand for any value in examples of code.
	fillers = scan.NewWordSet("foo baz qux quux foobar lorem ipsum")
)

// Each of these multiplies the odds that words are a name.
const (
	unlikely     = 0.4
	veryUnlikely = 0.05
)

// weigh returns the probability that words first to end are a name, given the model's.
func weigh(t *scan.Text, first, end int, p float32) float32 {
	shape := feature.ShapeOf(t, first)
	if shape == feature.Wide {
		return p
	}
	if shape == feature.Upper && inCharacterName(t, first) {
		return 0
	}
	if startsLabel(t, first, end) || strings.HasPrefix(t.S[t.Words[first].Start:], "X-") { // or a header's name
		return 0
	}
	factor := float32(1)
	if namesThing(t, first, end) {
		factor = veryUnlikely
	}
	switch {
	case end-first == 1:
		entry := entryOf(t.Words[first])
		if shape == feature.Upper && (entry.Given() < commonGivenName || entry.Capitals() < properNoun) {
			p *= p * p * p // one word in capitals is mostly a constant or an acronym
			if first > 0 && t.Gap(first) == " " && feature.ShapeOf(t, first-1) == feature.Upper && entry.Capitals() < properNoun {
				factor *= veryUnlikely
			}
		}
		factor *= loneFactor(t, first, shape, entry)
	case end-first == 2 && t.Gap(first+1) == "-" && isHyphenatedTerm(t, first):
		if factor *= unlikely * unlikely; followsThe(t, first) {
			return 0
		}
	case shape == feature.Lower && areOrdinary(t.Words[first:end]):
		factor *= unlikely * unlikely
	}
	return scaleOdds(min(p, 0.999), factor)
}

func scaleOdds(p, factor float32) float32 {
	if factor == 1 {
		return p
	}
	return p * factor / (p*factor + 1 - p)
}

func areOrdinary(words []scan.Word) bool {
	return !slices.ContainsFunc(words, func(word scan.Word) bool { return !isOrdinary(entryOf(word)) })
}

// inCharacterName reports whether word i is in a name such as LATIN SMALL LETTER S WITH CARON.
func inCharacterName(t *scan.Text, i int) bool {
	const farthest = 6
	for kind := i - 1; kind >= max(0, i-farthest) && t.Gap(kind+1) == " " && t.IsUpper(int(t.Words[kind].Start)); kind-- {
		switch t.Word(kind) {
		case "FROM", "TO", "FOR", "BY", "OF":
			return false
		case "COMBINING":
			return kind == i-1
		}
		if characterKinds.Of(t.Words[kind].Key) {
			return kind > 0 && t.Gap(kind) == " " && isScriptOrCase(t, kind-1)
		}
	}
	return false
}

// isScriptOrCase reports whether word i could be the THAI or the SMALL before LETTER.
func isScriptOrCase(t *scan.Text, i int) bool {
	word := t.Word(i)
	return word == "SMALL" || word == "CAPITAL" || feature.ShapeOf(t, i) == feature.Upper && entryOf(t.Words[i]).Capitals() >= properNoun-1
}

// namesThing reports whether what follows words first to end makes them the name of a thing.
func namesThing(t *scan.Text, first, end int) bool {
	next := end
	if next+1 < len(t.Words) && t.Word(next) == "s" && (t.Gap(next) == "'" || t.Gap(next) == "’") {
		// "Dijkstra's algorithm" is one, but "Maria's algorithm" is Maria's.
		if next++; end-first > 1 || entryOf(t.Words[first]).Given() >= commonGivenName-1 {
			return false
		}
	}
	if next == len(t.Words) || t.Gap(next) != " " {
		return false
	}
	word := t.Words[next]
	return eponyms.Of(word.Key) || next == end && namedThings.Of(word.Key) && t.IsUpper(int(word.Start))
}

// startsLabel reports whether words first to end are, or start, a label such as "Max Tokens:" or "Bill To:".
func startsLabel(t *scan.Text, first, end int) bool {
	if end-first > 2 || !labelStarts.Of(t.Words[first].Key) || first+1 == len(t.Words) || t.Gap(first+1) != " " {
		return false
	}
	second := t.Words[first+1]
	entry := entryOf(second)
	if stem, isPlural := strings.CutSuffix(t.Word(first+1), "ies"); isPlural && entry == 0 {
		_, entry, _ = lookUp(stem + "y")
	}
	return t.Byte(int(second.End)) == ':' && t.IsUpper(int(second.Start)) && entry.Person() <= 4 && entry.Surname() <= 3 && isOrdinary(entry)
}

// isHyphenatedTerm tells "Rabin-Karp" and "Max-Age" from "Anne-Marie", by the words i and i+1.
func isHyphenatedTerm(t *scan.Text, i int) bool {
	left, right := entryOf(t.Words[i]), entryOf(t.Words[i+1])
	return right.Given() < 3 && (left.Given() < 3 || right.Frequency() >= commonWord && right.Surname() < 3)
}

// isAccentedName reports whether words first to end are all proper nouns, with a letter beyond Latin-1.
// The model learnt such letters mostly from Polish and Czech prose without names, and so doubts them too much.
func isAccentedName(t *scan.Text, first, end int) bool {
	if !strings.ContainsFunc(t.S[t.Words[first].Start:t.Words[end-1].End], func(r rune) bool { return r > unicode.MaxLatin1 && r != '’' }) {
		return false
	}
	for i := first; i < end; i++ {
		if entry := entryOf(t.Words[i]); feature.ShapeOf(t, i) != feature.Title || entry != 0 && entry.Capitals() < properNoun {
			return false
		}
	}
	return true
}

func loneFactor(t *scan.Text, i int, shape feature.Shape, entry lexicon.Entry) float32 {
	word := t.Words[i]
	switch {
	case fillers.Of(word.Key), shape == feature.Pascal && (t.IsUpper(int(word.End)-1) || entry == 0 && t.Byte(int(word.End)) == ':' && t.IsWord(int(word.End)+1)):
		return 0
	case word.Key == assistant && greetings.At(t, i-1), i > 0 && t.Words[i-1].Key == latitude:
		return 0
	case t.Byte(int(word.Start)-1) == '#' || t.Byte(int(word.Start)-1) == '@':
		return 1 // a tag runs a name's words together
	case shape == feature.Pascal && entry.Given()+entry.Surname() < 2 && t.Lower[word.Start] != 'm', // but McAdoo
		word.Len() == 1,
		inCode(t, word):
		return veryUnlikely
	case shape == feature.Lower && isOrdinary(entry), followsThe(t, i):
		return unlikely
	}
	return 1
}

func followsThe(t *scan.Text, i int) bool { return i > 0 && t.Words[i-1].Key == the && t.Gap(i) == " " }

// The Claude whom a user greets is the model. Lon after Lat is a coordinate.
var the, assistant, latitude = scan.KeyOf("the"), scan.KeyOf("claude"), scan.KeyOf("lat")

// inCode reports whether an operator touches the word, as in "loader.Reloc", "Try::Tiny" and "walker = head".
func inCode(t *scan.Text, word scan.Word) bool {
	before, after := t.S[:word.Start], t.S[word.End:]
	if strings.HasSuffix(before, ".") && t.IsWord(len(before)-2) {
		// A sentence that lacks its space goes on with a space and a word, or a possessive.
		return len(after) < 2 || !scan.IsLetter(after[1])
	}
	return strings.HasSuffix(before, "::") || strings.HasSuffix(before, "<-") || strings.HasPrefix(after, "::") ||
		strings.HasSuffix(before, "->") && t.IsWord(len(before)-3) ||
		strings.HasSuffix(before, " *") && !strings.HasPrefix(after, "*") ||
		strings.HasPrefix(after, "()") ||
		strings.HasPrefix(after, " = ") && !t.IsUpper(int(word.Start))
}

// isSurnameFirst reports whether the lone word before first, and the words first to end, read as "Perez, Maria J."
func isSurnameFirst(t *scan.Text, first, end int) bool {
	if t.Gap(first) != ", " || end-first > 2 || end-first == 2 && t.Words[first+1].Len() > 1 {
		return false
	}
	surname, given := entryOf(t.Words[first-1]), entryOf(t.Words[first])
	return surname.Surname() > surname.Given()+1 && given.Given() > given.Surname()
}
