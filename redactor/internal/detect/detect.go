// Package detect finds the sites in a scanned text and hands each to the
// detectors that read that kind of site.
package detect

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/phone"
	"github.com/scrim/scrim/redactor/internal/placeholder"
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
	// Placeholders is what an earlier pass may have left.
	Placeholders placeholder.Names
}

// Detector runs every built-in detector. It serves one goroutine.
type Detector struct {
	site.Input
	Keys hint.Reader
	// Tokens lists the long runs of the last text, which may be base64.
	Tokens []scan.Range
	// Paddings lists where the last text has an = that ends a word, as base64's does.
	Paddings []int
	Settings Settings
	// Above is the header of a table that the text starts in, for the caller to set.
	Above string
	// LastTable is the header of the last text's last table, and where its rows end.
	LastTable struct {
		Header string
		End    int
	}

	marks  []int // each @, and each : that is not in a time of day
	binds  []bind
	tagger names.Tagger
}

// Announce scans text, whose key says key, as far as its Mentions and Pairs.
func (d *Detector) Announce(key hint.Key, text string) {
	in := &d.Input
	in.Reset(text)
	in.Key, in.Off = key, d.Settings.Off
	in.Matches, in.Pairs, d.Tokens = in.Matches[:0], in.Pairs[:0], d.Tokens[:0]
	in.Mentions.Find(&in.Text)
	for i := range in.Mentions.List {
		if start := in.Mentions.List[i].Start; (in.Byte(start-1) == '<' || in.Byte(start-1) == '_') && in.IsUpper(start) {
			d.dropMentionsInPlaceholders()
			break
		}
	}
	d.findPairs()
}

// dropMentionsInPlaceholders keeps <PHONE_NUMBER> from announcing the next number to a second pass.
func (d *Detector) dropMentionsInPlaceholders() {
	p, ok := d.Settings.Placeholders.Next(d.S, 0)
	d.Mentions.List = slices.DeleteFunc(d.Mentions.List, func(m hint.Mention) bool {
		for ok && p.End <= m.Start {
			p, ok = d.Settings.Placeholders.Next(d.S, p.End)
		}
		return ok && p.Start < m.End
	})
}

// Run scans text, whose key says key, and leaves the results in Matches.
func (d *Detector) Run(key hint.Key, text string) {
	d.Announce(key, text)
	in := &d.Input
	in.AnyCues = hint.Cues{}
	for i := range in.Pairs {
		if pair := &in.Pairs[i]; pair.Key.Announces() {
			in.AnyCues = in.AnyCues.Union(pair.Key.Cues)
			d.atPair(pair)
		}
	}
	for i := range in.Mentions.List {
		in.AnyCues = in.AnyCues.Union(in.Mentions.List[i].Cues)
		d.atMention(&in.Mentions.List[i])
	}
	for _, pos := range d.marks {
		d.atMark(pos)
	}
	d.Tokens = in.AppendTokens(d.Tokens)
	for _, token := range d.Tokens {
		d.atToken(token.Start, token.End)
	}
	d.visitDigits()
	d.atText()
}

func (d *Detector) findPairs() {
	in := &d.Input
	if in.Key.Says() {
		in.Pairs = append(in.Pairs, site.Pair{Key: in.Key, End: len(in.S), Closed: true})
	}
	finder := pairFinder{Detector: d}
	d.marks, d.Paddings, d.binds = d.marks[:0], d.Paddings[:0], d.binds[:0]
	for i, next := 0, 0; i < len(in.Blocks); i++ {
		for marks := in.Blocks[i].Mark; marks != 0; marks &= marks - 1 {
			pos := i*scan.BlockSize + bits.TrailingZeros64(marks)
			switch from := (*[4]byte)(in.Lower[pos:]); {
			case from[0] == '=':
				if !scan.IsAlnum(from[1]) && in.IsWord(pos-1) && !in.IsWord(pos+1) {
					d.Paddings = append(d.Paddings, pos)
				}
				finder.at(pos)
			case pos < next:
			case from[3] == ':' && isInClock(&in.Text, pos):
				next = pos + len(":41:")
			default:
				if d.marks = append(d.marks, pos); from[0] == ':' {
					finder.at(pos)
				}
			}
		}
	}
	count := len(in.Pairs)
	d.findElements()
	d.findTables()
	if len(d.binds) > 0 {
		d.findParameters()
	}
	if len(in.Pairs) > count || finder.unsorted {
		slices.SortStableFunc(in.Pairs, func(a, b site.Pair) int { return cmp.Compare(a.Start, b.Start) })
	}
}
