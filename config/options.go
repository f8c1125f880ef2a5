package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/config/configopaque"

	"github.com/scrim/scrim/redactor"
)

// Redactor builds the redactor that the settings describe.
func (s Settings) Redactor() (*redactor.Redactor, error) {
	options, err := s.Options()
	if err != nil {
		return nil, err
	}
	return redactor.New(options)
}

// Options translates the settings for the redactor. It reads the terms files.
func (s Settings) Options() (redactor.Options, error) {
	custom, err := s.custom()
	if err = errors.Join(s.check(), err); err != nil {
		return redactor.Options{}, err
	}
	options := redactor.Options{
		Entities:        trimmed(s.Entities),
		ExcludeEntities: trimmed(s.ExcludeEntities),
		PhoneRegions:    trimmed(s.PhoneRegions),
		NameThreshold:   orZero(s.NameThreshold),
		Custom:          custom,
		AllowValues:     trimmed(s.Allow.Values),
		AllowPatterns:   s.Allow.Patterns,
		Operators:       make(map[string]redactor.Operator, len(s.Operators)),
		HashKey:         secretKey(s.HashKey),
		KeepMedia:       s.Media == Keep,
		MaxValueBytes:   orZero(s.Limits.MaxValueBytes),
		MaxDepth:        orZero(s.Limits.MaxDepth),
	}
	for entity, o := range s.Operators {
		options.Operators[entity] = redactor.Operator{
			Type: o.Type, NewValue: o.NewValue, KeepFirst: o.KeepFirst, KeepLast: o.KeepLast, MaskChar: o.MaskChar,
		}
	}
	for _, k := range s.EncryptionKeys {
		options.EncryptionKeys = append(options.EncryptionKeys, redactor.EncryptionKey{ID: k.ID, Key: secretKey(k.Key)})
	}
	for _, f := range s.Fields {
		options.Fields = append(options.Fields, redactor.FieldRule{Keys: trimmed(f.Keys), Action: redactor.Action(f.Action)})
	}
	return options, nil
}

func (s Settings) custom() ([]redactor.Custom, error) {
	var rules []redactor.Custom
	for _, c := range s.Custom {
		terms := trimmed(c.Terms)
		if c.TermsFile != "" {
			listed, err := readTerms(c.TermsFile)
			if err != nil {
				return nil, fmt.Errorf(`"terms_file" of custom entity %q: %w`, c.Entity, err)
			}
			terms = append(terms, listed...)
		}
		rules = append(rules, redactor.Custom{
			Entity: c.Entity, Pattern: c.Pattern, Terms: terms, Context: trimmed(c.Context), Score: c.Score,
		})
	}
	return rules, nil
}

// secretKey drops the line end that a key read from a file brings with it, so
// that replicas agree whether they got the key from a file or from a variable.
func secretKey(key configopaque.String) redactor.Key {
	return redactor.Key(strings.TrimSpace(string(key)))
}

// trimmed copies a list without the spaces around its items. confmap splits a
// string such as "US, GB" at the commas and leaves them in.
func trimmed(list []string) []string {
	list = slices.Clone(list)
	for i := range list {
		list[i] = strings.TrimSpace(list[i])
	}
	return list
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
