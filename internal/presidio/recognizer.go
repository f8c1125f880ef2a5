package presidio

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// Limits on the ad hoc recognizers of one request.
const (
	maxRecognizers  = 32
	maxPatterns     = 32
	maxPatternBytes = 2048
	maxTermBytes    = 256 << 10
)

// What a context word does to a score in Presidio.
const (
	contextBoost    = 0.35
	minBoostedScore = 0.4
)

// recognizer is Presidio's PatternRecognizer.
type recognizer struct {
	Entity   string   `json:"supported_entity"`
	Entities []string `json:"supported_entities"`
	Language string   `json:"supported_language"`
	Patterns []struct {
		Regex string   `json:"regex"`
		Score *float64 `json:"score"`
	} `json:"patterns"`
	DenyList      []string    `json:"deny_list"`
	DenyListScore *float64    `json:"deny_list_score"`
	Context       []string    `json:"context"`
	Flags         *regexFlags `json:"global_regex_flags"`
}

// entity is the first that the recognizer names, as in Presidio.
func (r *recognizer) entity() string {
	if r.Entity == "" && len(r.Entities) > 0 {
		return r.Entities[0]
	}
	return r.Entity
}

func checkRecognizers(recognizers []recognizer) error {
	patterns, termBytes := 0, 0
	for _, r := range recognizers {
		if r.entity() == "" || len(r.Patterns)+len(r.DenyList) == 0 {
			return errors.New(`each needs "supported_entity", and "patterns" or "deny_list"`)
		}
		if r.DenyListScore != nil && !isScore(r.DenyListScore) {
			return errors.New(`"deny_list_score" must be from 0 to 1`)
		}
		for _, p := range r.Patterns {
			if p.Regex == "" || len(p.Regex) > maxPatternBytes || !isScore(p.Score) {
				return fmt.Errorf(`each pattern needs a "regex" of 1 to %d bytes and a "score" from 0 to 1`, maxPatternBytes)
			}
		}
		patterns += len(r.Patterns)
		for _, term := range slices.Concat(r.DenyList, r.Context, []string{r.entity()}) {
			termBytes += len(term) + 1
		}
	}
	if len(recognizers) > maxRecognizers || patterns > maxPatterns || termBytes > maxTermBytes {
		return fmt.Errorf("the limits are %d recognizers, %d patterns and %d bytes of words", maxRecognizers, maxPatterns, maxTermBytes)
	}
	return nil
}

func isScore(score *float64) bool { return score != nil && *score >= 0 && *score <= 1 }

// rules translates the recognizer for the core, where context is a condition and not a boost: a pattern
// becomes one rule without context and one, of a higher score, with it.
//
// Rules below the threshold are left out here. Filtered afterwards, a weak match could take along a strong one
// that it had been merged with.
func (r *recognizer) rules(request *analyzeRequest) ([]redactor.Custom, error) {
	flags, err := r.Flags.prefix()
	if err != nil {
		return nil, err
	}
	var plain []redactor.Custom
	for _, p := range r.Patterns {
		plain = append(plain, redactor.Custom{Entity: r.entity(), Pattern: flags + p.Regex, Score: *p.Score})
	}
	if len(r.DenyList) > 0 {
		rule := redactor.Custom{Entity: r.entity(), Terms: r.DenyList, Score: 1}
		if r.DenyListScore != nil {
			rule.Score = *r.DenyListScore
		}
		plain = append(plain, rule)
	}

	requestContext := strings.ToLower(strings.Join(request.Context, "\n"))
	inRequest := slices.ContainsFunc(r.Context, func(word string) bool { return strings.Contains(requestContext, strings.ToLower(word)) })
	var rules []redactor.Custom
	for _, rule := range plain {
		boosted := rule
		boosted.Score = min(max(rule.Score+contextBoost, minBoostedScore), 1)
		switch {
		case rule.Score == 0: // Presidio reports no such match
		case inRequest:
			rules = append(rules, boosted)
		case len(r.Context) > 0 && rule.Score < 1:
			boosted.Context = r.Context
			rules = append(rules, boosted, rule)
		default:
			rules = append(rules, rule)
		}
	}
	return slices.DeleteFunc(rules, func(rule redactor.Custom) bool { return rule.Score < request.ScoreThreshold }), nil
}

// regexFlags are the flags of Python's re module.
type regexFlags int

const (
	ignoreCase regexFlags = 2
	multiline  regexFlags = 8
	dotAll     regexFlags = 16
	verbose    regexFlags = 64
)

// prefix spells the flags for Go. Nil means Presidio's default.
func (f *regexFlags) prefix() (string, error) {
	if f == nil {
		return "(?ims)", nil
	}
	if *f&verbose != 0 {
		return "", errors.New("the regex flag VERBOSE is not supported")
	}
	prefix := ""
	for i, flag := range []regexFlags{ignoreCase, multiline, dotAll} {
		if *f&flag != 0 {
			prefix += "(?" + "ims"[i:i+1] + ")"
		}
	}
	return prefix, nil
}
