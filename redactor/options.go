package redactor

import (
	"fmt"
	"io"

	"github.com/scrim/scrim/redactor/internal/names"
)

// Defaults for the zero values of Options.
const (
	DefaultNameThreshold = names.DefaultThreshold
	DefaultMaxValueBytes = 32 << 20
	DefaultMaxDepth      = 64
)

// Options says what counts as sensitive and what happens to it. The zero value
// finds every built-in entity and replaces it with its name.
type Options struct {
	// Entities lists the only built-in entities to find. Empty means all.
	Entities        []string
	ExcludeEntities []string
	// PhoneRegions lists the countries whose plans are tried for numbers without a country code.
	PhoneRegions []string
	// NameThreshold, from 0 to 1, is the confidence from which a word counts as a name.
	NameThreshold float64
	Custom        []Custom

	// A finding stays if it equals an allowed value, or a pattern matches all of it.
	AllowValues, AllowPatterns []string

	// Operators is keyed by entity, or by "DEFAULT" for all others.
	Operators map[string]Operator
	HashKey   Key
	// The first of EncryptionKeys encrypts, and all decrypt.
	EncryptionKeys []EncryptionKey

	// Fields says what to do under certain keys. The first rule that matches wins.
	Fields []FieldRule
	// KeepMedia lets inline images, audio and files pass unscreened.
	KeepMedia bool

	// A value past either limit is withheld.
	MaxValueBytes, MaxDepth int
}

// Custom defines an entity by a regular expression, a list of terms, or both.
type Custom struct {
	Entity  string
	Pattern string
	// Terms match as whole words, in any letter case.
	Terms []string
	// Context, if not empty, lists words of which one must be near a match or in its key.
	Context []string
	// Score is what findings report. Zero means 1.
	Score float64
}

// Operator says what replaces a finding.
type Operator struct {
	// Type is replace, number, mask, hash, encrypt, remove or keep.
	Type string
	// NewValue is for replace. Nil means the entity's name in angle brackets.
	NewValue *string
	// KeepFirst and KeepLast are for mask, and count letters and digits.
	KeepFirst, KeepLast int
	// MaskChar is for mask. Empty means *.
	MaskChar string
}

// Key is secret key material. It prints and marshals as a fixed text.
type Key string

const hiddenKey = "[REDACTED]"

// Format hides the key from package fmt.
func (Key) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, hiddenKey) }

// MarshalText hides the key from encoders.
func (Key) MarshalText() ([]byte, error) { return []byte(hiddenKey), nil }

// EncryptionKey is a key, and the id by which tokens name it.
type EncryptionKey struct {
	ID  string
	Key Key
}

// FieldRule applies an action to the values whose key matches one of the globs
// in Keys, where * stands for any text and ? for one character.
type FieldRule struct {
	Keys   []string
	Action Action
}

// Action is what happens to a value under a FieldRule.
type Action string

// The actions.
const (
	ActionScreen   Action = "screen"
	ActionSkip     Action = "skip"
	ActionWithhold Action = "withhold"
	ActionDrop     Action = "drop"
)
