package config

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readTerms returns the lines of a terms file that are not blank.
func readTerms(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	// Terms in any other encoding would load and then never match.
	if err != nil || strings.ContainsAny(text, "\x00\uFFFD") {
		return nil, fmt.Errorf("%s is neither UTF-8 nor UTF-16 with a byte-order mark: save it as UTF-8", path)
	}
	var terms []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if term := strings.TrimSpace(line); term != "" {
			terms = append(terms, term)
		}
	}
	if len(terms) == 0 {
		return nil, fmt.Errorf("%s holds no terms", path)
	}
	return terms, nil
}
