package names

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// maxValueWords is the most words, or Chinese or Korean characters, in a name under a key.
const maxValueWords = 10

// notNames are what stands in a name's field when no name does: blanks, types, labels and complaints.
var notNames = scan.NewWordSet(`null nil none undefined unknown anonymous empty blank missing unset default true false tbd todo
	string str text object keyword varchar char optional required invalid redacted withheld hidden masked deleted removed not no cannot must
	is are was the your enter please name firstname lastname surname fullname value field test example sample placeholder
	user guest customer admin administrator root system bot assistant support team service account xxx inc llc ltd gmbh corp`)

// findUnderKey reports the value of a key such as "surname", if it has the form of a name.
func findUnderKey(in *site.Input, pair *site.Pair) {
	first := in.WordAt(pair.Start)
	if first < 0 || int(in.Words[first].Start) < pair.Start {
		first++
	}
	if first == len(in.Words) || int(in.Words[first].Start) >= pair.End {
		return
	}
	start := int(in.Words[first].Start)
	if strings.Trim(in.S[pair.Start:start], " \t\r\n*\"'") != "" {
		return // a placeholder, a template or a structure
	}
	var end int
	if pair.Closed {
		end = closedName(in, first, pair.End)
	} else {
		end = openName(in, first)
	}
	// One word under "surname" is a name, whatever else it means.
	if end > first && (end == first+1 && !pair.Key.Has(hint.Name) || !describesThing(in, first, end)) {
		in.Add(byKey, start, int(in.Words[end-1].End))
	}
}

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

// isListedName reports whether words first to end are a common given name, alone or with a common surname.
func isListedName(in *site.Input, first, end int) bool {
	given, last := in.Words[first], in.Words[end-1]
	return end-first <= 2 && feature.ShapeOf(&in.Text, first) == feature.Title && in.IsUpper(int(last.Start)) &&
		entryOf(given).Given() >= commonGivenName-1 && !software.Of(given.Key) && (end-first == 1 || entryOf(last).Surname() >= 5)
}

// findUnderRole reports a name made of ordinary words, which the model misses, under a key such as "patient".
func findUnderRole(in *site.Input, pair *site.Pair) {
	const longest = 24
	first := in.WordAt(pair.Start)
	if !pair.Closed || pair.End-pair.Start > longest || first < 0 || int(in.Words[first].Start) != pair.Start {
		return
	}
	if end := closedName(in, first, pair.End); end > first && int(in.Words[end-1].End) == pair.End && isListedName(in, first, end) {
		in.Add(byKey, pair.Start, pair.End)
	}
}

// isThingsName reports whether a name at start opens a short value under a key such as "brand".
func isThingsName(in *site.Input, start int) bool {
	const longest = 48
	pairs := in.PairsFrom(start)
	return len(pairs) > 0 && pairs[0].Start == start && pairs[0].Closed && pairs[0].End-start <= longest && pairs[0].Key.Has(hint.Thing|hint.Place)
}

// isTown reports whether word i often names a place, and is no possessive.
func isTown(in *site.Input, i int) bool {
	end := int(in.Words[i].End)
	return entryOf(in.Words[i]).Entity() >= 3 && !strings.HasPrefix(in.S[end:], "'s") && !strings.HasPrefix(in.S[end:], "’s")
}

// findBeforeAddresses reports the name in "Bright, Will" <wb@example.com>, which the model misses if its words are ordinary.
func findBeforeAddresses(in *site.Input) {
	for _, match := range in.Matches {
		if in.Byte(match.Start-1) != '<' || in.Byte(match.End) != '>' || !strings.Contains(in.S[match.Start:match.End], "@") {
			continue
		}
		last := in.WordAt(match.Start) - 1
		if last < 1 || in.Gap(last+1) != " <" && in.Gap(last+1) != `" <` || in.Gap(last) != " " && in.Gap(last) != ", " {
			continue
		}
		given, surname := in.Words[last-1], in.Words[last]
		start, end := int(given.Start), int(surname.End)
		if in.Gap(last) == ", " {
			given, surname = surname, given
		}
		before := strings.TrimRight(in.S[max(0, start-len(": ")):start], " ")
		opens := start == 0 || before != "" && scan.OneOf(before[len(before)-1], ":,;\"\n")
		if opens && entryOf(given).Given() >= commonGivenName-1 && entryOf(surname).Surname() >= 5 {
			in.Add(byKey, start, end)
		}
	}
}

// closedName returns the end of the words from first on, which stop at limit or
// at a remark in brackets, or first if they are no name.
func closedName(in *site.Input, first, limit int) (end int) {
	ordinary := 0
	for end = first; end < len(in.Words) && int(in.Words[end].Start) < limit; end++ {
		if end > first {
			if gap := strings.Trim(in.Gap(end), " -'’.,_·・&"); strings.HasPrefix(gap, "@") || gap == "/" && in.Words[end].Len() == 1 {
				return first // an email address, or N/A
			} else if in.Gap(end) == "/" && !areCapitalized(in, first, end) {
				return first // a repository: owner/name
			} else if gap != "" {
				break
			}
		}
		shape := feature.ShapeOf(&in.Text, end)
		if end-first == maxValueWords || !shape.IsLetters() || notNames.Of(in.Words[end].Key) {
			return first
		}
		if shape == feature.Lower && entryOf(in.Words[end]).LowerGate() == lexicon.Never {
			ordinary++
		}
	}
	if ordinary > 1 {
		return first // a sentence
	}
	return end
}

func areCapitalized(in *site.Input, a, b int) bool {
	return feature.ShapeOf(&in.Text, a) != feature.Lower && feature.ShapeOf(&in.Text, b) != feature.Lower
}

// openName is closedName for a value without quotes. That may run into a sentence
// or be a variable, so it takes only words that the lexicon does not rule out.
func openName(in *site.Input, first int) (end int) {
	if feature.ShapeOf(&in.Text, first) == feature.Wide {
		return openWideName(in, first)
	}
	capital := in.IsUpper(int(in.Words[first].Start))
	for end = first; end < min(len(in.Words), first+maxValueWords/2) && (end == first || feature.Joins(&in.Text, end)); end++ {
		word, shape := in.Words[end], feature.ShapeOf(&in.Text, end)
		after := in.Byte(int(word.End))
		if !shape.IsLetters() || notNames.Of(word.Key) || in.IsUpper(int(word.Start)) != capital || strings.IndexByte("_([=:@", after) >= 0 ||
			after == '.' && word.Len() > 1 && in.IsWord(int(word.End)+1) {
			break
		}
		if entry := entryOf(word); !capital && entry.LowerGate() != lexicon.Always && (entry != 0 || in.Byte(int(in.Words[first].Start)-1) == ' ') {
			break
		}
	}
	return end
}

// openWideName takes two to four characters that punctuation ends. The model reads longer runs.
func openWideName(in *site.Input, first int) (end int) {
	for end = first + 1; end < len(in.Words) && end-first <= 4 && in.Gap(end) == "" && in.IsWide(int(in.Words[end].Start)); {
		end++
	}
	if size := end - first; size < 2 || size > 4 || entryOf(in.Words[first]).Surname() < 2 {
		return first
	}
	return end
}
