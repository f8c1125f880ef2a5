package redactor

import "regexp"

// Reveal replaces the encrypted tokens in text with their values, escaped for the JSON
// or the query that they stand in. It leaves those that it cannot open, and the error says why.
func (r *Redactor) Reveal(text string) (string, error) {
	rec := r.NewRecord()
	defer rec.Release()
	lead := ""
	if indentedMember.MatchString(text) {
		lead = "{"
	}
	rec.add(&Field{}, lead+text)
	leaves := rec.leaves
	return r.keyring.Reveal(text, func(pos int, value string) string {
		for pos += len(lead); len(leaves) > 0; leaves = leaves[1:] {
			t := leaves[0].text
			if start, end := rec.texts.Locate(t, 0, len(t.S)); pos < start {
				break
			} else if pos < end {
				return rec.texts.Encode(t, value)
			}
		}
		return value
	})
}

// indentedMember is the start of a line of formatted JSON.
var indentedMember = regexp.MustCompile(`^\s*"[^"]*": "`)
