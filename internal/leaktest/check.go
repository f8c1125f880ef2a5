package leaktest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// fixedFields are the members of OTLP/JSON that redaction must never change.
var fixedFields = map[string]bool{
	"traceId": true, "spanId": true, "parentSpanId": true,
	"timeUnixNano": true, "observedTimeUnixNano": true, "startTimeUnixNano": true, "endTimeUnixNano": true,
}

// Check lists what is wrong with output, the OTLP/JSON that came out for
// c.Request: values that leaked, text that was lost, and structure that broke.
func (c Case) Check(output []byte) []string {
	var faults []string
	before, after := Readable(string(c.Request)), Readable(string(output))
	for _, planted := range c.Gone {
		if !planted.In(before) {
			faults = append(faults, fmt.Sprintf("bad case: %q is not in the input", planted.Value))
		} else if planted.In(after) {
			faults = append(faults, fmt.Sprintf("leaked: %s %q", planted.Type, planted.Value))
		}
	}
	for _, text := range c.Kept {
		if !strings.Contains(after, norm.NFC.String(text)) {
			faults = append(faults, fmt.Sprintf("lost: %q", text))
		}
	}
	return append(faults, c.Broken(output)...)
}

// In reports whether the value, or a part that gives it away, is in readable,
// which comes from Readable.
func (p Planted) In(readable string) bool {
	value := norm.NFC.String(p.Value)
	parts := []string{value}
	switch p.Type {
	case "PERSON":
		if []rune(value)[0] > 0x24F { // no spaces mark off a word in Chinese or Korean
			break
		}
		parts = append(parts, slices.DeleteFunc(strings.Fields(value), func(word string) bool { return len(word) < 4 })...)
		return slices.ContainsFunc(parts, func(word string) bool {
			return strings.Contains(readable, word) &&
				regexp.MustCompile(`(^|[^A-Za-z])`+regexp.QuoteMeta(word)+`($|[^A-Za-z])`).MatchString(readable)
		})
	case "EMAIL_ADDRESS":
		if local, _, _ := strings.Cut(value, "@"); len(local) >= 8 {
			parts = append(parts, local[:min(len(local), 12)])
		}
	case "PHONE_NUMBER", "CREDIT_CARD", "IBAN_CODE", "SECRET":
		parts = append(parts, value[max(0, len(value)-9):])
	}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(readable, part) })
}

// Broken lists the ids and times that changed, the attributes that are missing,
// and the values that were JSON and no longer are.
func (c Case) Broken(output []byte) []string {
	before, _ := parseJSON(string(c.Request))
	after, ok := parseJSON(string(output))
	if !ok {
		return []string{"broken: the output is not JSON"}
	}
	faults := compare("", before, after)
	slices.Sort(faults)
	return faults
}

// compare relies on redaction keeping the order of lists, attributes included.
func compare(path string, before, after any) []string {
	var faults []string
	switch before := before.(type) {
	case map[string]any:
		members, _ := after.(map[string]any)
		if key, ok := before["key"].(string); ok {
			if members == nil {
				return []string{"broken: attribute removed at " + path + "/" + key}
			}
			path += ":" + key
		}
		for name, value := range before {
			if !fixedFields[name] {
				faults = append(faults, compare(path+"/"+name, value, members[name])...)
			} else if was := fmt.Sprint(value); strings.Trim(was, "0") != "" && was != fmt.Sprint(members[name]) {
				faults = append(faults, "broken: changed "+path+"/"+name)
			}
		}
	case []any:
		items, _ := after.([]any)
		items = append(slices.Clone(items), make([]any, len(before))...)
		for i, item := range before {
			faults = append(faults, compare(fmt.Sprintf("%s/%d", path, i), item, items[i])...)
		}
	case string:
		if _, wasJSON := parseJSON(before); wasJSON {
			text, _ := after.(string)
			if _, isJSON := parseJSON(text); !isJSON {
				faults = append(faults, "broken: no longer JSON at "+path)
			}
		}
	}
	return faults
}
