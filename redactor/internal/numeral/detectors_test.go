package numeral_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
	"github.com/scrim/scrim/redactor/internal/hint"
)

// These tests run the detectors of numbers and addresses together.

// shapes are texts that are dense with candidates. Each # becomes a random digit.
var shapes = []struct{ name, text string }{
	{"log", "2026-11-0# 1#:2#:3#.### INFO req=a#f#c##e###b#d## status=200 bytes=##### peer=10.#.##.1##:5#### ts=17########\n"},
	{"phones", "###-###-####, +44 20 7### ####, 0# ## ## ## ##, (4##) 5##-####, "},
	{"cued phones", "call me on ########## or "},
	{"cued ids", "ssn ######### passport "},
	{"cues", "ssn card phone # "},
	{"single digits", "# "},
	{"pairs", "0# "},
	{"fours", "4### "},
	{"dashes", "0##-"},
	{"dots", "#."},
	{"colons", "2###:"},
	{"ats", "a@b."},
	{"wide", "电1##########"},
}

func fill(shape string, size int) string {
	random := rand.New(rand.NewPCG(7, 11))
	text := []byte(strings.Repeat(shape, size/len(shape)))
	for i, c := range text {
		if c == '#' {
			text[i] = byte('0' + random.IntN(10))
		}
	}
	return string(text)
}

func TestNoAllocation(t *testing.T) {
	detector := new(detect.Detector)
	for _, shape := range shapes {
		text := fill(shape.text, 4096)
		assert.Zero(t, testing.AllocsPerRun(3, func() { detector.Run(hint.Key{}, text) }), shape.name)
	}
}

func BenchmarkDenseText(b *testing.B) {
	detector := new(detect.Detector)
	for _, shape := range shapes {
		for _, size := range []int{1 << 14, 1 << 18} {
			text := fill(shape.text, size)
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				detector.Run(hint.Key{Hint: hint.Identifier}, text) // compiles the plans
				for b.Loop() {
					detector.Run(hint.Key{Hint: hint.Identifier}, text) // the key keeps the name tagger out
				}
			})
		}
	}
}

// FuzzMatchesAreInBounds builds texts from pieces, since random bytes seldom make a candidate.
func FuzzMatchesAreInBounds(f *testing.F) {
	pieces := strings.Split("0|1|00|44|20|415|555|0132|4539|6499|7969|6826|4155550132|536407102|2001|db8|ff|DE89|AB|x|ext|a|com|"+
		" | | |-|-|.|.|/|(|)|+|:|::|@|=|'|\"|,|\n|.0| - |ssn|phone|card|passport|mac|is|order|电话|é|\xff|0x|bc1", "|")
	random := rand.New(rand.NewPCG(3, 5))
	for range 500 {
		seed := make([]byte, 100)
		for i := range seed {
			seed[i] = byte(random.Uint32())
		}
		f.Add(seed)
	}
	detector := new(detect.Detector)
	f.Fuzz(func(t *testing.T, choices []byte) {
		var text strings.Builder
		for i, choice := range choices[:min(len(choices), 256)] { // each prefix is run, so the work is quadratic
			text.WriteString(pieces[int(choice)%len(pieces)])
			detector.Run(detector.Keys.Of([]string{"", "phone", "ssn", "card"}[i%4]).Key, text.String())
			for _, match := range detector.Matches {
				if match.Start < 0 || match.End > text.Len() {
					require.Fail(t, "out of bounds", "%s in %q", match.Rule.Name, text.String())
				}
			}
			if choice%16 == 0 {
				text.Reset()
			}
		}
	})
}

func TestNumbersWrappedOverALine(t *testing.T) {
	detecttest.Check(t, "PHONE_NUMBER",
		"see «415-555-\n0132» now", "see «(415)\r\n555-0132»", "see «415-\n  555-0132»", "see «+44 20 7946\n0813»", "«415-555-0132»-\n12",
		"call me on «415 555\n0132» today", "we are on «020 7946\n0813», thanks", "it is «(415) 555 \r\n> 0132».", "Phone: «415\n555 0132»", "or «+44\n20 7946 0813»",
		"if nobody is at the front desk then try «415 555\n0132» instead", "rappelez le «06 12 34\n56 78» merci", "see «+49 30 9018\n2012»",
		"call «415 555 0132»\n12 items", "a 415 555\n1320 b", "phone: «020 7946 0813»\n2024-01-15",
		"«+1 415 555 0132»\n12 items", "415 555\n1320 200", "2024-01-\n15 10", "f(3)\n1200 3400", "(at 415)\n5550132")
	detecttest.Check(t, "US_SSN", "it is «536-40-\n7102».", "«536-\r\n  40-7102»", "ssn «536-\n407102»", "my SSN is «536 40\n7102».", "order 536-40-\n7102", "536\n40\n7102")
}
