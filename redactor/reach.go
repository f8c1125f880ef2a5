package redactor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/address"
	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file says how much of a growing text later bytes could still change.
//
// It counts in runs of non-space bytes, as rules do. An escape, an entity, a
// query string and a token all lie inside one run, so holding the last run
// holds whichever of them is unfinished.

// reach is how many complete runs the enabled rules read from the start of a match.
type reach struct {
	// words holds for any run. numbers holds near a digit or a cue.
	words, numbers int
	// lines says that some rule reads to the end of a line.
	lines bool
}

const (
	// phraseRuns is how far a rule of site.RestOfLine reads when no quote or key
	// marks its value out. The longest such value is a recovery phrase of 24 words.
	phraseRuns = 26
	// leadRuns is how many runs a value may have before its first digit: AB 12, Rue de la Paix 3.
	leadRuns = 6
	// cueBytes is how far after a cue its value may start.
	cueBytes = 64
	// longestQuoted is how long a quotation after a cue may stay open.
	longestQuoted = 1024
	// closerBytes is how much has to follow a closing quote or "<" for a rule to have read it, with its tag.
	closerBytes = 64
	// wrappedLine is the shortest line of base64 that may go on in the next.
	wrappedLine = 60
)

func (r *Redactor) reach() reach {
	reach := reach{words: max(1, r.custom.LongestTerm)}
	for _, rule := range site.Rules() {
		switch spelling := rule.Entity.Spelling; {
		case r.detection.Off.Has(rule.Entity):
		case rule.Reach == site.RestOfLine:
			reach.lines, reach.numbers = true, max(reach.numbers, phraseRuns)
		case (spelling == site.Exact || spelling == site.Caseless) && rule.Entity != address.Entity:
			reach.words = max(reach.words, rule.Reach)
		default: // every value has a digit or a cue
			reach.numbers = max(reach.numbers, rule.Reach)
		}
	}
	reach.lines = reach.lines || len(r.fields) > 0
	reach.numbers = max(reach.numbers, reach.words)
	return reach
}

// stretch is a part of a window.
type stretch struct{ start, end int }

// settledIn returns how far the window that rec has screened is settled. The
// window starts at base in the text, and the runs are what was not settled of that.
func (reach reach) settledIn(rec *Record, window string, base int, runs []run, edits []edit) int {
	from := runs[0].start - base
	// What has to be given out in one piece, and what is still open.
	whole := rec.structures(window, from, base == 0)
	for _, e := range edits {
		whole = append(whole, stretch{e.start, e.end})
	}
	cues, open := reach.announced(rec, window, from)
	whole = append(whole, open...)

	for i := range cues {
		cues[i] += base
	}
	cut := reach.afterRuns(runs, cues) - base
	slices.SortFunc(whole, func(a, b stretch) int { return cmp.Compare(b.start, a.start) })
	for _, s := range whole {
		if s.start < cut && cut < s.end {
			cut = s.start
		}
	}
	return cut
}

// afterRuns returns the start of the first run that has too few complete runs after it.
func (reach reach) afterRuns(runs []run, cues []int) int {
	first := max(0, len(runs)-reach.numbers)
	digit := first
	for digit < len(runs) && !runs[digit].hasDigit {
		digit++
	}
	for i := first; i < len(runs); i++ {
		start, left := runs[i].start, len(runs)-i
		if left <= reach.words || digit < len(runs) && digit <= i+leadRuns ||
			slices.ContainsFunc(cues, func(end int) bool { return end <= runs[i].end && start <= end+cueBytes }) {
			return start
		}
	}
	return runs[0].start
}

type run struct {
	stretch
	hasDigit bool
}

// appendRuns divides text[from:] into runs, of which the last is unfinished. Each
// takes in the spaces after it. Punctuation alone and a line of wrapped base64
// count with the next run; in scripts without spaces a few characters are a run.
func appendRuns(runs []run, text string, from int) []run {
	start, letters, wide, inGap, hasDigit := from, 0, 0, false, false
	for pos := from; pos < len(text); {
		if c := text[pos]; c == ' ' {
			pos, inGap = pos+1, true
			continue
		} else if scan.IsAlnum(c) && !inGap {
			pos, letters, hasDigit = pos+1, letters+1, hasDigit || scan.IsDigit(c)
			continue
		}
		r, size := utf8.DecodeRuneInString(text[pos:])
		isSpace, isWide := unicode.IsSpace(r), r >= utf8.RuneSelf && scan.IsWide(r)
		if !isSpace && inGap && letters+wide > 0 || isWide && wide == site.WideRun {
			runs = append(runs, run{stretch{start, pos}, hasDigit})
			start, letters, wide, hasDigit = pos, 0, 0, false
		}
		switch {
		case isWide:
			wide++
		case (r == '\n' || r == '\r') && pos-start >= wrappedLine && !strings.ContainsAny(text[pos-wrappedLine:pos], " ."):
			letters = 0
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			letters++
		}
		pos, inGap, hasDigit = pos+size, isSpace, hasDigit || unicode.IsDigit(r)
	}
	return append(runs, run{stretch{start, len(text)}, hasDigit})
}

