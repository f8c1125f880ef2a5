package names

import (
	"slices"

	"github.com/scrim/scrim/redactor/internal/site"
)

// A rare word means one thing throughout a text. This file lets the places where
// the model saw no name in it outvote a doubtful finding, which would also spread.

// votes holds the keys of a text's first capitalised candidates. The lowest bit of each says whether it was a name.
type votes struct {
	keys  [256]uint64
	count int
}

func (v *votes) add(key uint64, isName bool) {
	if v.count < len(v.keys) {
		if v.keys[v.count] = key &^ 1; isName {
			v.keys[v.count]++
		}
		v.count++
	}
}

// review lowers the scores of the outvoted matches from first on, and drops those that fall under threshold.
func (v *votes) review(in *site.Input, first int, threshold float32) {
	const beyondDoubt, mostVotes = 0.95, 4
	keys, sorted, kept := v.keys[:v.count], false, first
	for _, match := range in.Matches[first:] {
		// "Will" and "Rose" may well be a word in one sentence and a name in the next.
		if word := in.Words[in.WordAt(match.Start)]; match.Score < beyondDoubt && int(word.End) == match.End && entryOf(word).Given() < commonGivenName-1 {
			if !sorted {
				slices.Sort(keys)
				sorted = true
			}
			against, _ := slices.BinarySearch(keys, word.Key&^1)
			inFavour, _ := slices.BinarySearch(keys, word.Key|1)
			end, _ := slices.BinarySearch(keys, word.Key&^1+2)
			for range min(inFavour-against-max(end-inFavour-1, 0), mostVotes) {
				match.Score = scaleOdds(match.Score, unlikely)
			}
			if match.Score < threshold {
				continue
			}
		}
		in.Matches[kept] = match
		kept++
	}
	in.Matches = in.Matches[:kept]
}
