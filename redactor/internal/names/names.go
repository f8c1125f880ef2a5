// Package names finds people's names with two small embedded models, one for
// Latin script and one for Chinese and Korean. docs/model-card.md describes them.
package names

import (
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Person is the entity that this package finds.
var Person = site.NewEntity("PERSON", "A person's name, or a part of one", site.Caseless)

// DefaultThreshold is the probability from which a name is reported.
const DefaultThreshold = 0.5

// reach covers a name of four words and the two words that the model reads after it.
const reach = 6

var (
	byModel    = site.NewRule(Person, "name-model", 0.5, reach)
	byKey      = site.NewRule(Person, "name-under-key", 0.9, maxValueWords)
	byTicket   = site.NewRule(Person, "name-on-ticket", 0.9, reach)
	bySpelling = site.NewRule(Person, "name-in-cyrillic", 0.7, reach)

	// Rules lists the ways in which a name is found.
	Rules = []*site.Rule{byModel, byKey, byTicket, bySpelling}
)

// Tagger finds names. The zero value is ready, and serves one goroutine.
type Tagger struct {
	latin *feature.Latin
	cjk   *feature.CJK

	votes votes
	batch feature.Batch
	odds  [feature.BatchSize]network.Odds
}

// Find adds a match for each name in the text whose probability is threshold or more.
func (t *Tagger) Find(in *site.Input, threshold float64) {
	if len(in.Words) == 0 || !in.Wants(Person) || in.Key.Has(hint.Identifier) {
		return
	}
	if t.latin == nil {
		t.latin, t.cjk = feature.NewLatin(&words, filter), feature.NewCJK(&words, &phrases, sieve, feature.DefaultSeed)
	}
	for i := range in.Pairs {
		switch pair := &in.Pairs[i]; {
		case pair.Key.Has(hint.Identifier):
		case pair.Key.Has(hint.Person):
			findUnderKey(in, pair)
		case pair.Key.Has(hint.Name):
			if findHandle(in, pair); pair.Key.Has(hint.Personal | hint.Roster) {
				findUnderRole(in, pair)
			}
		}
	}
	findBeforeAddresses(in)
	if t.latin.Start(&in.Text) {
		t.tagLatin(in, float32(threshold))
	}
	if in.AnyCues.Has(ticketTitle) {
		findOnTickets(in)
	}
	if in.Any.High != 0 && float32(threshold) <= bySpelling.Score {
		findRussian(in)
	}
	if in.Any.Wide != 0 && t.cjk.Start(&in.Text) {
		t.tag(in, t.cjk, cjkNetwork, float32(threshold))
	}
}

func (t *Tagger) tagLatin(in *site.Input, threshold float32) {
	earlier := len(in.Matches)
	t.votes.count = 0
	if t.tag(in, t.latin, latinNetwork, threshold); t.votes.count > 1 {
		t.votes.review(in, earlier, threshold)
	}
}

func (t *Tagger) tag(in *site.Input, extractor feature.Extractor, model *network.Network, threshold float32) {
	for extractor.Read(&t.batch) {
		candidates, odds := t.batch.Candidates[:t.batch.Len], t.odds[:t.batch.Len]
		model.Score(t.batch.Features[:len(odds)], odds)
		if in.Any.High != 0 && model == latinNetwork {
			favourAccentedNames(&in.Text, candidates, odds)
		}
		t.batch.Close(odds)
		network.Normalize(odds)
		for i := range odds {
			if word := in.Words[candidates[i].Word]; in.IsUpper(int(word.Start)) {
				t.votes.add(word.Key, odds[i].Person() >= threshold*lenience)
			}
		}
		report(in, candidates, odds, threshold)
	}
}

func favourAccentedNames(t *scan.Text, candidates []feature.Candidate, odds []network.Odds) {
	const lead = 12
	for i, end := len(candidates)-1, len(candidates); i >= 0; i-- {
		if first := int(candidates[i].Word); candidates[i].StartsRun {
			if end-i > 1 && isAccentedName(t, first, first+end-i) {
				odds[i][network.BeginPerson] *= lead
			}
			end = i
		}
	}
}

const (
	// lenience scales the threshold for the other words of a name once one has reached it, twice for
	// those after it, since half a name is a leak. It also does for a value under a key like "author".
	lenience = 0.5
	// newName is the share of a word's probability at which it starts a name of its own.
	newName = 0.9
)

// report adds the names among candidates.
func report(in *site.Input, candidates []feature.Candidate, odds []network.Odds, threshold float32) {
	for i := 0; i < len(odds); {
		first, best := int(candidates[i].Word), odds[i].Person()
		if i++; best < threshold*lenience {
			continue
		}
		end, start := first+1, int(in.Words[first].Start)
		for ; i < len(odds) && !candidates[i].StartsRun && goesOn(&odds[i], threshold) && !in.IsNextKey(end, start); i++ {
			best, end = max(best, odds[i].Person()), end+1
		}
		if in.Lower[start+1] == '\'' && in.S[start] == 'N' && end-first > 1 && in.Byte(int(in.Words[end-1].End)) == '\'' { // T-SQL's N'Raman'
			first++
		}
		best = weigh(&in.Text, first, end, min(best, 1))
		key := in.KeyAt(int(in.Words[first].Start))
		if key.Has(hint.Identifier) || end-first == 1 && key.Has(hint.BareName) && isHandle(in, first) ||
			key.Has(hint.Thing|hint.Place|hint.BareName) && isThingsName(in, key, first, end) {
			continue
		}
		if best >= threshold || key.Has(hint.Name) && end-first > 1 && best > 0 {
			add(in, first, end, best)
		}
	}
}

// goesOn reports whether a word belongs to the name before it.
func goesOn(o *network.Odds, threshold float32) bool {
	return o[network.InsidePerson] >= threshold*lenience*lenience || o.Person() >= threshold*lenience && o[network.BeginPerson] < newName
}

// add reports words first to end as a name, or as the rest of the one before.
func add(in *site.Input, first, end int, score float32) {
	if end-first > 1 && titles.Of(in.Words[first].Key) {
		first++
	}
	if n := len(in.Matches); n > 0 && first > 0 {
		last, surname := &in.Matches[n-1], in.Words[first-1]
		if last.Rule == byModel && last.Start == int(surname.Start) && isSurnameFirst(&in.Text, first, end) {
			last.End, last.Score = int(in.Words[end-1].End), max(last.Score, score)
			return
		}
	}
	in.AddScored(byModel, int(in.Words[first].Start), int(in.Words[end-1].End), score)
}

// IsSure reports whether a name of one word is certain enough to be removed
// also where the model saw no name. A mistake that spreads is many mistakes.
func IsSure(match site.Match, name string) bool {
	const sure = 0.8
	if match.Rule != byModel || match.Score >= sure {
		return true
	}
	if first, _ := utf8.DecodeRuneInString(name); scan.IsWide(first) {
		return !isWideWord(name)
	}
	_, entry, _ := lookUp(name)
	return entry.Person() >= personalWord
}

// isHandle reports whether a lone word under the key "name" more likely names a
// program than a person, as one does in lower case unless it is a common given name.
func isHandle(in *site.Input, word int) bool {
	entry := entryOf(in.Words[word])
	return feature.ShapeOf(&in.Text, word) == feature.Lower && (entry.Given() < commonGivenName || software.Of(in.Words[word].Key))
}
