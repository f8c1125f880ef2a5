package presidio

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/scrim/scrim/redactor"
)

const (
	keptDetectors = 8 // each has a result cache of its own
	// maxInstructions bounds a compiled pattern, since a repeat count makes a short one costly for every byte.
	maxInstructions = 4096
)

// A recipe is the part of a request that has to be compiled.
type recipe struct {
	// Restricted says that of the configured entities only Entities are sought. They are left out of the search, not
	// filtered from its results, where one that was asked for could have been merged into one that was not.
	Restricted   bool
	Entities     []string
	AdHoc        []redactor.Custom
	AllowPattern string
}

// A detector is a compiled recipe.
type detector struct {
	redactor     *redactor.Redactor // nil if there is nothing to look for
	allowPattern *regexp.Regexp
	// adHocNames gives the client's name for each ad hoc entity. The core would refuse many of them.
	adHocNames map[string]string
}

// detectors compiles each recipe once, and keeps those used most recently.
type detectors struct {
	options   redactor.Options
	supported []string
	plain     *detector
	compiled  *lru.Cache[[sha256.Size]byte, *detector]
}

func newDetectors(options redactor.Options) (*detectors, error) {
	// /analyze only reports entities. What rewrites or withholds text has no part in it.
	options.Operators, options.KeepMedia = nil, true
	options.Fields = slices.Clone(options.Fields)
	for i := range options.Fields {
		if options.Fields[i].Action != redactor.ActionSkip {
			options.Fields[i].Action = redactor.ActionScreen
		}
	}
	plain, err := redactor.New(options)
	if err != nil {
		return nil, err
	}
	compiled, err := lru.New[[sha256.Size]byte, *detector](keptDetectors)
	return &detectors{options, plain.Entities(), &detector{redactor: plain}, compiled}, err
}

func (d *detectors) recipeFor(request *analyzeRequest) (recipe, error) {
	if err := checkRecognizers(request.Recognizers); err != nil {
		return recipe{}, fmt.Errorf(`"ad_hoc_recognizers": %w`, err)
	}
	asked := slices.Compact(slices.Sorted(slices.Values(request.Entities)))
	r := recipe{Restricted: len(asked) > 0}
	var adHoc, lacking []string
	for _, recognizer := range request.Recognizers {
		otherLanguage := recognizer.Language != "" && request.Language != "" && recognizer.Language != request.Language
		if otherLanguage || r.Restricted && !slices.Contains(asked, recognizer.entity()) {
			continue
		}
		rules, err := recognizer.rules(request)
		if err != nil {
			return recipe{}, fmt.Errorf(`"ad_hoc_recognizers": %w`, err)
		}
		r.AdHoc, adHoc = append(r.AdHoc, rules...), append(adHoc, recognizer.entity())
	}
	for _, entity := range asked {
		if slices.Contains(d.supported, entity) {
			r.Entities = append(r.Entities, entity)
		} else if !slices.Contains(adHoc, entity) {
			lacking = append(lacking, entity)
		}
	}
	if len(lacking) > 0 {
		return recipe{}, fmt.Errorf(`"entities": not found by this server: %.500s; see GET /supportedentities`, strings.Join(lacking, ", "))
	}
	var err error
	r.AllowPattern, err = allowPattern(request)
	return r, err
}

// allowPattern joins the allow list if that is a list of patterns.
func allowPattern(request *analyzeRequest) (string, error) {
	switch request.AllowListMatch {
	case "", "exact":
		return "", nil
	case "regex":
		joined := strings.Join(slices.DeleteFunc(slices.Clone(request.AllowList), func(p string) bool { return p == "" }), "|")
		if joined == "" {
			return "", nil
		}
		if len(joined) > maxPatternBytes {
			return "", fmt.Errorf(`"allow_list" may have at most %d bytes of patterns`, maxPatternBytes)
		}
		flags, err := request.RegexFlags.prefix()
		return flags + joined, err
	}
	return "", errors.New(`"allow_list_match" must be "exact" or "regex"`)
}

func (d *detectors) get(r recipe) (*detector, error) {
	if !r.Restricted && len(r.AdHoc) == 0 && r.AllowPattern == "" {
		return d.plain, nil
	}
	spelled, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(spelled)
	if known, ok := d.compiled.Get(key); ok {
		return known, nil
	}
	made, err := d.compile(r)
	if err == nil {
		d.compiled.Add(key, made)
	}
	return made, err
}

func (d *detectors) compile(r recipe) (*detector, error) {
	made := &detector{adHocNames: map[string]string{}}
	if r.AllowPattern != "" {
		if err := checkPattern(r.AllowPattern); err != nil {
			return nil, fmt.Errorf(`"allow_list": %w`, err)
		}
		made.allowPattern = regexp.MustCompile(r.AllowPattern)
	}
	options := d.options
	options.Custom = slices.DeleteFunc(slices.Clone(options.Custom), func(c redactor.Custom) bool {
		return r.Restricted && !slices.Contains(r.Entities, c.Entity)
	})
	if r.Restricted {
		options.Entities = slices.Clone(r.Entities)
	}
	aliases := map[string]string{}
	for _, rule := range r.AdHoc {
		if err := checkPattern(rule.Pattern); err != nil {
			return nil, fmt.Errorf(`"ad_hoc_recognizers": %.64q: %w`, rule.Entity, err)
		}
		alias := cmp.Or(aliases[rule.Entity], "AD_HOC_"+strconv.Itoa(len(aliases)))
		aliases[rule.Entity], made.adHocNames[alias] = alias, rule.Entity
		rule.Entity = alias
		options.Custom = append(options.Custom, rule)
		if r.Restricted {
			options.Entities = append(options.Entities, alias)
		}
	}
	if r.Restricted && len(options.Entities) == 0 {
		return made, nil
	}
	var err error
	if made.redactor, err = redactor.New(options); err != nil {
		// Unwrapped, since the client knows nothing of the "custom" setting.
		return nil, fmt.Errorf(`"ad_hoc_recognizers": %w`, cmp.Or(errors.Unwrap(err), err))
	}
	return made, nil
}

func checkPattern(pattern string) error {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return fmt.Errorf("a pattern is not RE2, which has no lookaround or backreferences: %s", invalid.Code)
	} else if err != nil {
		return err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err == nil && len(program.Inst) > maxInstructions {
		return errors.New("a pattern is too large once its repeats are written out")
	}
	return err
}
