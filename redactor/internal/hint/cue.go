package hint

import "github.com/scrim/scrim/redactor/internal/scan"

// Cue is a list of phrases that announce one kind of value, such as "call me"
// or "ssn". Detectors declare theirs in package variables, and one pass over
// the words finds them all.
type Cue uint8

// Cues is a set of cues. As an array it would keep itself, and a Key, out of registers.
type Cues struct{ low, high uint64 }

const mostCues = 128

// CuesOf returns the set of some cues.
func CuesOf(list ...Cue) (set Cues) {
	for _, cue := range list {
		set.Add(cue)
	}
	return set
}

// Has reports whether cue is in the set.
func (c Cues) Has(cue Cue) bool {
	if cue >= 64 {
		c.low = c.high
	}
	return c.low&(1<<(cue&63)) != 0
}

// Any reports whether the set has a cue.
func (c Cues) Any() bool { return c.low|c.high != 0 }

// Add puts cue in the set.
func (c *Cues) Add(cue Cue) { c.low, c.high = c.low|1<<cue, c.high|1<<(cue-64) }

// Overlaps reports whether the sets share a cue.
func (c Cues) Overlaps(other Cues) bool { return c.low&other.low|c.high&other.high != 0 }

// Union returns the cues in either set.
func (c Cues) Union(other Cues) Cues { return Cues{c.low | other.low, c.high | other.high} }

// Hash returns a hash of the set.
func (c Cues) Hash() uint64 { return scan.Mix(c.low, c.high) }

// phraseBook maps phrases to the cues that they belong to.
type phraseBook struct {
	phrases scan.Phrases
	cues    []Cues // by phrase value, less one
}

var (
	inText, inKeys phraseBook
	cueCount       int
	// marked is the cues of NewMarkedCue.
	marked Cues
)

// NewCue declares a cue whose phrases count in text and in keys, where
// "phone number" also matches phoneNumber and phone_number. Letter case and
// the punctuation between words are ignored. A phrase that starts with a
// common word, such as "my", slows every scan.
func NewCue(phrases ...string) Cue { return NewTextCue(phrases...).InKeys(phrases...) }

// NewTextCue declares a cue whose phrases say nothing in a key, such as "road" or "path".
func NewTextCue(phrases ...string) Cue {
	if cueCount == mostCues {
		panic("hint: too many cues")
	}
	cue := Cue(cueCount)
	cueCount++
	inText.add(cue, phrases)
	return cue
}

// NewMarkedCue declares a cue for common words, which count only in capitals or with a mark on each side: [at].
func NewMarkedCue(words ...string) Cue {
	cue := NewTextCue(words...)
	marked.Add(cue)
	return cue
}

func isMarked(text *scan.Text, start, end int) bool {
	before, after := text.Byte(start-1), text.Byte(end)
	if before == ' ' && after == ' ' {
		before, after = text.Byte(start-2), text.Byte(end+1)
	}
	return text.IsUpper(end-1) || openers.Has(before) && closers.Has(after)
}

var openers, closers = scan.SetOf("[({<_-"), scan.SetOf("])}>_-")

// InText adds phrases that count only in text.
func (cue Cue) InText(phrases ...string) { inText.add(cue, phrases) }

// InKeys adds phrases that count only in keys, and returns the cue.
func (cue Cue) InKeys(phrases ...string) Cue {
	inKeys.add(cue, phrases)
	for _, phrase := range phrases {
		cueHeads.know(phrase)
	}
	return cue
}

func (v *phraseBook) add(cue Cue, phrases []string) {
	var text scan.Text
	for _, phrase := range phrases {
		text.Reset(phrase)
		value := v.phrases.Add(text.Words)
		if *value == 0 {
			v.cues = append(v.cues, Cues{})
			*value = int32(len(v.cues))
		}
		v.cues[*value-1].Add(cue)
	}
}

// Mention is a place where a text has a cue's phrase.
type Mention struct {
	Start, End int
	Cues       Cues
}

// Mentions lists the cues in a text, by start and then by length.
type Mentions struct {
	List    []Mention
	matches []scan.PhraseMatch
}

// maxCueGap is the most bytes between two words of one phrase, as in 'docker', 'login'.
const maxCueGap = 4

// Find replaces the list with the cues in text.
func (m *Mentions) Find(text *scan.Text) {
	m.List = m.List[:0]
	m.matches = inText.phrases.Find(text.Words, m.matches[:0])
next:
	for _, match := range m.matches {
		for i := match.First; i < match.Last; i++ {
			if text.Words[i+1].Start-text.Words[i].End > maxCueGap {
				continue next
			}
		}
		start, end, cues := int(text.Words[match.First].Start), int(text.Words[match.Last].End), inText.cues[match.Value-1]
		if !cues.Overlaps(marked) || isMarked(text, start, end) {
			m.List = append(m.List, Mention{start, end, cues})
		}
	}
}
