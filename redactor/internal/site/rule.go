package site

import (
	"slices"
	"strings"
)

// Entity is a kind of sensitive value.
type Entity struct {
	Name, Description string
	// Spelling says which differences between two values do not matter.
	Spelling Spelling
	// id is the entity's place in an EntitySet, from 1. Custom entities have 0.
	id          uint8
	placeholder string
}

// Placeholder returns the entity's name in angle brackets.
func (e *Entity) Placeholder() string { return e.placeholder }

// CustomEntity returns an entity that a user defined.
func CustomEntity(name string) *Entity {
	return &Entity{Name: name, Spelling: Caseless, placeholder: "<" + name + ">"}
}

// Spelling selects how a value is normalised before it is hashed or numbered.
// Hashes stored in users' backends depend on it: an entity's must never change.
type Spelling uint8

const (
	// Exact values are compared byte for byte.
	Exact Spelling = iota
	// Caseless values ignore letter case and the length of spaces.
	Caseless
	// Code values ignore letter case and everything but letters and digits.
	Code
	// Phone values are compared in E.164 form.
	Phone
	// IP values are compared in their shortest form.
	IP
)

var builtIn []*Entity

// NewEntity declares a built-in entity. Detectors call it from package variables.
func NewEntity(name, description string, spelling Spelling) *Entity {
	if len(builtIn) == len(EntitySet{})*64-1 {
		panic("site: too many entities")
	}
	builtIn = append(builtIn, &Entity{name, description, spelling, uint8(len(builtIn) + 1), "<" + name + ">"})
	return builtIn[len(builtIn)-1]
}

// Entities returns the built-in entities, by name.
func Entities() []*Entity {
	return slices.SortedFunc(slices.Values(builtIn), func(a, b *Entity) int { return strings.Compare(a.Name, b.Name) })
}

// EntitySet is a set of built-in entities.
type EntitySet [2]uint64

// Add puts a built-in entity in the set.
func (s *EntitySet) Add(e *Entity) { s[e.id>>6&1] |= 1 << (e.id & 63) }

// Has reports whether e is in the set.
func (s *EntitySet) Has(e *Entity) bool { return s[e.id>>6&1]>>(e.id&63)&1 != 0 }

// Rule is one way to recognise an entity.
type Rule struct {
	Entity *Entity
	// Name says which rule fired, in lower case with hyphens: "ssn-with-cue".
	Name string
	// Score is the confidence in a match, from 0 to 1. Where matches overlap, the
	// longest names the finding, and then the one with the highest score.
	Score float32
	// Reach is the most runs of non-space bytes that the rule reads from the start
	// of a match, context after it included, or RestOfLine. Streamed text is held
	// back that far.
	Reach int
}

// RestOfLine is the Reach of a rule that may read to the end of the line, or
// whose match goes on for as long as the text fits it.
const RestOfLine = -1

// WideRun is how many characters count as one run in a script without spaces.
const WideRun = 4

var rules []*Rule

// NewRule declares a built-in rule. Detectors call it from package variables.
func NewRule(entity *Entity, name string, score float32, reach int) *Rule {
	rules = append(rules, &Rule{entity, name, score, reach})
	return rules[len(rules)-1]
}

// Rules returns the built-in rules.
func Rules() []*Rule { return rules }

// Match is a range of a text that a rule claims.
type Match struct {
	Rule       *Rule
	Start, End int
	Score      float32
}
