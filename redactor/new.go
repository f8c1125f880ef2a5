package redactor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/operator"
	"github.com/scrim/scrim/redactor/internal/phone"
	"github.com/scrim/scrim/redactor/internal/placeholder"
	"github.com/scrim/scrim/redactor/internal/site"
)

// New checks the options and returns a Redactor. Its errors quote settings by
// their names in the Collector's YAML.
func New(o Options) (*Redactor, error) {
	r := &Redactor{keepMedia: o.KeepMedia, cache: new(cache)}
	for _, step := range []func(Options) error{r.setLimits, r.setEntities, r.setDetection, r.setAllowed, r.setFields, r.setKeys, r.setOperators} {
		if err := step(o); err != nil {
			return nil, err
		}
	}
	return r, nil
}

const (
	largestValueLimit = 1 << 30 // offsets are 32 bits
	largestDepthLimit = 1000
)

func (r *Redactor) setLimits(o Options) error {
	r.maxValueBytes, r.maxDepth = cmp.Or(o.MaxValueBytes, DefaultMaxValueBytes), cmp.Or(o.MaxDepth, DefaultMaxDepth)
	if r.maxValueBytes < 0 || r.maxValueBytes > largestValueLimit {
		return fmt.Errorf(`"limits": "max_value_bytes" must be from 1 to %d, not %d`, largestValueLimit, r.maxValueBytes)
	}
	if r.maxDepth < 0 || r.maxDepth > largestDepthLimit {
		return fmt.Errorf(`"limits": "max_depth" must be from 1 to %d, not %d`, largestDepthLimit, r.maxDepth)
	}
	return nil
}

var entityName = regexp.MustCompile(`^[A-Z][A-Z0-9_]{0,63}$`)

func (r *Redactor) setEntities(o Options) error {
	r.entities, r.names = map[string]*site.Entity{}, placeholder.Names{}
	for _, entity := range site.Entities() {
		r.entities[entity.Name] = entity
		if len(o.Entities) > 0 && !slices.Contains(o.Entities, entity.Name) || slices.Contains(o.ExcludeEntities, entity.Name) {
			r.detection.Off.Add(entity)
		}
	}
	for _, name := range o.ExcludeEntities {
		if r.entities[name] == nil {
			return r.unknownEntity("exclude_entities", name)
		}
	}
	for i, c := range o.Custom {
		if err := r.addCustom(c); err != nil {
			return fmt.Errorf(`"custom" entry %d: %w`, i+1, err)
		}
	}
	for _, name := range o.Entities {
		if r.entities[name] == nil {
			return r.unknownEntity("entities", name)
		}
	}
	for name := range r.entities {
		r.names[name] = true
	}
	return nil
}

func (r *Redactor) addCustom(c Custom) error {
	switch {
	case !entityName.MatchString(c.Entity) || slices.Contains([]string{"DEFAULT", "WITHHELD", mediaEntity.Name}, c.Entity):
		return fmt.Errorf(`"entity" %q must be capital letters, digits and _, and not DEFAULT, WITHHELD or MEDIA`, c.Entity)
	case c.Pattern == "" && len(c.Terms) == 0:
		return fmt.Errorf(`%q needs a "pattern", "terms" or a "terms_file" that is not empty`, c.Entity)
	case !(c.Score >= 0 && c.Score <= 1):
		return fmt.Errorf(`"score" must be from 0 to 1, not %v`, c.Score)
	}
	entity := r.entities[c.Entity]
	if entity == nil {
		entity = site.CustomEntity(c.Entity)
		r.entities[c.Entity] = entity
	}
	return r.custom.Add(entity, float32(cmp.Or(c.Score, 1)), c.Pattern, c.Terms, c.Context)
}

func (r *Redactor) unknownEntity(setting, name string) error {
	shortestFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, known := range slices.SortedFunc(maps.Keys(r.entities), shortestFirst) {
		if name != "" && strings.Contains(known, strings.ToUpper(name)) {
			return fmt.Errorf("%q: unknown entity %q; did you mean %q?", setting, name, known)
		}
	}
	return fmt.Errorf("%q: unknown entity %q; `scrim entities` lists the built-in ones", setting, name)
}

func (r *Redactor) setDetection(o Options) (err error) {
	if !(o.NameThreshold >= 0 && o.NameThreshold <= 1) {
		return fmt.Errorf(`"name_threshold" must be from 0 to 1, not %v`, o.NameThreshold)
	}
	r.detection.Placeholders = r.names
	r.detection.NameThreshold = cmp.Or(o.NameThreshold, DefaultNameThreshold)
	regions := o.PhoneRegions
	if len(regions) == 0 {
		regions = phone.DefaultRegions
	}
	if r.detection.Phones, err = phone.NewPlans(regions); err != nil {
		return fmt.Errorf(`"phone_regions": %w`, err)
	}
	return nil
}

func (r *Redactor) setKeys(o Options) error {
	if o.HashKey != "" && len(o.HashKey) < operator.MinKeyBytes {
		return fmt.Errorf(`"hash_key" must have at least %d bytes`, operator.MinKeyBytes)
	}
	r.hashKey = cmp.Or(o.HashKey, processKey())
	for _, key := range o.EncryptionKeys {
		if err := r.keyring.Add(key.ID, string(key.Key)); err != nil {
			return fmt.Errorf(`"encryption_keys": %w`, err)
		}
	}
	return nil
}

func (r *Redactor) setOperators(o Options) error {
	r.operators, r.defaultOperator = map[*site.Entity]*Operator{}, Operator{Type: opReplace}
	for _, name := range slices.Sorted(maps.Keys(o.Operators)) {
		op := o.Operators[name]
		op.Type = cmp.Or(op.Type, opReplace)
		if err := op.check(o); err != nil {
			return fmt.Errorf(`"operators": %q: %w`, name, err)
		}
		r.anyKeep = r.anyKeep || op.Type == opKeep
		switch entity := r.entities[name]; {
		case name == "DEFAULT":
			r.defaultOperator = op
		case entity == nil:
			return r.unknownEntity("operators", name)
		default:
			r.operators[entity] = &op
		}
	}
	return nil
}

func (op Operator) check(o Options) error {
	switch {
	case !slices.Contains(operatorTypes, op.Type):
		return fmt.Errorf(`unknown "type" %q; use one of %s`, op.Type, strings.Join(operatorTypes, ", "))
	case op.Type == opHash && o.HashKey == "":
		return fmt.Errorf(`"hash" needs a "hash_key" of at least %d bytes`, operator.MinKeyBytes)
	case op.Type == opEncrypt && len(o.EncryptionKeys) == 0:
		return errors.New(`"encrypt" needs "encryption_keys"`)
	case op.NewValue != nil && op.Type != opReplace:
		return errors.New(`"new_value" is only for the type "replace"`)
	case op.NewValue != nil && strings.ContainsFunc(*op.NewValue, unicode.IsControl):
		return errors.New(`"new_value" must not hold control characters`)
	case (op.KeepFirst != 0 || op.KeepLast != 0 || op.MaskChar != "") && op.Type != opMask:
		return errors.New(`"keep_first", "keep_last" and "mask_char" are only for the type "mask"`)
	case op.KeepFirst < 0 || op.KeepLast < 0:
		return errors.New(`"keep_first" and "keep_last" must not be negative`)
	case utf8.RuneCountInString(op.MaskChar) > 1 || strings.ContainsFunc(op.MaskChar, unicode.IsControl):
		return fmt.Errorf(`"mask_char" must be one printable character, not %q`, op.MaskChar)
	}
	return nil
}
