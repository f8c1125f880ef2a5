package feature

import (
	"math/bits"

	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
)

const (
	cjkWindow = 3
	maxPhrase = 4
	sieveBits = 18
	// PhraseBytes is the width of a value in CJK.Phrases: a kind, times 4, plus a frequency below 4.
	PhraseBytes = 1
)

// Sieve is a small linear model that turns away most characters before the
// network sees them. Its bytes are signed weights.
type Sieve [1 << sieveBits]byte

// SieveRows returns the rows whose weights sum to the score of word i.
func SieveRows(words []scan.Word, i int) (a, b, c, d, e uint64) {
	var left, right uint64
	if i > 0 {
		left = (words[i-1].Key + uint64(min(words[i].Start-words[i-1].End, 1))) * spread
	}
	if i+1 < len(words) {
		right = (words[i+1].Key + uint64(min(words[i+1].Start-words[i].End, 1))) * spread
	}
	const shift = 64 - sieveBits
	this := words[i].Key
	return this >> shift, left >> shift, right>>shift ^ 1, (left + this) >> shift, (right - this) >> shift
}

// SieveScale is the score of a Sieve for one unit of log-odds.
const SieveScale = 16

const (
	// DefaultSeed is the CJK.Seed for tagging.
	DefaultSeed = 12
	// sieveEdge is the score of the characters that a run takes in around its seed.
	sieveEdge = -30
)

func (s *Sieve) score(words []scan.Word, i int) int {
	a, b, c, d, e := SieveRows(words, i)
	return int(int8(s[a])) + int(int8(s[b])) + int(int8(s[c])) + int(int8(s[d])) + int(int8(s[e]))
}

// CJK is the Extractor for Chinese and Korean, where each character is a word. It serves one goroutine.
type CJK struct {
	reader
	// Phrases describes words of several characters, by KeyOfPhrase.
	Phrases *lexicon.Table
	Sieve   *Sieve
	// Seed is the score from the Sieve at which a character starts a run.
	Seed int

	window [maxRun + 2*cjkWindow]character
	// phrases holds, for each token of the window, the phrases of 2, 3 and 4 characters that start there.
	phrases [maxRun + 2*cjkWindow][maxPhrase - 1]uint8
}

// NewCJK returns an Extractor for Chinese and Korean.
func NewCJK(characters, phrases *lexicon.Table, sieve *Sieve, seed int) *CJK {
	return &CJK{reader: reader{Words: characters}, Phrases: phrases, Sieve: sieve, Seed: seed}
}

// Start implements Extractor.
func (x *CJK) Start(t *scan.Text) bool {
	x.start(t)
	return true
}

// Read implements Extractor.
func (x *CJK) Read(b *Batch) bool {
	for b.Len = 0; b.hasRoom() && x.done < len(x.text.Words); {
		var first int
		if first, x.done = x.nextRun(x.text, x.done); first < x.done {
			x.describe(first, x.done, b)
		}
	}
	return b.Len > 0
}

// KeyOfPhrase returns the key of characters in CJK.Phrases.
func KeyOfPhrase(characters []scan.Word) uint64 {
	key := characters[0].Key
	for _, next := range characters[1:] {
		key = scan.Mix(key, next.Key)
	}
	return key
}

// IsOrdinaryPhrase reports whether a value in CJK.Phrases is that of a word or a place. training/dictionary.py numbers the kinds.
func IsOrdinaryPhrase(value uint64) bool {
	const nativeName, foreignName, nameOrWord = 3, 4, 7
	kind := value >> 2
	return value != 0 && kind != nativeName && kind != foreignName && kind != nameOrWord
}

// nextRun returns the first run from a word on, which is empty at the end of the text.
func (x *CJK) nextRun(t *scan.Text, from int) (first, end int) {
	const maxBefore = 8
	for seed := nextWide(t, from); seed < len(t.Words); seed = nextWide(t, seed+1) {
		if x.Sieve.score(t.Words, seed) < x.Seed {
			continue
		}
		for first = seed; first > max(from, seed-maxBefore) && joinsWide(t, first) && x.Sieve.score(t.Words, first-1) >= sieveEdge; {
			first--
		}
		limit := min(len(t.Words), first+maxRun)
		for end = seed + 1; end < limit && joinsWide(t, end) && x.Sieve.score(t.Words, end) >= sieveEdge; {
			end++
		}
		return first, end
	}
	return len(t.Words), len(t.Words)
}

// nextWide returns the first wide word from i on, or len(t.Words).
func nextWide(t *scan.Text, i int) int {
	if i >= len(t.Words) || t.IsWide(int(t.Words[i].Start)) {
		return i
	}
	pos := int(t.Words[i].Start)
	for b, from := pos>>6, ^uint64(0)<<(pos&63); b < len(t.Blocks); b, from = b+1, ^uint64(0) {
		if wide := t.Blocks[b].Wide & from; wide != 0 {
			return t.WordAt(b*scan.BlockSize + bits.TrailingZeros64(wide))
		}
	}
	return len(t.Words)
}

