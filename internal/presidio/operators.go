package presidio

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor"
)

// defaultKey names the operator for all other entities, in a request and in the settings alike.
const defaultKey = "DEFAULT"

// Presidio's own minimum, and a limit because the salt is hashed again with every value.
const (
	minSaltBytes = 16
	maxSaltBytes = 1024
)

var operatorNames = []string{"hash", "keep", "mask", "redact", "replace"}

// anonymizer is Presidio's OperatorConfig.
type anonymizer struct {
	Type        string  `json:"type"`
	NewValue    string  `json:"new_value"`
	MaskingChar *string `json:"masking_char"`
	CharsToMask *int    `json:"chars_to_mask"`
	FromEnd     *bool   `json:"from_end"`
	HashType    string  `json:"hash_type"`
	Salt        *string `json:"salt"`
}

type operator struct {
	name  string
	apply func(entity, value string) string
}

// configuredOperator is the one in the settings, for an entity that the request names none for.
func (s *service) configuredOperator(record *redactor.Record, entity string) *operator {
	configured, ok := s.options.Operators[entity]
	if !ok {
		configured = s.options.Operators[defaultKey]
	}
	name := cmp.Or(configured.Type, "replace")
	if name == "remove" {
		name = "redact"
	}
	return &operator{name, record.Apply}
}

func operatorsOf(anonymizers map[string]anonymizer) (map[string]*operator, error) {
	operators := make(map[string]*operator, len(anonymizers))
	for entity, a := range anonymizers {
		apply, err := a.function()
		if err != nil {
			return nil, fmt.Errorf(`"anonymizers": %.64q: %w`, entity, err)
		}
		operators[entity] = &operator{a.Type, apply}
	}
	return operators, nil
}

// function gives Presidio's result to the letter. The core's mask and hash are defined otherwise:
// the one keeps letters and digits by count, the other is an HMAC of the normalised value.
func (a *anonymizer) function() (func(entity, value string) string, error) {
	switch a.Type {
	case "replace":
		return func(entity, _ string) string { return cmp.Or(a.NewValue, "<"+entity+">") }, nil
	case "redact":
		return func(_, _ string) string { return "" }, nil
	case "keep":
		return func(_, value string) string { return value }, nil
	case "mask":
		if a.MaskingChar == nil || a.CharsToMask == nil || a.FromEnd == nil || utf8.RuneCountInString(*a.MaskingChar) > 1 {
			return nil, errors.New(`"mask" needs a "masking_char" of one character, "chars_to_mask" and "from_end"`)
		}
		return a.mask, nil
	case "hash":
		if hashes[a.HashType] == nil {
			return nil, fmt.Errorf(`"hash_type" %.32q is not supported; use sha256 or sha512`, a.HashType)
		}
		if a.Salt != nil && (len(*a.Salt) < minSaltBytes || len(*a.Salt) > maxSaltBytes) {
			return nil, fmt.Errorf(`"salt" must have %d to %d bytes`, minSaltBytes, maxSaltBytes)
		}
		return a.hash, nil
	}
	return nil, fmt.Errorf("the operator %.32q is not supported; use one of %s", a.Type, strings.Join(operatorNames, ", "))
}

func (a *anonymizer) mask(_, value string) string {
	characters := []rune(value)
	count := min(max(*a.CharsToMask, 0), len(characters))
	mask := strings.Repeat(*a.MaskingChar, count)
	if *a.FromEnd {
		return string(characters[:len(characters)-count]) + mask
	}
	return mask + string(characters[count:])
}

var hashes = map[string]func() hash.Hash{"": sha256.New, "sha256": sha256.New, "sha512": sha512.New}

func (a *anonymizer) hash(_, value string) string {
	salt := a.Salt
	if salt == nil {
		salt = new(rand.Text())
	}
	digest := hashes[a.HashType]()
	digest.Write([]byte(value + *salt))
	return hex.EncodeToString(digest.Sum(nil))
}
