package presidio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor"
)

// withheldEntity covers a whole text that could not be screened. An error would
// be less safe: LiteLLM takes one to mean that nothing was found.
const withheldEntity = "WITHHELD"

const maxContextWords = 64

type analyzeRequest struct {
	Text           any          `json:"text"`
	Language       string       `json:"language"`
	Entities       []string     `json:"entities"`
	ScoreThreshold float64      `json:"score_threshold"`
	AllowList      []string     `json:"allow_list"`
	AllowListMatch string       `json:"allow_list_match"`
	RegexFlags     *regexFlags  `json:"regex_flags"`
	Context        []string     `json:"context"`
	Recognizers    []recognizer `json:"ad_hoc_recognizers"`
}

// result is a finding as Presidio reports it, with offsets in code points.
type result struct {
	Entity string  `json:"entity_type"`
	Start  int     `json:"start"`
	End    int     `json:"end"`
	Score  float64 `json:"score"`
	// Explanation is always null, as it is in Presidio unless asked for.
	Explanation *struct{} `json:"analysis_explanation"`
}

var errText = errors.New(`"text" must be a string or a list of strings`)

func (s *service) analyze(request *analyzeRequest) (any, error) {
	a, err := s.newAnalysis(request)
	if err != nil {
		return nil, err
	}
	switch text := request.Text.(type) {
	case string:
		return a.results(text), nil
	case []any:
		lists := make([][]result, len(text))
		for i, item := range text {
			one, ok := item.(string)
			if !ok {
				return nil, errText
			}
			lists[i] = a.results(one)
		}
		return lists, nil
	}
	return nil, errText
}

// analysis is what one request asks for.
type analysis struct {
	*detector
	threshold float64
	allowed   map[string]bool
	// context stands in for an attribute key.
	context string
}

func (s *service) newAnalysis(request *analyzeRequest) (*analysis, error) {
	switch {
	case request.ScoreThreshold < 0 || request.ScoreThreshold > 1:
		return nil, errors.New(`"score_threshold" must be from 0 to 1`)
	case len(request.Context) > maxContextWords:
		return nil, fmt.Errorf(`"context" may have at most %d words`, maxContextWords)
	}
	wanted, err := s.detectors.recipeFor(request)
	if err != nil {
		return nil, err
	}
	a := &analysis{threshold: request.ScoreThreshold, context: strings.Join(request.Context, " ")}
	if a.detector, err = s.detectors.get(wanted); err != nil {
		return nil, err
	}
	if wanted.AllowPattern == "" && len(request.AllowList) > 0 {
		a.allowed = make(map[string]bool, len(request.AllowList))
		for _, value := range request.AllowList {
			a.allowed[value] = true
		}
	}
	return a, nil
}

func (a *analysis) results(text string) []result {
	results := []result{}
	bytesSeen, pointsSeen := 0, 0
	codePoint := func(offset int) int {
		pointsSeen += utf8.RuneCountInString(text[bytesSeen:offset])
		bytesSeen = offset
		return pointsSeen
	}
	for _, f := range a.findings(text) {
		value := text[f.Start:f.End]
		score := math.Round(f.Score*1e4) / 1e4 // the core keeps scores in 32 bits
		allowed := a.allowed[value] || a.allowPattern != nil && a.allowPattern.MatchString(value)
		if f.Entity == withheldEntity || score >= a.threshold && !allowed {
			entity := cmp.Or(a.adHocNames[f.Entity], f.Entity)
			results = append(results, result{Entity: entity, Start: codePoint(f.Start), End: codePoint(f.End), Score: score})
		}
	}
	return results
}

// findings are sorted and never overlap.
func (a *analysis) findings(text string) []redactor.Finding {
	if a.redactor == nil {
		return nil
	}
	screened := a.redactor.Redact("", text)
	if screened.Withheld() != "" {
		return []redactor.Finding{{Entity: withheldEntity, End: len(text), Score: 1}}
	}
	if a.context == "" {
		return screened.Findings()
	}
	// A key can also clear a value, or mark all of it. Context may only add, and only what looks like one value.
	findings := slices.Clone(screened.Findings())
	for _, f := range a.redactor.Redact(a.context, text).Findings() {
		if isOneValue(text[f.Start:f.End]) {
			findings = append(findings, f)
		}
	}
	return joinOverlaps(findings)
}

// isOneValue tells a token, a name or a grouped number from a sentence.
func isOneValue(text string) bool {
	words := strings.Fields(text)
	return len(words) == 1 || !slices.ContainsFunc(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(first)
	})
}

func joinOverlaps(findings []redactor.Finding) []redactor.Finding {
	slices.SortStableFunc(findings, func(a, b redactor.Finding) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	joined := findings[:0]
	for _, f := range findings {
		if last := len(joined) - 1; last >= 0 && f.Start < joined[last].End {
			joined[last].End, joined[last].Score = max(joined[last].End, f.End), max(joined[last].Score, f.Score)
		} else {
			joined = append(joined, f)
		}
	}
	return joined
}
