// Package input cuts a stream of text, JSON, JSON Lines or OTLP/JSON, in any mixture, into records that can be
// screened one by one in bounded memory. The texts of the parts, in order, are the stream.
package input

import (
	"strings"
	"unicode/utf8"
)

// MaxPartBytes is the longest line, JSON string or OTLP request that is read.
const MaxPartBytes = 128 << 20

// A Record is parts that are screened together.
type Record []Part

// A Part is a stretch of the stream.
type Part struct {
	Kind Kind
	Text string
	At   Position
	// Path is, for a Member or OTLP, the names that lead to it. An item of an array has the name "".
	Path []string
	// Ordinal is, for a Member that is a name, its place in its object, from 1.
	Ordinal int
	// Cuts are, for Text, the offsets of the lines that do not carry on from the line before.
	Cuts []int
	// Header is, for Text further down, a line near the stream's start that may name the columns of a table.
	Header string
}

// Kind says what a Part holds.
type Kind uint8

// The kinds.
const (
	// Syntax is white space and JSON punctuation.
	Syntax Kind = iota
	// Text is whole lines.
	Text
	// Document is one valid JSON object or array.
	Document
	// Member is a valid JSON name or value in a document that is taken apart, for its size or for the OTLP in it.
	Member
	// OTLP is the array under resourceSpans, resourceLogs or resourceMetrics, which ends its Path.
	OTLP
	// BrokenOTLP is a line that holds OTLP but is not valid JSON. Read as text, its keys would not mark its values.
	BrokenOTLP
)

// Position is a place in the stream. Both count from 1, and Column counts characters.
type Position struct{ Line, Column int }

// After returns the position after text, which starts at p. A line ends in LF, CRLF or CR.
func (p Position) After(text string) Position {
	if returns := strings.Count(text, "\r"); returns > 0 {
		p.Line += returns - strings.Count(text, "\r\n")
	}
	p.Line += strings.Count(text, "\n")
	if last := strings.LastIndexAny(text, "\r\n"); last >= 0 {
		p.Column, text = 1, text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}