// structures returns the JSON values in window[from:]. A member's meaning may
// depend on any other. One that is still open reaches the end of the window.
func (rec *Record) structures(window string, from int, isStart bool) (found []stretch) {
	read := func(pos int) int {
		end, _ := rec.lexer.Read(window, pos, rec.r.maxDepth)
		rec.lexer.Tokens = rec.lexer.Tokens[:0]
		return end
	}
	if first := skipSpace(window, 0); isStart && from <= first && first < len(window) && (window[first] == '[' || window[first] == '"') {
		from = max(read(first), first+1)
		found = append(found, stretch{first, from})
	}
	for {
		next := strings.IndexByte(window[from:], '{')
		if next < 0 {
			return found
		}
		start := from + next
		from = start + 1
		if quote, escaped := openingQuote(window, from); escaped {
			from = decode.StringEnd(window, start, quote)
		} else if quote != 0 {
			from = max(from, read(start))
		}
		found = append(found, stretch{start, from})
	}
}

// valueOpeners are what the rules that read a whole line take to start a value.
const valueOpeners = "\"'`“‘„«「*>"

// announced returns where the window's cues end, and the stretches in which a
// match may be under way: an unfinished line from where a key or a cue opens a
// value, and whatever a custom pattern could still grow from.
func (reach reach) announced(rec *Record, window string, from int) (cues []int, open []stretch) {
	const opensValue = hint.Secret | hint.Authorization | hint.Cookie | hint.Address | hint.Person
	d := &rec.detector
	for i := range rec.leaves[:rec.values[0].endLeaf] {
		l := &rec.leaves[i]
		if l.text.S == "" {
			continue
		}
		at := func(pos int) int {
			start, _ := rec.texts.Locate(l.text, min(pos, len(l.text.S)-1), len(l.text.S))
			return start
		}
		_, leafEnd := rec.texts.Locate(l.text, 0, len(l.text.S))
		if leafEnd < from {
			continue
		}
		hold := func(pos int) { open = append(open, stretch{at(pos), leafEnd + 1}) }
		if leafEnd == len(window) {
			hold(rec.r.custom.OpenFrom(l.text.S))
		}
		if d.S != l.text.S || d.Key != l.key { // most often the detectors have just read it
			d.Announce(l.key, l.text.S)
		}
		lastLine := strings.LastIndexByte(l.text.S, '\n') + 1
		openLine := reach.lines && leafEnd == len(window)
		for _, pair := range d.Pairs {
			cues = append(cues, at(pair.Start))
			closed := pair.Closed && pair.End+closerBytes < len(l.text.S)
			if openLine && pair.Start >= lastLine && !closed && (pair.Key.Has(opensValue) || pair.Key.Action != hint.Screen) {
				hold(pair.Start)
			}
		}
		searched := max(lastLine, len(l.text.S)-longestQuoted)
		for _, mention := range d.Mentions.List {
			cues = append(cues, at(mention.End))
			if start, end := max(searched, mention.End), min(mention.End+cueBytes, len(l.text.S)); openLine && start < end {
				if opener := rec.unclosedOpener(l.text.S, start, end); opener >= 0 {
					hold(opener)
				}
				searched = end
			}
		}
	}
	return cues, open
}

// endsPlaceholder reports whether the > that text ends in opens no element: <EMAIL_ADDRESS_1> holds a cue.
func (rec *Record) endsPlaceholder(text string) bool {
	text = text[max(0, len(text)-cueBytes):]
	p, ok := rec.r.names.Next(text, max(0, strings.LastIndexByte(text, '<')))
	return ok && p.End == len(text) && text[p.Start:] != "<SECRET>" // that may be a tag
}

// unclosedOpener returns where, from start to end, a quotation or an element's
// content begins that text does not close, or -1.
func (rec *Record) unclosedOpener(text string, start, end int) int {
	for pos := start; pos < end; pos++ {
		if scan.IsAlnum(text[pos]) || text[pos] == ' ' {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[pos:])
		isApostrophe := r == '\'' && pos > 0 && scan.IsAlnum(text[pos-1])
		if isApostrophe || !strings.ContainsRune(valueOpeners, r) || r == '>' && rec.endsPlaceholder(text[:pos+1]) {
			continue
		}
		if rest := text[pos+size:]; rest != "" && rest[0] != ' ' && rest[0] != '*' &&
			!strings.ContainsAny(rest[:max(0, len(rest)-closerBytes)], closerOf(r)) {
			return pos
		}
	}
	return -1
}

func closerOf(opener rune) string {
	switch opener {
	case '“', '‘', '„', '«', '「':
		return "”’“»」"
	case '>':
		return "<"
	}
	return string(opener)
}
