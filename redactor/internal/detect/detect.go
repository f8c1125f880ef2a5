// Package detect finds the sites in a scanned text and hands each to the
// detectors that read that kind of site.
package detect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/phone"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Settings is what the user may change about detection.
type Settings struct {
	Off site.EntitySet
	// NameThreshold is 0 for names.DefaultThreshold.
	NameThreshold float64
	// Phones is the plans for numbers without a country code; nil means the default ones.
	Phones *phone.Plans
}

// Detector runs every built-in detector. It serves one goroutine.
type Detector struct {
	site.Input
	Keys hint.Reader
	// Tokens lists the long runs of the last text, which may be base64.
	Tokens []Range
	// Marks lists where the last text has @, : or =.
	Marks    []int
	Settings Settings
	// Above is the header of a table that the text starts in, for the caller to set.
	Above string
	// LastTable is the header of the last text's last table, and where its rows end.
	LastTable struct {
		Header string
		End    int
	}

	tagger names.Tagger
}

// Range is a part of a text.
type Range struct{ Start, End int }

// Announce scans text, whose key says key, as far as its Mentions and Pairs.
func (d *Detector) Announce(key hint.Key, text string) {
	in := &d.Input
	in.Reset(text)
	in.Key, in.Off = key, d.Settings.Off
	in.Matches, in.Pairs, d.Tokens = in.Matches[:0], in.Pairs[:0], d.Tokens[:0]
	in.Mentions.Find(&in.Text)
	d.findPairs()
}

// Run scans text, whose key says key, and leaves the results in Matches.
func (d *Detector) Run(key hint.Key, text string) {
	d.Announce(key, text)
	in := &d.Input
	in.AnyCues = hint.Cues{}
	for i := range in.Pairs {
		in.AnyCues = in.AnyCues.Union(in.Pairs[i].Key.Cues)
		d.atPair(&in.Pairs[i])
	}
	for i := range in.Mentions.List {
		in.AnyCues = in.AnyCues.Union(in.Mentions.List[i].Cues)
		d.atMention(&in.Mentions.List[i])
	}
	for _, pos := range d.Marks {
		d.atMark(pos)
	}
	for start, end := in.NextToken(0); start < len(text); start, end = in.NextToken(end) {
		d.Tokens = append(d.Tokens, Range{start, end})
		d.atToken(start, end)
	}
	d.visitDigits()
	d.atText()
}

func (d *Detector) findPairs() {
	in := &d.Input
	if in.Key.Says() {
		in.Pairs = append(in.Pairs, site.Pair{Key: in.Key, End: len(in.S), Closed: true})
	}
	finder := pairFinder{in: in, keys: &d.Keys}
	d.Marks = in.AppendMarks(d.Marks[:0])
	for _, pos := range d.Marks {
		if in.S[pos] != '@' {
			finder.at(pos)
		}
	}
	count := len(in.Pairs)
	d.findElements()
	d.findTables()
	if len(in.Pairs) > count {
		slices.SortStableFunc(in.Pairs, func(a, b site.Pair) int { return cmp.Compare(a.Start, b.Start) })
	}
}

// visitDigits visits each number, and each word that mixes letters and digits.
func (d *Detector) visitDigits() {
	in := &d.Input
	words := in.Words
	for pos := in.NextDigit(0); pos < len(in.S); pos = in.NextDigit(pos) {
		first := in.WordAt(pos)
		start, end := int(words[first].Start), int(words[first].End)
		if routine := routineEnd(&in.Text, start, end); routine > start {
			pos = routine
			continue
		}
		if pos > start || in.DigitsEnd(pos) < end {
			d.atCode(first)
			pos = end
			continue
		}
		last, digits, wrapped := first, end-start, false
		for ; last+1 < len(words); last++ {
			nextStart, nextEnd := int(words[last+1].Start), int(words[last+1].End)
			if !scan.IsDigit(in.S[nextStart]) || in.DigitsEnd(nextStart) < nextEnd {
				break
			}
			if gap := in.S[end:nextStart]; !joinsDigits(gap) {
				if wrapped || !wrapsDigits(gap, digits, in.Byte(start-1), last > first) {
					break
				}
				wrapped = true
			}
			end, digits = nextEnd, digits+nextEnd-nextStart
		}
		d.atNumber(site.Number{First: first, Last: last, Start: start, End: end, Digits: digits, Wrapped: wrapped})
		pos = end
	}
}

var digitJoiners = scan.NewSet(" -./()", false)

func joinsDigits(gap string) bool {
	if len(gap) == 3 {
		return gap == " - " || gap == " / "
	}
	return len(gap) > 0 && len(gap) <= 2 && digitJoiners.Has(gap[0]) && digitJoiners.Has(gap[len(gap)-1])
}

// wrapsDigits reports whether gap breaks a line in a number that is plainly unfinished after
// so many digits, which follow the byte lead. A line break alone more often parts the rows of a table.
func wrapsDigits(gap string, digits int, lead byte, grouped bool) bool {
	international := lead == '+' && grouped
	const longestGap, longestAreaCode, fewestComplete = 12, 5, 10
	if gap == "" || len(gap) > longestGap || gap[0] != '-' && gap[0] != ')' && !international || strings.Count(gap, "\n") != 1 {
		return false
	}
	switch strings.TrimSpace(gap) {
	case "-":
		return true
	case ")":
		return lead == '(' && digits <= longestAreaCode || international && digits < fewestComplete
	case "":
		return digits < fewestComplete
	}
	return false
}
