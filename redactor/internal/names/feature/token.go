// Package feature picks the words of a text that could be part of a name, and
// describes each for the network. Training and tagging share it, so any change
// here needs `make model`.
package feature

import (
	"math/bits"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Shape is the kind of characters that a word has.
type Shape uint8

// The shapes. Those from Initial on start with a capital.
const (
	edge Shape = iota // outside the text
	number
	code // letters and digits, or too long for a name
	Wide
	foreign // Cyrillic, Arabic and other alphabets
	camel
	Lower
	Initial
	Title
	Pascal // McDonald, HashMap
	Upper
)

// IsLetters reports whether a word of this shape could be in a name, in some script.
func (s Shape) IsLetters() bool { return s >= Wide && s != camel }

const maxWordBytes = 32

// startsLatin marks the first bytes of Latin letters: 1 for a-z, 2 for the rest.
var startsLatin = func() (table [256]uint8) {
	for c := range 26 {
		table['a'+c], table['A'+c] = 1, 2
	}
	for _, c := range []byte{0xc3, 0xc4, 0xc5, 0xc6, 0xc7, 0xc8, 0xe1} {
		table[c] = 2
	}
	return table
}()

// ShapeOf returns the shape of word i.
func ShapeOf(t *scan.Text, i int) Shape {
	start, size := int(t.Words[i].Start), t.Words[i].Len()
	if first := t.S[start]; startsLatin[first] == 0 {
		switch {
		case first < utf8.RuneSelf:
			return number
		case t.IsWide(start):
			return Wide
		}
		return foreign
	}
	if size > maxWordBytes {
		return code
	}
	here, next, shift := &t.Blocks[start>>6], &t.Blocks[(start+size)>>6], uint(start&63)
	within := func(here, next uint64) uint64 { return (here>>shift | next<<1<<(63-shift)) & (1<<(size&63) - 1) }
	upper := within(here.Upper, next.Upper)
	if within(here.Digit|here.High, next.Digit|next.High) == 0 {
		return shapeByCapitals(upper, upper == 1<<(size&63)-1)
	}
	if within(here.Digit, next.Digit) != 0 {
		return code
	}
	return shapeByCapitals(upper, bits.OnesCount64(upper) >= size-bits.OnesCount64(within(here.High, next.High))/2)
}

// shapeByCapitals takes a bit for each capital of a word, and whether those are all its letters.
func shapeByCapitals(upper uint64, all bool) Shape {
	return shapes[(uint8(upper&1)|bit(upper > 1)<<1|bit(all)<<2)&7]
}

var shapes = [8]Shape{Lower, Title, camel, Pascal, Lower, Initial, camel, Upper}

// letterCase folds the shapes into four: other, lower, capitalised and upper, in the top two bits.
var letterCase = [16]uint8{Lower: 1 << 6, Title: 2 << 6, Pascal: 2 << 6, Initial: 3 << 6, Upper: 3 << 6}

// token is a word as its neighbours see it. Beyond the edge of the text it has only a serial.
type token struct {
	serial int64
	key    uint64
	entry  lexicon.Entry
	shape  Shape
	cased  uint8 // see letterCase
	// opens and closes describe the two ends of the gap before the word; see describeGap.
	opens, closes uint8
}

func (k *token) gap() uint64 { return uint64(k.opens)<<8 | uint64(k.closes) }

// reader describes the words of a text, and remembers the latest, as neighbouring candidates share them.
type reader struct {
	// Words describes the words, or in Chinese and Korean the characters.
	Words *lexicon.Table

	text *scan.Text
	// done is the end of the last run.
	done int
	// The words of all texts are numbered in one series, and this text's from serial.
	serial, nextSerial int64
	tokens             [ringSize]token
}

// ringSize is more than a run and the words around it.
const ringSize = 64

func (r *reader) start(t *scan.Text) {
	r.text, r.done, r.serial = t, 0, r.nextSerial+ringSize
	r.nextSerial = r.serial + int64(len(t.Words))
}

// token returns word i, which may lie outside the text. It is valid for ringSize words either way.
func (r *reader) token(i int) *token {
	k := &r.tokens[uint(i)%ringSize]
	if k.serial != r.serial+int64(i) {
		r.read(i, k)
	}
	return k
}

// known is token for a word that has been read.
func (r *reader) known(i int) *token { return &r.tokens[uint(i)%ringSize] }

func (r *reader) read(i int, k *token) {
	t := r.text
	*k = token{serial: r.serial + int64(i)}
	if uint(i) > uint(len(t.Words)) {
		return
	}
	from, to := 0, len(t.S)
	if i > 0 {
		from = int(t.Words[i-1].End)
	}
	if i < len(t.Words) {
		k.key, k.shape, to = t.Words[i].Key, ShapeOf(t, i), int(t.Words[i].Start)
		k.cased = letterCase[k.shape&15]
		if k.shape == number || k.shape == code {
			k.key = uint64(k.shape) * spread
		} else {
			k.entry = lexicon.Entry(r.Words.Get(k.key))
		}
	}
	if from == to {
		return
	}
	// Most gaps are a space, a mark or one of each.
	if first, last := t.S[from], t.S[to-1]; to-from <= 2 && first|last < utf8.RuneSelf {
		a, b := blank[first]|markOf[first&127], blank[last]|markOf[last&127]
		k.opens, k.closes = a|b*(a/spaced&1), b|a*(b/spaced&1)
	} else {
		k.opens, k.closes = describeGap(t.S[from:to])
	}
}

// An end of a gap is its outermost mark, below 64, and these flags.
const (
	spaced  = 64  // white space lies between the word and the mark
	newline = 128 // which holds a line break
)

var markOf = func() (table [utf8.RuneSelf]uint8) {
	for i, c := range ".,'\"-!?:;()[]{}<>/\\|@#$%&*+=_`~^\t" {
		table[c] = uint8(i + 2)
	}
	return table
}()

const markSymbol, markMiddleDot, markTitle, markList = 1, 40, 41, 42

func mark(r rune) uint8 {
	switch r {
	case '’', '‘':
		r = '\''
	case '“', '”', '„', '«', '»', '「', '」':
		r = '"'
	case '。':
		r = '.'
	case '–', '—':
		r = '-'
	case '·', '・', '‧', '•':
		return markMiddleDot
	case '《', '》':
		return markTitle
	case '、':
		return markList
	}
	if r >= '！' && r <= '～' { // the corpora have full-width forms; decoded text does not
		r -= '！' - '!'
	}
	if r < utf8.RuneSelf {
		return markOf[r]
	}
	return markSymbol
}

// describeGap returns what the word before a gap sees of it, and what the word after does.
func describeGap(gap string) (opens, closes uint8) {
	const reach = 8
	from, to := 0, len(gap)
	for ; from < min(len(gap), reach) && blank[gap[from]] != 0; from++ {
		opens |= blank[gap[from]]
	}
	if from == len(gap) {
		return opens, opens
	}
	for ; to > max(from, len(gap)-reach) && blank[gap[to-1]] != 0; to-- {
		closes |= blank[gap[to-1]]
	}
	first, _ := utf8.DecodeRuneInString(gap[from:])
	last, _ := utf8.DecodeLastRuneInString(gap[:to])
	return opens | mark(first), closes | mark(last)
}

var blank = [256]uint8{' ': spaced, '\n': spaced | newline, '\r': spaced | newline}

const spread = 0x9e3779b97f4a7c15

// pair hashes two values, in order, into the top bits.
func pair(a, b uint64) uint64 { return (bits.RotateLeft64(a, 29) + b) * spread }
