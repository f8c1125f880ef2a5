package guard

import (
	"iter"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// The vault's bounds. Past them a value gets a placeholder without a number,
// which restores to nothing.
const (
	maxVaultValues = 10_000
	maxVaultBytes  = 1 << 20
	maxNumber      = 99_999
)

// A label is what a numbered placeholder says.
type label struct {
	entity string
	number int
}

func (l label) String() string {
	if l.number == 0 {
		return "<" + l.entity + ">"
	}
	return "<" + l.entity + "_" + strconv.Itoa(l.number) + ">"
}

type entry struct {
	label // its number is 0 from when it is revoked until it gets a new one
	value string
}

type identity struct{ entity, value string }

// vault maps values to numbered placeholders and back. A number never changes
// hands: it restores to its first value or to nothing. So replaying the same
// history gives every placeholder in it the meaning it had, or none.
type vault struct {
	guard      *Guard
	byValue    map[identity]*entry // normalized
	bySpelling map[identity]*entry // as first seen, since normalizing a phone number is slow
	byLabel    map[label]*entry    // nil marks a reserved number
	last       map[string]int      // the highest number issued, by entity
	revoked    []*entry
	bytes      int
	// known has each record remove the values where they stand without the cue
	// that gave them away, as when a tool echoes a password.
	known redactor.Known
}

func (v *vault) clear() { *v = vault{guard: v.guard} }

func (v *vault) open() {
	if v.byLabel == nil {
		v.byValue, v.bySpelling = map[identity]*entry{}, map[identity]*entry{}
		v.byLabel, v.last = map[label]*entry{}, map[string]int{}
	}
}

// find returns the value's entry, or else the identity to file it under.
func (v *vault) find(entity, value string) (*entry, identity) {
	if e := v.bySpelling[identity{entity, value}]; e != nil {
		return e, identity{}
	}
	id := identity{entity, v.guard.redactor.Normalize(entity, value)}
	return v.byValue[id], id
}

// store returns the value's placeholder, and remembers the value if it is new.
func (v *vault) store(entity, value string) string {
	e, id := v.find(entity, value)
	if e == nil {
		if len(v.byValue) == maxVaultValues || v.bytes+len(value) > maxVaultBytes {
			return label{entity: entity}.String()
		}
		// The copies keep the vault from holding on to a whole prompt.
		e, id.value = &entry{label{entity: entity}, strings.Clone(value)}, strings.Clone(id.value)
		v.open()
		v.byValue[id], v.bySpelling[identity{entity, e.value}], v.bytes = e, e, v.bytes+len(value)
		v.known.Add(entity, e.value)
	}
	v.issue(e)
	return e.String()
}

// lookUp is store without remembering, for text that is screened more than once.
func (v *vault) lookUp(entity, value string) string {
	if e, _ := v.find(entity, value); e != nil {
		return e.String()
	}
	return label{entity: entity}.String()
}

func (v *vault) issue(e *entry) {
	for e.number == 0 && v.last[e.entity] < maxNumber {
		v.last[e.entity]++
		next := label{e.entity, v.last[e.entity]}
		if _, taken := v.byLabel[next]; !taken {
			e.label, v.byLabel[next] = next, e
		}
	}
}

// reserve keeps the placeholders in text from being issued. With revoke set,
// those already issued stop restoring too.
func (v *vault) reserve(text string, revoke bool) {
	for l := range v.labelsIn(text) {
		v.open()
		if owner := v.byLabel[l]; owner == nil {
			v.byLabel[l] = nil
		} else if revoke {
			owner.number, v.byLabel[l], v.revoked = 0, nil, append(v.revoked, owner)
		}
	}
}

// renumber gives new numbers to the values that lost theirs.
func (v *vault) renumber() {
	for _, e := range v.revoked {
		v.issue(e)
	}
	v.revoked = nil
}

// labelsIn yields each ENTITY_N in text. It does not look for the angle
// brackets, which may be escaped in many ways that a model reads through.
func (v *vault) labelsIn(text string) iter.Seq[label] {
	const longestEntity = 64
	return func(yield func(label) bool) {
		for at := 0; ; at++ {
			next := strings.IndexByte(text[at:], '_')
			if next < 0 {
				return
			}
			at += next
			digits := text[at+1 : min(at+7, len(text))]
			digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))]
			if digits == "" {
				continue
			}
			number, _ := strconv.Atoi(digits) // at most six digits
			for start := at - 1; start >= max(0, at-longestEntity) && inEntityName(text[start]) && number <= maxNumber; start-- {
				if entity, known := v.guard.entities[text[start:at]]; known && !yield(label{entity, number}) {
					return
				}
			}
		}
	}
}

func inEntityName(c byte) bool { return 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' }

// storing sets a record up to replace findings with the vault's placeholders.
func (v *vault) storing(record *redactor.Record) {
	record.ReplaceWith(v.store)
	record.Know(&v.known)
}

// reading is storing for a record that must leave the vault as it is.
func (v *vault) reading(record *redactor.Record) {
	record.ReplaceWith(v.lookUp)
	record.Know(&v.known)
}
