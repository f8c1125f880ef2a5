package redactor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/custom"
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/operator"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file holds the user's exceptions: allowed values and field rules.

// spelled is a value as normalised under one spelling.
type spelled struct {
	spelling site.Spelling
	value    string
}

func (r *Redactor) spell(spelling site.Spelling, value string) spelled {
	return spelled{spelling, operator.Normalise(spelling, value, r.detection.Phones)}
}

func (r *Redactor) setAllowed(o Options) error {
	r.allowedValues = map[spelled]bool{}
	for _, value := range o.AllowValues {
		value = strings.TrimSpace(decode.Readable(value))
		for spelling := site.Exact; spelling <= site.IP; spelling++ {
			r.allowedValues[r.spell(spelling, value)] = true
		}
	}
	for _, expr := range o.AllowPatterns {
		if _, err := regexp.Compile(expr); err != nil {
			return fmt.Errorf(`"allow": "patterns": %q: %w`, expr, err)
		}
		whole, err := regexp.Compile(`^(?:` + expr + `)$`)
		if err != nil || whole.MatchString(custom.OrdinaryText) {
			return fmt.Errorf(`"allow": "patterns": %q would allow everything`, expr)
		}
		r.allowedPatterns = append(r.allowedPatterns, whole)
	}
	return nil
}

func (r *Redactor) allows(entity *site.Entity, value string) bool {
	return len(r.allowedValues) > 0 && r.allowedValues[r.spell(entity.Spelling, value)] ||
		slices.ContainsFunc(r.allowedPatterns, func(re *regexp.Regexp) bool { return re.MatchString(value) })
}

type fieldRule struct {
	keys   *regexp.Regexp
	action hint.Action
}

var actions = []Action{hint.Screen: ActionScreen, hint.Skip: ActionSkip, hint.Withhold: ActionWithhold, hint.Drop: ActionDrop}

func (r *Redactor) setFields(o Options) error {
	wildcards := strings.NewReplacer(`\\`, `\\`, `\*`, `.*`, `\?`, `.`)
	for i, rule := range o.Fields {
		action := slices.Index(actions, rule.Action)
		switch {
		case rule.Action == "":
			action = int(hint.Screen)
		case action < 0:
			return fmt.Errorf(`"fields" entry %d: unknown "action" %q; use screen, skip, withhold or drop`, i+1, rule.Action)
		}
		if len(rule.Keys) == 0 || slices.Contains(rule.Keys, "") {
			return fmt.Errorf(`"fields" entry %d: "keys" must list at least one glob, and no empty one`, i+1)
		}
		var globs []string
		for _, glob := range rule.Keys {
			globs = append(globs, wildcards.Replace(regexp.QuoteMeta(glob)))
		}
		keys, err := regexp.Compile(`(?s)^(?:` + strings.Join(globs, "|") + `)$`)
		if err != nil {
			return fmt.Errorf(`"fields" entry %d: "keys": %w`, i+1, err)
		}
		r.fields = append(r.fields, fieldRule{keys, hint.Action(action)})
	}
	return nil
}

func (r *Redactor) actionOf(key string) hint.Action {
	for _, rule := range r.fields {
		if key != "" && rule.keys.MatchString(key) {
			return rule.action
		}
	}
	return hint.Screen
}
