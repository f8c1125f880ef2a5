package names

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file tells the names of firms, products and towns from those of people, under a key.

// describesThing reports whether words have one that no one is called and none that many
// are, as "Sunrise Dental Clinic" has. Clinics have phones too, so these are left to the model.
func describesThing(in *site.Input, first, end int) (found bool) {
	// A coined word may be a rare name, unless a plural follows: Contoso Industries.
	isFirm := isThingWord(in.Words[end-1]) && in.Lower[in.Words[end-1].End-1] == 's' && in.Gap(end-1) == " " && end-first <= 2
	for _, word := range in.Words[first:end] {
		if entry := entryOf(word); entry.Given() >= commonGivenName-1 || entry.Person() >= 9 || !isFirm && !isOrdinary(entry) {
			return false
		}
		found = found || isThingWord(word)
	}
	return found
}

func isThingWord(word scan.Word) bool {
	const english = 1
	entry := entryOf(word)
	return word.Len() > 3 && entry.Given() == 0 && entry.Surname() <= 1 && entry.Person() <= 2 &&
		entry.Frequency() >= 3 && entry.Language() == english && isOrdinary(entry)
}

// isThingsName reports whether the name from word first to end opens a short value that names a thing.
func isThingsName(in *site.Input, key hint.Key, first, end int) bool {
	const longest = 48
	start := int(in.Words[first].Start)
	pairs := in.PairsFrom(start)
	if len(pairs) == 0 || pairs[0].Start != start || !pairs[0].Closed || pairs[0].End-start > longest {
		return false
	}
	isAll := end-first == 2 && int(in.Words[end-1].End) == pairs[0].End
	switch {
	case key.Has(hint.Thing): // but a sole trader goes by a common name
		return !isAll || !isListedName(in, first, end) || entryOf(in.Words[end-1]).Surname() < commonSurname
	case key.Has(hint.Place):
		return end-first == 1 && isTown(in, first)
	}
	return isAll && !key.Has(hint.Person) && isThingWord(in.Words[end-1]) // Caesar Salad
}

// isTown reports whether word i often names a place, and is no possessive.
func isTown(in *site.Input, i int) bool {
	end := int(in.Words[i].End)
	return entryOf(in.Words[i]).Entity() >= 3 && !strings.HasPrefix(in.S[end:], "'s") && !strings.HasPrefix(in.S[end:], "’s")
}