func joinsWide(t *scan.Text, i int) bool {
	switch t.Gap(i) {
	case "", " ", "·", "・", "‧", "•":
		return t.IsWide(int(t.Words[i-1].Start)) && t.IsWide(int(t.Words[i].Start))
	}
	return false
}

func (x *CJK) describe(first, end int, b *Batch) {
	x.Words.Prefetch(x.text.Words[first:min(len(x.text.Words), end+cjkWindow)])
	tokens := x.window[:end-first+2*cjkWindow]
	for j := range tokens {
		k, c := x.token(first-cjkWindow+j), &tokens[j]
		c.token, c.native, c.borrowed = *k, k.entry.Language()<<6|k.entry.Listing(), k.entry.Language()<<6|k.entry.Kind()
		c.touches = j > 0 && tokens[j-1].shape == Wide && k.shape == Wide && k.opens == 0
	}
	for j := range len(tokens) - 2 {
		x.phrases[j] = [maxPhrase - 1]uint8{}
		key := tokens[j].key
		for n := 1; n < maxPhrase && j+n < len(tokens) && tokens[j+n].touches; n++ {
			if key = scan.Mix(key, tokens[j+n].key); j+n >= cjkWindow-1 {
				x.phrases[j][n-1] = uint8(x.Phrases.Get(key))
			}
		}
	}
	for j := range end - first {
		describeCharacter((*[2*cjkWindow + 1]character)(tokens[j:]), (*[2*cjkWindow - 1][maxPhrase - 1]uint8)(x.phrases[j:]), b.add(first+j, first))
	}
}

// describeCharacter describes w[3]. p holds the phrases that start at w[0] to w[4].
func describeCharacter(w *[2*cjkWindow + 1]character, p *[2*cjkWindow - 1][maxPhrase - 1]uint8, f *network.Features) {
	// In Korean these are the character's place in its word, and the particles that follow.
	var before, after uint8
	var stem, rest uint64
	for ; before < cjkWindow && w[3-before].touches; before++ {
		stem = pair(stem, w[2-before].key)
	}
	for ; after < cjkWindow && w[4+after].touches; after++ {
		rest = pair(rest, w[4+after].key)
	}
	e, place := w[3].entry, before<<2|after
	var longest uint8 // a phrase of four that holds the character, and where
	for start := range uint8(4) {
		if phrase := p[start][2]; phrase != 0 {
			longest = start<<5 | phrase
		}
	}

	large, small, sparse := &f.Large, &f.Small, &f.Sparse
	large[0], large[1], large[2], large[3] = w[1].entry.Cluster(), w[2].entry.Cluster(), e.Cluster(), w[4].entry.Cluster()
	large[4], large[5] = w[5].entry.Cluster(), w[6].entry.Cluster()
	large[6], large[7] = uint16(p[2][0])<<5|uint16(p[3][0]), uint16(p[1][0])<<5|uint16(p[4][0])

	small[0], small[1] = e.Language()<<6|place<<2|e.Capitals()&1, e.Language()<<6|e.AnyCase()<<3|e.Frequency()
	small[2], small[3], small[4], small[5], small[6] = w[1].native, w[2].native, w[3].native, w[4].native, w[5].native
	small[7], small[8], small[9], small[10] = w[0].borrowed, w[1].borrowed, w[2].borrowed, w[3].borrowed
	small[11], small[12], small[13] = w[4].borrowed, w[5].borrowed, w[6].borrowed
	small[14] = before<<6 | w[3-before].entry.Surname()<<3 | w[0].entry.Surname()
	small[15], small[16], small[17], small[18] = w[2].closes, w[3].closes, w[4].opens, w[5].opens
	small[19], small[20], small[21], small[22] = before<<5|p[0][1], before<<5|p[1][1], before<<5|p[2][1], before<<5|p[3][1]
	small[23], small[24], small[25] = after<<5|p[4][1], longest, before<<5|p[0][0]
	small[26], small[27] = uint8(w[2].shape)<<4|uint8(w[4].shape), w[2].entry.Frequency()<<3|w[4].entry.Frequency()

	this := w[3].key
	left, right := pair(w[2].key, w[3].gap()), pair(w[4].key, w[4].gap()+1<<16)
	farLeft, farRight := pair(w[1].key, w[2].gap()+2<<16), pair(w[5].key, w[5].gap()+3<<16)
	sparse[0], sparse[1], sparse[2], sparse[3], sparse[4] = this, left, right, pair(left, this), pair(this, right)
	sparse[5], sparse[6], sparse[7] = pair(farLeft, left), pair(right, farRight), pair(pair(left, this), right)
	sparse[8], sparse[9] = pair(w[0].key, farLeft), pair(farRight, w[6].key)
	sparse[10], sparse[11] = pair(rest, uint64(place)), pair(stem+this, uint64(before))
}

// character is a token with what each of its neighbours asks of it.
type character struct {
	token
	// native is how it is used in Chinese or Korean names, and borrowed how in foreign names and in places.
	native, borrowed uint8
	// touches says that nothing stands between it and a wide character before it.
	touches bool
}
