// Package redactor is Scrim's screening core. It finds personal data and
// secrets in text, however that is encoded, and replaces them and nothing else.
//
// A value goes through these steps, each in the file of that name:
//
//	split   JSON, Python literals and query strings come apart into decoded leaves
//	find    the detectors scan each leaf once and confirm candidates
//	spread  what one leaf confirmed is found in the record's other leaves
//	merge   overlapping matches join
//	rewrite each value is rebuilt once, by position
//
// Use [Redactor.Redact] for one value, and a [Record] for values that belong together.
package redactor

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/custom"
	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/media"
	"github.com/scrim/scrim/redactor/internal/operator"
	"github.com/scrim/scrim/redactor/internal/placeholder"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Withheld stands for a value that could not be screened, or that the settings hold back.
const Withheld = placeholder.Withheld

// Redactor screens text under one set of options. It is safe for concurrent use.
type Redactor struct {
	detection detect.Settings
	custom    custom.Rules
	entities  map[string]*site.Entity // built-in and custom
	names     placeholder.Names

	allowedValues   map[spelled]bool
	allowedPatterns []*regexp.Regexp
	fields          []fieldRule

	operators       map[*site.Entity]*Operator
	defaultOperator Operator
	anyKeep         bool
	hashKey         Key
	keyring         operator.Keyring

	keepMedia               bool
	maxValueBytes, maxDepth int

	cache   *cache // nil in tests that compare with it
	records sync.Pool
}

// Redact screens one value. key, which may be empty, is the name that it goes by.
func (r *Redactor) Redact(key, text string) Sanitized {
	rec := r.NewRecord()
	defer rec.Release()
	slot := rec.Add(Field{Key: key}, text)
	rec.Screen()
	return rec.Result(slot)
}

// Apply returns what the configured operator makes of one value of an entity.
func (r *Redactor) Apply(entity, value string) string {
	rec := r.NewRecord()
	defer rec.Release()
	return rec.Apply(entity, value)
}

// Apply is like [Redactor.Apply], but numbered placeholders count on until Reset.
func (rec *Record) Apply(entity, value string) string {
	known := rec.r.entities[entity]
	if known == nil {
		known = site.CustomEntity(entity)
	}
	return rec.replacement(known, value)
}

// Normalize returns a form of value that its other spellings share, as the hash operator reads it.
func (r *Redactor) Normalize(entity, value string) string {
	if known := r.entities[entity]; known != nil {
		return r.spell(known.Spelling, value).value
	}
	return value
}

// KeepsMedia reports whether images, audio and files pass unscreened.
func (r *Redactor) KeepsMedia() bool { return r.keepMedia }

// Entities returns the names of the entities that are switched on, in order.
func (r *Redactor) Entities() []string {
	var names []string
	for name, entity := range r.entities {
		if !r.detection.Off.Has(entity) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Entity describes a kind of sensitive value.
type Entity struct{ Name, Description string }

// Entities returns the built-in entities, by name.
func Entities() []Entity {
	var list []Entity
	for _, entity := range site.Entities() {
		list = append(list, Entity{entity.Name, entity.Description})
	}
	return list
}

// processKey stands in for a hash key. It outlives a reload of the settings,
// which would otherwise start every redacted metric series anew.
var processKey = sync.OnceValue(func() Key { return Key(rand.Text() + rand.Text()) })

// seriesDomain is in lower case, so that no entity's hashes equal a series suffix.
const seriesDomain = "series"

// SeriesSuffix returns the keyed suffix that keeps a metric series apart from
// others once original has been taken out of it.
func (r *Redactor) SeriesSuffix(original string) string {
	rec := r.NewRecord()
	defer rec.Release()
	return rec.hash(seriesDomain, original)
}

// MediaPlaceholder returns what stands for data if that is an image, audio or a file.
// declared is the media type given beside it, if any, which tells for formats
// without a signature, such as PCM audio.
func MediaPlaceholder(data []byte, declared string) (text string, ok bool) {
	mediaType := media.Sniff(data)
	if declared, _, _ = strings.Cut(declared, ";"); mediaType == "" && media.IsType(declared) &&
		(!strings.HasPrefix(declared, "application/") || !utf8.Valid(data)) {
		mediaType = declared
	}
	if mediaType == "" {
		return "", false
	}
	return media.Placeholder(mediaType, len(data)), true
}
