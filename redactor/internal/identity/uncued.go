package identity

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// AtNumber finds the numbers in a run of digit groups whose layout gives them away.
func AtNumber(in *site.Input, run *site.Number) {
	if run.Digits >= fewestDigits {
		findInRun(in, run)
	}
}

const fewestDigits = 6 // of a layout that has letters too

func findInRun(in *site.Input, run *site.Number) {
	if before := run.First - 1; before >= 0 && in.Words[before].Len() <= 2 && in.IsUpper(int(in.Words[before].Start)) {
		atWord(in, before)
	}
	if run.Wrapped {
		findWrapped(in, run)
	}
	atWord(in, run.First)
	for word := run.First + 1; word <= run.Last; word++ {
		// After a dash or a dot comes the middle of a value.
		if start := int(in.Words[word].Start); run.End-start >= fewestDigits && in.S[start-1] != '-' && in.S[start-1] != '.' {
			atWord(in, word)
		}
	}
}

// findWrapped reads a run that goes on in the next line as one value.
func findWrapped(in *site.Input, run *site.Number) {
	size := in.Words[run.First].Len()
	if size > maxLength || run.End-run.Start > len(in.Scratch) {
		return
	}
	text := strings.Join(strings.Fields(in.S[run.Start:run.End]), "")
	for _, l := range layouts[size][separators['-']] {
		if len(text) == len(l.mask) && fits(text, l.mask) && l.confirms(in, text) && standsAlone(in, run.First, run.End, l.mask) {
			in.Add(l.kind.uncued, run.Start, run.End)
		}
	}
}

// confirms checks a text that fits the layout's mask.
func (l *layout) confirms(in *site.Input, text string) bool {
	value := appendCapitals(in.Scratch[:0], text)
	return l.kind.accepts(value) && (l.kind.certain == nil || l.kind.certain(value))
}

// AtCode finds the identity number or wallet that starts with a word of letters and digits.
func AtCode(in *site.Input, word int) {
	if in.Words[word].Len() > maxLength {
		findWallet(in, word)
	} else {
		atWord(in, word)
	}
}

func atWord(in *site.Input, word int) {
	start, size := int(in.Words[word].Start), in.Words[word].Len()
	if size > maxLength {
		return
	}
	candidates := layouts[size][separators[in.Byte(start+size)]]
	for i := range candidates {
		l := &candidates[i]
		end := start + len(l.mask)
		if end > len(in.S) || scan.IsAlnum(in.Byte(end)) || !fits(in.S[start:end], l.mask) {
			continue
		}
		if l.confirms(in, in.S[start:end]) && standsAlone(in, word, end, l.mask) {
			in.Add(l.kind.uncued, start, end)
		}
	}
}

// standsAlone reports whether a value is no part of a longer one, and is not labelled as something else.
func standsAlone(in *site.Input, word, end int, mask string) bool {
	start := int(in.Words[word].Start)
	// An underscore is no joint of a value with dashes: w2_536-40-7102.pdf.
	if numeral.InIdentifier(in, start, end) && (in.Byte(start-1) == '-' || in.Byte(end) == '-' || !strings.Contains(mask, "d-d")) || numeral.InDecimal(in, start, end) {
		return false
	}
	if strings.Contains(mask, "d d") && !strings.Contains(mask, "a") && (digitsAcrossSpace(in, start-1, -1) || digitsAcrossSpace(in, end, 1)) {
		return false
	}
	label, ok := numeral.Label(in, word)
	return !ok || strings.EqualFold(in.Word(label), "id")
}

func digitsAcrossSpace(in *site.Input, pos, step int) bool {
	return in.Byte(pos) == ' ' && scan.IsDigit(in.Byte(pos+step))
}
