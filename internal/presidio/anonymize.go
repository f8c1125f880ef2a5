package presidio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxAnonymizedBytes bounds the values read and written for one request. Results that overlap,
// or a long new_value, would otherwise multiply its size.
const maxAnonymizedBytes = 2 * maxBodyBytes

type anonymizeRequest struct {
	Text    *string `json:"text"`
	Results []struct {
		Entity string   `json:"entity_type"`
		Start  *int     `json:"start"`
		End    *int     `json:"end"`
		Score  *float64 `json:"score"`
	} `json:"analyzer_results"`
	Anonymizers map[string]anonymizer `json:"anonymizers"`
}

type anonymizeReply struct {
	Text  string `json:"text"`
	Items []item `json:"items"`
}

// item is one replacement, with its offsets in the output, in code points.
type item struct {
	Start    int     `json:"start"`
	End      int     `json:"end"`
	Entity   string  `json:"entity_type"`
	Text     string  `json:"text"`
	Operator string  `json:"operator"`
	Score    float64 `json:"score"`
}

func (s *service) anonymize(request *anonymizeRequest) (any, error) {
	if request.Text == nil || request.Results == nil {
		return nil, errors.New(`"text" and "analyzer_results" are required`)
	}
	text := []rune(*request.Text)
	spans, err := request.spans(len(text))
	if err != nil {
		return nil, err
	}
	operators, err := operatorsOf(request.Anonymizers)
	if err != nil {
		return nil, err
	}
	record := s.policy.NewRecord()
	defer record.Release()

	spans = resolveConflicts(spans, text)
	items := make([]item, len(spans))
	var out strings.Builder
	copied, written, work := 0, 0, 0
	for i, span := range spans {
		if span.Start > copied {
			out.WriteString(string(text[copied:span.Start]))
			written += span.Start - copied
		}
		op := cmp.Or(operators[span.Entity], operators[defaultKey])
		if op == nil {
			op = s.configuredOperator(record, span.Entity)
		}
		value := string(text[span.Start:span.End])
		replacement := op.apply(span.Entity, value)
		if work += len(value) + len(replacement); work > maxAnonymizedBytes {
			return nil, fmt.Errorf("the values and their replacements are over %d bytes", maxAnonymizedBytes)
		}
		out.WriteString(replacement)
		end := written + utf8.RuneCountInString(replacement)
		items[i] = item{written, end, span.Entity, replacement, op.name, span.Score}
		copied, written = span.End, end
	}
	out.WriteString(string(text[copied:]))
	slices.Reverse(items)
	return anonymizeReply{out.String(), items}, nil
}

func (r *anonymizeRequest) spans(length int) ([]result, error) {
	spans := make([]result, len(r.Results))
	for i, given := range r.Results {
		switch {
		case given.Entity == "" || given.Start == nil || given.End == nil || given.Score == nil:
			return nil, fmt.Errorf(`"analyzer_results"[%d] needs "entity_type", "start", "end" and "score"`, i)
		case *given.Start < 0 || *given.Start > *given.End || *given.End > length:
			return nil, fmt.Errorf(`"analyzer_results"[%d]: %d to %d is not within the text's %d code points`, i, *given.Start, *given.End, length)
		}
		spans[i] = result{Entity: given.Entity, Start: *given.Start, End: *given.End, Score: *given.Score}
	}
	return spans, nil
}

// resolveConflicts applies Presidio's rules to results, which may come from any analyzer. Afterwards both starts
// and ends ascend. Spans of different entities may still overlap in part, and each gets its replacement.
func resolveConflicts(spans []result, text []rune) []result {
	// Overlapping spans of one entity join. The joined span takes the place of the last, which settles ties below.
	slices.SortStableFunc(spans, func(a, b result) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	latest := map[string]*result{}
	for i := range spans {
		span := &spans[i]
		if earlier := latest[span.Entity]; earlier != nil && span.Start < min(earlier.End, span.End) {
			span.Start, span.End, span.Score = earlier.Start, max(earlier.End, span.End), max(earlier.Score, span.Score)
			earlier.Entity = ""
		}
		latest[span.Entity] = span
	}
	spans = slices.DeleteFunc(spans, func(span result) bool { return span.Entity == "" })

	// A span inside another goes. Of equal spans, the last with the highest score stays.
	slices.Reverse(spans)
	slices.SortStableFunc(spans, func(a, b result) int { return cmp.Or(a.Start-b.Start, b.End-a.End, cmp.Compare(b.Score, a.Score)) })
	kept := spans[:0]
	for _, span := range spans {
		last := len(kept) - 1
		switch {
		case last >= 0 && span.End <= kept[last].End:
		case last >= 0 && span.Entity == kept[last].Entity && onlySpaces(text[min(kept[last].End, span.Start):span.Start]):
			kept[last].End, kept[last].Score = span.End, span.Score
		default:
			kept = append(kept, span)
		}
	}
	return kept
}

func onlySpaces(gap []rune) bool {
	return len(gap) > 0 && !slices.ContainsFunc(gap, func(r rune) bool { return r != ' ' })
}
