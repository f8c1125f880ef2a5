package config

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readTerms returns the term on each line of a file.
func readTerms(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.String(utf.BOMOverride(utf.UTF8.NewDecoder()), string(data))
	// Terms in any other encoding would load and then never match.
	if err != nil || strings.ContainsAny(text, "\x00\uFFFD") {
		return nil, fmt.Errorf("%s is neither UTF-8 nor UTF-16 with a byte-order mark: save it as UTF-8", path)
	}
	var terms []string
	rows := 0
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line = strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
		if line == "" {
			continue
		}
		if !strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number) }) {
			return nil, fmt.Errorf("%s: line %d has no letter or digit: give one term a line", path, i+1)
		}
		if strings.ContainsAny(line, ",;\t") && tableRow.MatchString(line) {
			rows++
		}
		terms = append(terms, unwrap(line))
	}
	switch {
	case len(terms) == 0:
		return nil, fmt.Errorf("%s holds no terms", path)
	case rows > max(1, len(terms)/2):
		return nil, fmt.Errorf("%s has more than one column: give one term a line, in double quotes if it holds a comma", path)
	}
	return terms, nil
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	tableRow = regexp.MustCompile(`^("[^"]*"|[^"]*)(\t|[,;]\S)`)
)

// unwrap takes off what a list or a spreadsheet puts around a term, with which it would never match.
func unwrap(term string) string {
	for _, bullet := range []string{"- ", "* ", "• "} {
		term = strings.TrimPrefix(term, bullet)
	}
	for _, quote := range []string{`"`, "'"} {
		if len(term) > 2 && strings.HasPrefix(term, quote) && strings.HasSuffix(term, quote) {
			return strings.ReplaceAll(term[1:len(term)-1], quote+quote, quote)
		}
	}
	return term
}
