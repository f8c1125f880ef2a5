package names

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// No model reads Cyrillic. This file finds Russian names by a table of their forms and of common words.
// A word that the table lacks is judged by its capital and its ending.

// likeness is how much a Cyrillic word looks like a part of a name. training/russian.py gives those from noName to anyCase.
type likeness uint8

const (
	unknown likeness = iota
	noName
	// possibleName needs a neighbour that is an initial or may be a name too.
	possibleName
	// likelyName is a name inside a sentence, where its capital means something.
	likelyName
	certainName
	// anyCase is a name even in lower case.
	anyCase
	initial
	// ruledOut is a word of another script, in capitals, or in lower case and not anyCase.
	ruledOut
)

var (
	surnameEndings = strings.Fields("ов ев ёв ин ова ева ёва ина енко ович евич овна евна")
	// beforePlaces are "in", "at" and "from".
	beforePlaces = scan.NewWordSet("в во на из")
)

// startsCyrillic reports whether c is the first byte of one of the letters а to я, or of a capital.
func startsCyrillic(c byte) bool { return c&^1 == 0xd0 }

func findRussian(in *site.Input) {
	done := 0
	for b := range in.Blocks {
		block := &in.Blocks[b]
		for starts := block.High & block.First &^ block.Wide; starts != 0; starts &= starts - 1 {
			if pos := b*scan.BlockSize + bits.TrailingZeros64(starts); startsCyrillic(in.S[pos]) && in.WordAt(pos) >= done {
				done = findRussianAt(in, in.WordAt(pos))
			}
		}
	}
}

// findRussianAt reports the name that starts at word first, if one does, and returns the word to go on from.
func findRussianAt(in *site.Input, first int) (end int) {
	const mostWords = 3
	t := &in.Text
	previous := judge(t, first)
	if previous < possibleName || previous == ruledOut {
		return first + 1
	}
	isName := previous == certainName || previous == anyCase || previous == likelyName && !startsSentence(t, first)
	for end = first + 1; end < min(len(t.Words), first+mostWords); end++ {
		if gap := t.Gap(end); gap != " " && gap != "-" && (previous != initial || gap != "." && gap != ". ") {
			break
		}
		next := judge(t, end)
		if next == ruledOut && previous == anyCase && isLowerSurname(t, end) {
			next = possibleName
		}
		if next == ruledOut || next < possibleName && !isName {
			break
		}
		isName, previous = isName || next != initial || previous != initial, next
	}
	if !isName {
		return end
	}
	if start := int(t.Words[first].Start); !in.KeyAt(start).Has(hint.Identifier) {
		in.Add(bySpelling, start, int(t.Words[end-1].End))
	}
	return end
}

func startsSentence(t *scan.Text, i int) bool {
	return i == 0 || t.Gap(i) != " " && t.Gap(i) != ", "
}

func judge(t *scan.Text, i int) likeness {
	word := t.Words[i]
	start, end := int(word.Start), int(word.End)
	if !startsCyrillic(t.S[start]) {
		return ruledOut
	}
	known := likeness(russian.Get(word.Key))
	switch {
	case !t.IsUpper(start) && known != anyCase, t.HasUpper(start+1, end):
		return ruledOut
	case word.Len() == len("А"):
		if t.Byte(end) == '.' {
			return initial
		}
		return ruledOut
	case known != unknown:
		return known
	case word.Len() > len("Ааа") && !startsSentence(t, i) && !beforePlaces.At(t, i-1) && isRussian(t.Word(i)):
		return likelyName
	case hasEnding(t.Word(i), surnameEndings):
		return possibleName
	}
	return unknown
}

func isRussian(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return (r < 'А' || r > 'я') && r != 'ё' && r != 'Ё' })
}

// isLowerSurname reports whether word i is a name's second part, in text that does without capitals.
func isLowerSurname(t *scan.Text, i int) bool {
	return !t.IsUpper(int(t.Words[i-1].Start)) && startsCyrillic(t.S[t.Words[i].Start]) &&
		likeness(russian.Get(t.Words[i].Key)) == certainName
}

func hasEnding(word string, endings []string) bool {
	const shortestStem = len("ааа")
	for _, ending := range endings {
		if len(word) >= len(ending)+shortestStem && word[len(word)-1] == ending[len(ending)-1] && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
