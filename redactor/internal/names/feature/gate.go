package feature

import (
	"math/bits"

	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// This file picks the candidates in Latin script.

// siftWords is how many words are sifted at a time.
const siftWords = 16 * 64

// seed is a word that starts a run if its gate is wide enough.
type seed struct {
	word  int32
	needs lexicon.Gate
}

// nextRun returns the next run of candidates, which is empty at the end of the text.
func (x *Latin) nextRun() (first, end int) {
	for len(x.seeds) > 0 || x.sifted < len(x.text.Words) {
		if len(x.seeds) == 0 {
			x.sift()
			continue
		}
		word, needs := int(x.seeds[0].word), x.seeds[0].needs
		if x.seeds = x.seeds[1:]; word >= x.done && x.gate(word) >= needs {
			first, x.done = x.grow(word)
			return first, x.done
		}
	}
	return 0, 0
}

// sift finds the seeds among the next words. The lexicon is larger than a core's
// cache, so each pass asks for the entries that the next one will read.
func (x *Latin) sift() {
	t, from := x.text, x.sifted
	x.sifted = min(len(t.Words), from+siftWords)
	x.seeds = x.seedStore[:0]
	for unusual := x.unusualWords(from, x.sifted); len(unusual) > 0; {
		words := unusual[:min(len(unusual), 64)]
		unusual = unusual[len(words):]
		// Bits spare the branches that no processor could predict.
		var always, cues uint64
		for i, word := range words {
			entry := lexicon.Entry(x.Words.Get(t.Words[word].Key))
			always |= uint64(widestGate(t, int(word), entry)/lexicon.Always) << (i & 63)
			cues |= uint64(bit(entry.IsCue())) << (i & 63)
		}
		for rest := always | cues; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			word := int(words[i])
			if always>>i&1 != 0 && (t.Words[word].Len() != len("May") || !inDate(t, t.Words[word])) {
				x.addSeed(word, lexicon.Always)
			}
			if cues>>i&1 != 0 && word+1 < len(t.Words) {
				if word = afterCue(t, word); widestGate(t, word, lexicon.Entry(x.Words.Get(t.Words[word].Key))) != lexicon.Never {
					x.addSeed(word, lexicon.BesideName)
				}
			}
		}
	}
}

func (x *Latin) addSeed(word int, needs lexicon.Gate) {
	words := x.text.Words
	x.Words.Prefetch(words[max(0, word-latinWindow):min(len(words), word+latinWindow+2)])
	x.seeds = append(x.seeds, seed{int32(word), needs})
}

// unusualWords lists those from one word to another that the filter cannot rule out.
func (x *Latin) unusualWords(from, to int) []int32 {
	list := x.unusualStore[:0]
	for ; from < to; from += 64 {
		words := x.text.Words[from:min(to, from+64)]
		found := x.opening
		if from > 0 {
			found = x.Filter.Sift(x.text.S, words, &startsLatin)
		}
		for ; found != 0; found &= found - 1 {
			i := bits.TrailingZeros64(found)
			// A word in capitals starts a run only if it would in lower case.
			if w := &words[i]; !isInCapitals(x.text.S[w.Start:w.End]) || x.Filter.IsNotable(w.Key) {
				x.Words.PrefetchRare(w.Key)
				list = append(list, int32(from+i))
			}
		}
	}
	return list
}

// isInCapitals reports whether a word that starts with a capital has others in its middle and at its end.
func isInCapitals(word string) bool { return word[len(word)-1]-'A' < 26 && word[len(word)/2]-'A' < 26 }

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// afterCue returns the word that a cue announces, past the verb in "name is".
func afterCue(t *scan.Text, cue int) int {
	if cue+2 < len(t.Words) && linkingVerbs.At(t, cue+1) {
		return cue + 2
	}
	return cue + 1
}

var linkingVerbs = scan.NewWordSet("is s was you ist est es é er är")

// widestGate is at least the gate of word i, and needs only its first letter.
func widestGate(t *scan.Text, i int, entry lexicon.Entry) lexicon.Gate {
	return max(entry.LowerGate(), entry.CapitalGate()*lexicon.Gate(startsLatin[t.S[t.Words[i].Start]]>>1))
}

// gate returns when word i is worth scoring.
func (x *Latin) gate(i int) lexicon.Gate {
	k := x.token(i)
	switch shape, entry := k.shape, k.entry; {
	case shape == Title:
		return entry.CapitalGate()
	case shape < Lower, shape == Lower && entry.LowerGate() == lexicon.Never,
		(shape == Lower || shape == Upper) && inIdentifier(x.text, x.text.Words[i]):
		return lexicon.Never
	case shape == Lower:
		return entry.LowerGate()
	case shape == Pascal && (entry != 0 || x.text.Lower[x.text.Words[i].Start] == 'm'): // McAdoo
		return entry.CapitalGate()
	case shape == Upper && x.text.Words[i].Len() > 2:
		return max(entry.LowerGate(), lexicon.BesideName)
	}
	return lexicon.BesideName
}

// inDate reports whether a word of three letters is the month in a log's timestamp: 17/May/2026, 17-Jan-26 or Jun 17 09:41:07.
func inDate(t *scan.Text, word scan.Word) bool {
	start, end := int(word.Start), int(word.End)
	if !scan.IsDigit(t.Lower[end+2]) || !months.Of(word.Key) {
		return false
	}
	if after := t.Lower[end]; after != ' ' {
		return t.Byte(start-1) == after && scan.IsDigit(t.Byte(start-2))
	}
	return t.Lower[end+len(" 17 09")] == ':'
}

var months = scan.NewWordSet("jan feb mar apr may jun jul aug sep oct nov dec")

var (
	identifierBefore = scan.SetOf(`_/\@#$%<`)
	identifierAfter  = scan.SetOf(`_/\@(=[`)
)

// inIdentifier reports whether the word is a piece of a path, an address, a placeholder or code.
func inIdentifier(t *scan.Text, word scan.Word) bool {
	start, end := int(word.Start), int(word.End)
	before, after := t.Byte(start-1), t.Byte(end)
	return identifierBefore.Has(before) || identifierAfter.Has(after) ||
		before == '.' && t.IsWord(start-2) && t.IsWord(start-4) || after == '.' && t.Byte(end+1)-'a' < 26 && word.Len() > 2
}

// grow extends a run both ways from its seed, over the words that could belong to the same name.
func (x *Latin) grow(seed int) (first, end int) {
	const maxBefore, maxDoubtful = 4, 3
	for first = seed; first > max(x.done, seed-maxBefore) && x.gate(first-1) != lexicon.Never && Joins(x.text, first); {
		first--
	}
	limit := min(len(x.text.Words), first+maxRun)
	for end = seed + 1; end < min(limit, seed+1+maxDoubtful); end++ {
		gate := x.gate(end)
		if gate == lexicon.Never || !Joins(x.text, end) {
			break
		}
		if gate == lexicon.Always {
			seed = end
		}
	}
	return first, end
}

// Joins reports whether one name can hold word i and the word before it.
func Joins(t *scan.Text, i int) bool {
	switch t.Gap(i) {
	case " ", "-", "  ", "_":
		return true
	case "'", "’":
		return t.Words[i].Len() > 1
	case ".", ". ":
		return t.Words[i-1].Len() <= 2
	}
	return false
}
