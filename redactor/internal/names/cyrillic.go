package names

import (
	"math/bits"
	"strings"
	"unicode"
	"unsafe"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// No model reads Cyrillic. This file finds Russian names by their endings, and
// by what the lexicon knows of their spelling in Latin letters.

var (
	// latinLetters spells а to я as passports do.
	latinLetters = strings.Split("a,b,v,g,d,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya", ",")
	// declensions pairs the ending of a case with that of the nominative.
	declensions = [][2]string{
		{"", ""}, {"a", ""}, {"u", ""}, {"e", ""}, {"om", ""}, {"em", ""}, {"ym", ""}, {"oy", ""},
		{"y", "a"}, {"i", "a"}, {"e", "a"}, {"u", "a"}, {"oy", "a"}, {"ey", "a"},
		{"i", "ya"}, {"e", "ya"}, {"yu", "ya"}, {"ey", "ya"}, {"ya", "y"}, {"yu", "y"}, {"em", "y"},
	}
	patronymicEndings = []string{"ovich", "evich", "ovna", "evna"}
	surnameEndings    = []string{"ov", "ev", "in", "enko"}
)

// likeness is how much a Cyrillic word looks like a part of a name.
type likeness int

const (
	notCapitalised likeness = iota
	capitalised
	initial
	// possibleName needs a neighbour that is an initial or may be a name too.
	possibleName
	// likelyName is a name inside a sentence, where its capital means something.
	likelyName
	certainName
)

// cyrillic holds the memory for spelling a word in Latin letters.
type cyrillic struct {
	spelling, nominative []byte
	scanned              scan.Text
}

func (c *cyrillic) find(in *site.Input) {
	done := 0
	for b := range in.Blocks {
		block := &in.Blocks[b]
		for capitals := block.Upper & block.High & block.First; capitals != 0; capitals &= capitals - 1 {
			const leadOfCapitals = 0xd0
			if pos := b*scan.BlockSize + bits.TrailingZeros64(capitals); in.S[pos] == leadOfCapitals && in.WordAt(pos) >= done {
				done = c.findAt(in, in.WordAt(pos))
			}
		}
	}
}

// findAt reports the name that starts at word first, if one does, and returns the word to go on from.
func (c *cyrillic) findAt(in *site.Input, first int) (end int) {
	const mostWords = 3
	best := c.judge(&in.Text, first)
	if best < initial {
		return first + 1
	}
	isName, previous := best == certainName || best == likelyName && !startsSentence(&in.Text, first), best
	for end = first + 1; end < min(len(in.Words), first+mostWords); end++ {
		if gap := in.Gap(end); gap != " " && gap != "-" && (previous != initial || gap != "." && gap != ". ") {
			break
		}
		next := c.judge(&in.Text, end)
		if next == notCapitalised || next == capitalised && !isName || next == initial && in.Byte(int(in.Words[end].End)) != '.' {
			break
		}
		best, previous = max(best, next), next
		isName = isName || best >= possibleName
	}
	if isName && first > 0 && in.Gap(first) == " " && !startsSentence(&in.Text, first-1) && c.judge(&in.Text, first-1) == capitalised {
		first-- // a given name that the lexicon lacks
	}
	start := int(in.Words[first].Start)
	if isName && !in.KeyAt(start).Has(hint.Identifier) {
		in.Add(bySpelling, start, int(in.Words[end-1].End))
	}
	return end
}

func startsSentence(t *scan.Text, i int) bool {
	return i == 0 || t.Gap(i) != " " && t.Gap(i) != ", "
}

func (c *cyrillic) judge(t *scan.Text, i int) likeness {
	if !t.IsUpper(int(t.Words[i].Start)) || !c.spell(t.Word(i)) {
		return notCapitalised
	}
	if t.Words[i].Len() == len("А") {
		if t.Byte(int(t.Words[i].End)) == '.' {
			return initial
		}
		return notCapitalised
	}
	best, spelling := capitalised, view(c.spelling)
	for _, endings := range declensions {
		if stem, ok := strings.CutSuffix(spelling, endings[0]); ok && len(stem)+len(endings[1]) > 3 {
			c.nominative = append(append(c.nominative[:0], stem...), endings[1]...)
			best = max(best, c.judgeNominative(view(c.nominative), endings[0] == ""))
		}
	}
	return best
}

func (c *cyrillic) judgeNominative(word string, asWritten bool) likeness {
	c.scanned.Reset(word)
	entry := entryOf(c.scanned.Words[0])
	personal := entry.Person() >= personalWord && entry.CapitalGate() == lexicon.Always
	switch isSurname := hasEnding(word, surnameEndings); {
	// A short name, or one in another case, is too often an ordinary word that starts a sentence.
	case personal && asWritten && entry.Given() >= 3 && len(word)+int(entry.Given()) >= 10:
		return certainName
	case hasEnding(word, patronymicEndings), personal && (isSurname || entry.Given() >= 2):
		return likelyName
	case isSurname || entry.Given() >= 4:
		return possibleName
	}
	return capitalised
}

// spell puts word in Latin letters, and reports whether it is Russian with no capital but its first letter.
func (c *cyrillic) spell(word string) bool {
	const longest = 40
	c.spelling = c.spelling[:0]
	for at, r := range word {
		if at == 0 {
			r = unicode.ToLower(r)
		}
		if r == 'ё' {
			r = 'е'
		}
		if r < 'а' || r > 'я' || at > longest {
			return false
		}
		c.spelling = append(c.spelling, latinLetters[r-'а']...)
	}
	return true
}

func hasEnding(word string, endings []string) bool {
	for _, ending := range endings {
		if len(word) > len(ending)+1 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// view returns b as a string that is valid until b changes.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
