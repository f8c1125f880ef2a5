package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file tells a bare value under a secret key from code and prose.

var (
	lowerWords = scan.SetOf(minuscule + " ")
	spokenText = scan.SetOf(digits + letters + " !")
)

// findUnquoted takes the value of a pair that is not closed.
func findUnquoted(in *site.Input, pair *site.Pair) {
	start := pair.Start
	if scan.OneOf(in.Byte(start-1), quotes) && (scan.OneOf(in.S[start], "+),;") || closesString(in.S[start:pair.End])) {
		return
	}
	if in.Byte(pair.KeyStart-1) == '/' && findAfterUser(in, start) {
		return
	}
	if pair.Key.Cues.Has(phraseKey) && findPassphrase(in, start) || findLine(in, pair) || findAppPassword(in, start) {
		return
	}
	if strings.HasPrefix(in.S[start-1:], "={") {
		if braced := bracketed(in, start); in.Byte(start+len(braced)) == ';' && !isTemplate(braced) {
			in.Add(keyRule, start+1, start+len(braced)-1) // ODBC's quotes
			return
		}
	}
	end := bareEnd(in, start, judged(in, pair))
	if end-start < len("123") {
		return
	}
	value := in.S[start:end]
	if strings.HasPrefix(in.S[pair.KeyStart:], "PASS:") || strings.HasPrefix(in.S[pair.KeyStart:], "PWD=/") ||
		in.Byte(pair.KeyStart-1) == ':' && strings.HasPrefix(in.S[pair.KeyStart:], "secret:") {
		return // a test's result, the working directory, a resource's name
	}
	if strings.HasPrefix(in.S[end-1:], "-...") || strings.HasPrefix(in.S[end-1:], "_...") {
		return // a key's prefix alone: sk-ant-...
	}
	if fitsKey(pair.Key, value) && !in.IsWide(start) && readsAsValue(in, pair, end) && !isStandIn(in, start, end) &&
		!isCode(in, start, end) && (!scan.OneOf(in.S[start], "<[{(") || !isTemplate(bracketed(in, start))) {
		in.Add(keyRule, start, bareEnd(in, start, pair.End))
	}
}

var closingBrackets = scan.SetOf(">]})\n")

// bracketed returns the text from the bracket at start to the first closing one.
func bracketed(in *site.Input, start int) string {
	s := near(in, start)
	return s[start:min(len(s), closingBrackets.Next(s, start)+1)]
}

// readsAsValue tells a password that is a plain word from a variable and from the start of a sentence.
func readsAsValue(in *site.Input, pair *site.Pair, end int) bool {
	start := pair.Start
	value := in.S[start:end]
	tight := in.Byte(start-1) == '=' && in.Byte(start-2) != ' '
	inCode := scan.OneOf(in.Byte(end), ",;)}")
	if isVariable(in, start, end) && (inCode && in.Byte(end) != ';' ||
		!tight && (inCode || pair.Mark == '=' || in.Byte(start-2) == '=' || in.Byte(end) == ' ')) {
		return false
	}
	before := in.Byte(pair.KeyStart - 1)
	if tight {
		// A last keyword argument passes on the variable of its name.
		return value != in.S[pair.KeyStart:start-1] || before != ' ' || !scan.OneOf(in.Byte(pair.KeyStart-2), " ,")
	}
	if looksChosen(value) || decimal.HasAll(value) {
		return true
	}
	if hasSuffix(in.Lower[:start], "the secret: ") {
		return false
	}
	// Settings start their line, and a struct's fields are capitalised.
	if in.Byte(start-2) == '=' && !scan.OneOf(before, "\r\n\x00") ||
		inCode && in.IsUpper(pair.KeyStart) && (before == '{' || in.Byte(end+1) == '\n') {
		return false
	}
	next := in.WordAt(end-1) + 1
	ends := in.Byte(end) != ' ' || next == len(in.Words) || in.Gap(next) != " " || scan.OneOf(in.Byte(int(in.Words[next].End)), ":=") || in.Word(next) == "and"
	word := strings.TrimRight(value, "!")
	return ends && word != "" && plainWord.HasAll(word) && !describes(in, start, start+len(word))
}

// findLine finds a password with spaces in it, on a form's line of its own.
func findLine(in *site.Input, pair *site.Pair) bool {
	const longest = 48
	if pair.Mark != ':' || !scan.IsAlnum(in.S[pair.Start]) || in.Byte(pair.End) != ' ' || !scan.OneOf(in.Byte(pair.KeyStart-1), "\r\n\x00") ||
		!strings.EqualFold(in.S[pair.KeyStart:pair.Start], "password: ") {
		return false
	}
	end := spokenText.Skip(near(in, pair.Start), pair.Start)
	if end <= pair.End || end-pair.Start > longest || !scan.OneOf(in.Byte(end), "\r\n\x00") || !areFreeWords(in, pair.Start, end) {
		return false
	}
	in.Add(keyRule, pair.Start, end)
	return true
}

// findAppPassword finds Google's four groups of four letters, which end their line.
func findAppPassword(in *site.Input, start int) bool {
	const layout = "abcd efgh ijkl mnop"
	end := start + len(layout)
	if end > len(in.S) || !scan.OneOf(in.Byte(end), "\r\n\x00") {
		return false
	}
	for i := range len(layout) {
		if c := in.S[start+i]; c != layout[i] && (!isLower(c) || layout[i] == ' ') {
			return false
		}
	}
	if !areFreeWords(in, start, end) {
		return false
	}
	in.Add(keyRule, start, end)
	return true
}

// findPassphrase finds four or more lower-case words in a row.
func findPassphrase(in *site.Input, start int) bool {
	const fewestSpaces = 3
	value := strings.TrimRight(in.S[start:lowerWords.Skip(near(in, start), start)], " ")
	end := start + len(value)
	if strings.Count(value, " ") < fewestSpaces || in.IsWord(end) && !in.IsWide(end) || isSentence(in, start, end) ||
		ordinary.Has(in, in.WordAt(start)) {
		return false
	}
	in.Add(keyRule, start, end)
	return true
}
