package guard

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/scrim/scrim/redactor"
)

// contextReach is how many bytes on each side of a hit an allowed context may span.
const contextReach = 200

// deniedEntity names the findings of a rule's own terms and patterns.
const deniedEntity = "DENIED_BY_GUARD_RULE"

type rule struct {
	name, reply string
	entities    []string
	// matcher finds the terms and patterns, or is nil. Being a Redactor, it reads
	// through every encoding that the core does.
	matcher  *redactor.Redactor
	contexts []*regexp.Regexp
}

func (g *Guard) compileRules(key string, written []Rule) ([]*rule, error) {
	rules := make([]*rule, len(written))
	for i, w := range written {
		place := fmt.Sprintf("%s::%d", key, i)
		rules[i] = &rule{name: cmp.Or(w.Name, place), reply: cmp.Or(w.Reply, DefaultReply), entities: w.Entities}
		if err := g.compileRule(rules[i], w); err != nil {
			return nil, fmt.Errorf("%q: %w", place, err)
		}
	}
	return rules, nil
}

func (g *Guard) compileRule(r *rule, written Rule) (err error) {
	if len(written.Terms)+len(written.Patterns)+len(written.Entities) == 0 {
		return errors.New(`a rule needs "terms", "patterns" or "entities"`)
	}
	for _, entity := range written.Entities {
		if _, known := g.entities[entity]; !known {
			return fmt.Errorf(`"entities": %q is unknown or switched off`, entity)
		}
	}
	for _, source := range written.AllowedContexts {
		context, err := regexp.Compile("(?i)" + source)
		if err != nil {
			return fmt.Errorf(`"allowed_contexts": %w`, err)
		}
		r.contexts = append(r.contexts, context)
	}
	options := redactor.Options{KeepMedia: true}
	if len(written.Terms) > 0 {
		options.Custom = append(options.Custom, redactor.Custom{Entity: deniedEntity, Terms: written.Terms})
	}
	for _, pattern := range written.Patterns {
		options.Custom = append(options.Custom, redactor.Custom{Entity: deniedEntity, Pattern: pattern})
	}
	if len(options.Custom) == 0 {
		return nil
	}
	for _, entity := range redactor.Entities() {
		options.ExcludeEntities = append(options.ExcludeEntities, entity.Name)
	}
	r.matcher, err = redactor.New(options)
	return cmp.Or(errors.Unwrap(err), err) // the wrapper speaks of the "custom" setting
}

// A hit is a finding that a rule denies, unless its context excuses it.
type hit struct {
	rule       *rule
	start, end int
}

// hits appends the findings that the rule denies.
func (r *rule) hits(list []hit, findings []redactor.Finding) []hit {
	for _, finding := range findings {
		if finding.Entity == deniedEntity || slices.Contains(r.entities, finding.Entity) {
			list = append(list, hit{r, finding.Start, finding.End})
		}
	}
	return list
}

// decidable reports whether all the context that could excuse the hit is in text.
func (h hit) decidable(text string) bool {
	return len(h.rule.contexts) == 0 || h.end+contextReach <= len(text)
}

func (h hit) excused(text string) bool {
	from := max(0, h.start-contextReach)
	window := text[from:min(len(text), h.end+contextReach)]
	for _, context := range h.rule.contexts {
		for _, match := range context.FindAllStringIndex(window, -1) {
			if from+match[0] <= h.start && h.end <= from+match[1] {
				return true
			}
		}
	}
	return false
}

func anywhere(int, int) bool { return true }

// firstBroken returns the first rule that a whole text breaks in a place that counts, or nil.
func (t *Turn) firstBroken(rules []*rule, text string, screened redactor.Sanitized, counts func(start, end int) bool) (*rule, error) {
	for _, r := range rules {
		hits := r.hits(nil, screened.Findings())
		if r.matcher != nil {
			matched := r.matcher.Redact("", text)
			if err := t.screenable(matched); err != nil {
				return nil, err
			}
			hits = r.hits(hits, matched.Findings())
		}
		for _, h := range hits {
			if counts(h.start, h.end) && !h.excused(text) {
				return r, nil
			}
		}
	}
	return nil, nil
}
