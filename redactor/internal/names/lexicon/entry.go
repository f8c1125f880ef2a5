package lexicon

// Entry is what is known of a word, or 0 if nothing is. Its fields are levels,
// from 0 for "not at all". training/lexicon.py defines them for words, and
// training/cjk_lexicon.py for single characters.
type Entry uint64

// EntryBytes is the width of an Entry in a Table.
const EntryBytes = 6

// Columns gives the name and the width in bits of each field, lowest first.
var Columns = []struct {
	Name string
	Bits int
}{
	{"cluster", 11}, {"any_case", 3}, {"entity", 3}, {"person", 4}, {"given", 3}, {"surname", 3},
	{"capitals", 3}, {"frequency", 3}, {"language", 2}, {"capital_gate", 2}, {"lower_gate", 2}, {"cue", 1},
	{"precedes", 4}, {"follows", 4},
}

// Cluster identifies a group of words of like meaning, below 2048.
func (e Entry) Cluster() uint16 { return uint16(e & 2047) }

// Person is how likely the word is part of a name when it has a capital, up to 15.
func (e Entry) Person() uint8 { return uint8(e >> 17 & 15) }

// Entity is how likely the word is part of a place or a firm when it has a capital, up to 7.
func (e Entry) Entity() uint8 { return uint8(e >> 14 & 7) }

// AnyCase is how likely the word is part of a name when its case says nothing, up to 7.
func (e Entry) AnyCase() uint8 { return uint8(e >> 11 & 7) }

// Given is how common the word is as a given name, up to 7.
func (e Entry) Given() uint8 { return uint8(e >> 21 & 7) }

// Surname is how common the word is as a surname, up to 7.
func (e Entry) Surname() uint8 { return uint8(e >> 24 & 7) }

// Capitals is how often the word has a capital inside a sentence, up to 7.
func (e Entry) Capitals() uint8 { return uint8(e >> 27 & 7) }

// Frequency is how common the word is, up to 7.
func (e Entry) Frequency() uint8 { return uint8(e >> 30 & 7) }

// Language is 1 for English, 2 for German, 3 for any other and 0 if unknown.
func (e Entry) Language() uint8 { return uint8(e >> 33 & 3) }

// Kind is Person and the top two bits of Entity, below 64.
func (e Entry) Kind() uint8 { return uint8(e >> 15 & 63) }

// CaselessKind is Entity and AnyCase, below 64.
func (e Entry) CaselessKind() uint8 { return uint8(e >> 11 & 63) }

// Listing is Surname and Given, below 64.
func (e Entry) Listing() uint8 { return uint8(e >> 21 & 63) }

// Usage is Language, Frequency and Capitals, from the top.
func (e Entry) Usage() uint8 { return uint8(e >> 27) }

// Gate says when a word is worth scoring.
type Gate uint8

// The gates, from the narrowest.
const (
	Never Gate = iota
	// BesideName words are scored next to an Always word, or after a cue.
	BesideName
	Always
)

// CapitalGate is the gate of the word when it has a capital.
func (e Entry) CapitalGate() Gate {
	if e == 0 {
		return Always
	}
	return Gate(e >> 35 & 3)
}

// LowerGate is the gate of the word in lower case.
func (e Entry) LowerGate() Gate {
	if e == 0 {
		return BesideName
	}
	return Gate(e >> 37 & 3)
}

// IsCue reports whether a name often follows the word: "dear", "called".
func (e Entry) IsCue() bool { return e>>39&1 != 0 }

// Precedes is how likely a capitalised word after this one is a name, up to 15: high for "actor".
func (e Entry) Precedes() uint8 { return uint8(e >> 40 & 15) }

// Follows is how likely a capitalised word before this one is a name, up to 15: high for "replied".
func (e Entry) Follows() uint8 { return uint8(e >> 44 & 15) }
