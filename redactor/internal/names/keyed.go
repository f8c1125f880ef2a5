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
	string str text object any array list keyword varchar char optional required invalid redacted withheld hidden masked deleted removed not no cannot must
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

// findHandle reports a value such as jane_doe, which the model reads as an identifier.
func findHandle(in *site.Input, pair *site.Pair) {
	first := in.WordAt(pair.Start)
	if first < 0 || first+1 >= len(in.Words) || int(in.Words[first].Start) != pair.Start || int(in.Words[first+1].End) != pair.End ||
		in.Gap(first+1) != "_" && in.Gap(first+1) != "." {
		return
	}
	given, surname := entryOf(in.Words[first]), entryOf(in.Words[first+1])
	if given.Given() >= commonGivenName-1 && !isOrdinary(given) && !software.Of(in.Words[first].Key) &&
		(surname.Surname() >= 5 || surname.Surname() >= 3 && surname.Person() >= 7) {
		in.Add(byKey, pair.Start, pair.End)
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
