package scan

import (
	"math/bits"
	"strings"
)

// WordMap maps words, in any letter case, to values. A look-up uses the Key
// that the scan has computed. The zero value is empty.
type WordMap[T any] struct {
	slots []wordSlot[T]
}

type wordSlot[T any] struct {
	key   uint64 // 0 if the slot is free
	value T
}

// NewWordMap returns a map with the entries of table, whose keys are single
// words. Others are left out.
func NewWordMap[T any](table map[string]T) WordMap[T] {
	m := WordMap[T]{make([]wordSlot[T], 2<<bits.Len(uint(len(table))))}
	var text Text
	for word, value := range table {
		if text.Reset(word); len(text.Words) == 1 && text.Words[0].Len() == len(word) {
			*m.slot(text.Words[0].Key) = wordSlot[T]{text.Words[0].Key, value}
		}
	}
	return m
}

// NewWordSet returns a map in which the words in list are true.
func NewWordSet(list string) WordMap[bool] {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return NewWordMap(set)
}

func (m WordMap[T]) slot(key uint64) *wordSlot[T] {
	for i := key; ; i++ {
		if slot := &m.slots[i&uint64(len(m.slots)-1)]; slot.key == key || slot.key == 0 {
			return slot
		}
	}
}

// At returns the value of the text's word i. It is the zero value if that word
// is not in the map, or the text has no such word.
func (m WordMap[T]) At(text *Text, i int) (value T) {
	if uint(i) < uint(len(text.Words)) && len(m.slots) > 0 {
		return m.slot(text.Words[i].Key).value
	}
	return value
}

// Of returns the value of the word whose Key is key.
func (m WordMap[T]) Of(key uint64) (value T) {
	if len(m.slots) > 0 {
		return m.slot(key).value
	}
	return value
}
