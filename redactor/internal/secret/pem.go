package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	privateKeyRule = site.NewRule(Entity, "private-key", 1, site.RestOfLine)

	armour = hint.NewTextCue("private key")
	putty  = hint.NewTextCue("private-lines")

	armourLabel = scan.SetOf(capitals + digits + " ")
	dashes      = scan.SetOf("-")
	// lineGaps is what stands between the lines of a key, also when it is quoted in mail or spelt out in code.
	lineGaps = scan.SetOf(blanks + quotes + ",>\\")
)

// shortestLine is the length from which a run of base64 is taken for a line of a key.
const shortestLine = 16

// findPrivateKey reads a PEM, OpenSSH or PGP block from the words "PRIVATE KEY" in its first or last line.
func findPrivateKey(in *site.Input, mention *hint.Mention) {
	const longestLabel = 40
	label := skipBack(armourLabel, in.S, mention.Start, longestLabel)
	labelEnd := armourLabel.Skip(near(in, mention.End), mention.End)
	if in.Byte(labelEnd) != '-' || claimed(in, mention.Start) {
		return
	}
	start, end := skipBack(dashes, in.S, label, len("-----")), min(dashes.Skip(near(in, labelEnd), labelEnd), labelEnd+len("-----"))
	switch kind := strings.TrimLeft(in.S[label:mention.Start], " "); {
	case strings.HasPrefix(kind, "BEGIN"):
		in.Add(privateKeyRule, start, blockEnd(in, start, end))
	case strings.HasPrefix(kind, "END"):
		if first := linesStart(in, start); first < start {
			in.Add(privateKeyRule, first, end)
		}
	}
}

// blockEnd returns the end of the block whose first line ends at body, or start if it has no key in it.
func blockEnd(in *site.Input, start, body int) int {
	const longestHeaders = 200 // Proc-Type, DEK-Info, Version, Comment
	const longestKey = 16 << 10
	rest := in.S[body:min(len(in.S), body+longestKey)]
	closed := false
	if next := strings.Index(rest, "----"); next >= 0 {
		closed = strings.HasPrefix(strings.TrimLeft(rest[next:min(len(rest), next+len("----- END"))], "- "), "END")
		rest = rest[:next]
	}
	s := in.S[:body+len(rest)]
	first := lineGaps.Skip(s, body)
	for !isKeyLine(s[first:base64.Skip(s, first)]) {
		if first = lineGaps.Skip(s, max(first+1, base64.Skip(s, first))); first >= len(s) || first > body+longestHeaders {
			return start
		}
	}
	if !closed {
		return linesEnd(in, first)
	}
	label := armourLabel.Skip(near(in, len(s)), dashes.Skip(near(in, len(s)), len(s)))
	return min(dashes.Skip(near(in, label), label), label+len("-----"))
}

func isKeyLine(line string) bool {
	return len(line) >= shortestLine && looksRandom(line) || strings.HasPrefix(line, "MII") // how DER starts
}

// linesEnd returns the end of the base64 lines from pos. The last may be short, for the key was cut off.
func linesEnd(in *site.Input, pos int) int {
	for end := pos; ; pos = lineGaps.Skip(in.S, end) {
		next := base64.Skip(in.S, pos)
		line := in.S[pos:next]
		if len(line) < shortestLine {
			if line != "" && (end == pos || next == len(in.S) || in.S[next] != ' ' && !lowerWords.HasAll(line[1:]) && in.S[next] != ':') {
				return next
			}
			return end
		}
		end = next
	}
}

// linesStart returns where the base64 lines before pos start, for a key that has lost its beginning.
func linesStart(in *site.Input, pos int) int {
	const longestGap = 16
	start := pos
	for last := true; ; last = false {
		end := skipBack(lineGaps, in.S, pos, longestGap)
		pos = skipBack(base64, in.S, end, end)
		switch {
		case isKeyLine(in.S[pos:end]):
			start = pos
		case pos == 0 && in.S[start] != '-' && end > 0 && !lowerWords.HasAll(in.S[1:end]):
			return 0 // the text starts within a line
		case !last || pos == end:
			return start
		}
	}
}

// findPuTTY reads the lines after "Private-Lines: 14".
func findPuTTY(in *site.Input, pos int) {
	if strings.HasPrefix(in.S[pos:], ": ") {
		start := lineGaps.Skip(in.S, decimal.Skip(in.S, pos+len(": ")))
		if isKeyLine(in.S[start:base64.Skip(near(in, start), start)]) {
			in.Add(privateKeyRule, start, linesEnd(in, start))
		}
	}
}
