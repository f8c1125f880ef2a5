package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/scrim/scrim/internal/cli/input"
	"github.com/scrim/scrim/redactor"
)

// eachLine writes what convert makes of each line of a file, which it gets with its line end.
// Output is held back only while more input is at hand, so that a caller may wait for each answer.
func (a *app) eachLine(f *file, convert func(out *bytes.Buffer, number int, line []byte) error) error {
	stdout := textOnly(a.stdout)
	var out bytes.Buffer
	lines := bufio.NewScanner(f.text)
	lines.Buffer(nil, input.MaxPartBytes)
	moreAtHand, searched := false, 0
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if i := bytes.IndexAny(data[searched:], "\r\n"); i >= 0 {
			if end = searched + i + 1; bytes.HasPrefix(data[end-1:], []byte("\r\n")) {
				end++
			}
		} else if !atEOF || end == 0 {
			searched = end
			return 0, nil, nil
		}
		moreAtHand, searched = bytes.ContainsAny(data[end:], "\r\n"), 0
		return end, data[:end], nil
	})
	for number := 1; lines.Scan(); number++ {
		err := convert(&out, number, lines.Bytes())
		if err == nil && moreAtHand {
			continue
		}
		if err := errors.Join(write(stdout, out.Bytes()), err); err != nil {
			return err
		}
		out.Reset()
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is over the limit of %d MiB", input.MaxPartBytes>>20)
	}
	return lines.Err()
}

type span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Type  string `json:"type"`
}

// scanTexts answers each {"text"} line with a {"spans"} line, in UTF-8 byte offsets.
func (a *app) scanTexts(f *file, r *redactor.Redactor) error {
	return a.eachLine(f, func(out *bytes.Buffer, number int, line []byte) error {
		if len(bytes.TrimSpace(line)) == 0 {
			return nil
		}
		var request struct{ Text *string }
		if json.Unmarshal(line, &request) != nil || request.Text == nil {
			return fmt.Errorf(`line %d is not a JSON object with a "text" string`, number)
		}
		result := r.Redact("", *request.Text)
		spans := []span{}
		for _, found := range result.Findings() {
			spans = append(spans, span{found.Start, found.End, found.Entity})
		}
		if isFault(result.Withheld()) {
			spans = []span{{0, len(*request.Text), withheldEntity}}
		}
		writeJSON(out, map[string][]span{"spans": spans})
		return out.WriteByte('\n')
	})
}
