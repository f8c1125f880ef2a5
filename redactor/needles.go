package redactor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file says which confirmed values, and which of their parts, are telling
// enough to be spread.

var nameInEmail = site.NewRule(names.Person, "name-in-email", 0.7, 1)

func (rec *Record) addNeedles(h *hit, value string) {
	const shortestNumber, shortestOther = 7, 5
	s := &rec.spreader
	switch entity := h.Rule.Entity; {
	case entity == names.Person:
		rec.addName(h, value)
	case entity.Name == "SECRET":
		if isDistinctive(value) {
			s.add(value, h.Rule, h.Score)
		}
	case len(value) < shortestOther, len(value) < shortestNumber && !strings.ContainsFunc(value, unicode.IsLetter):
	case s.add(value, h.Rule, h.Score) && entity.Name == "EMAIL_ADDRESS" && !rec.r.detection.Off.Has(names.Person):
		rec.addNamesInEmail(value)
	}
}

// isDistinctive reports whether a secret is neither short nor a plain word, such as "postgres".
func isDistinctive(secret string) bool {
	const shortest, longestWord = 8, 16
	if len(secret) < shortest {
		return false
	}
	isWord := !strings.ContainsFunc(secret, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '-' }) &&
		(secret[1:] == strings.ToLower(secret[1:]) || secret == strings.ToUpper(secret))
	return len(secret) > longestWord || !isWord
}

func (rec *Record) addName(h *hit, name string) {
	s := &rec.spreader
	first, size := utf8.DecodeRuneInString(name)
	isLone := strings.IndexByte(name, ' ') < 0
	switch {
	case isLone && (s.has(name) || !names.IsSure(h.Match, name)):
	case scan.IsWide(first):
		// A surname of one character is too common, and so is a given name of one.
		if count := utf8.RuneCountInString(name); count > 1 && s.add(name, h.Rule, h.Score) && count == 3 {
			s.add(name[size:], h.Rule, h.Score)
		}
	case isLone:
		if rec.isSpreadable(name) {
			s.add(name, h.Rule, h.Score)
		}
	case s.add(name, h.Rule, h.Score):
		for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !scan.IsWordRune(r) }) {
			if rec.isSpreadable(part) {
				s.add(part, h.Rule, h.Score)
			}
		}
	}
}

// isSpreadable asks the lexicon only once, as a conversation's names come back with every call.
func (rec *Record) isSpreadable(part string) bool {
	if rec.r.cache == nil {
		return names.Spreadable(part)
	}
	id := scan.FingerprintOf(part)
	id.Hi, id.Lo = id.Lo, id.Hi // apart from the ids of texts
	if rec.clean.has(id) {
		return true
	}
	if !names.Spreadable(part) {
		return false
	}
	rec.clean.add(id)
	return true
}

// addNamesInEmail looks for "Okafor" in a record that has w.okafor@example.com.
func (rec *Record) addNamesInEmail(email string) {
	local, _, _ := strings.Cut(email, "@")
	for part := range strings.FieldsFuncSeq(local, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if names.CouldBeName(part) {
			first, size := utf8.DecodeRuneInString(part)
			if name := string(unicode.ToUpper(first)) + strings.ToLower(part[size:]); !rec.r.allows(names.Person, name) {
				rec.spreader.add(name, nameInEmail, nameInEmail.Score)
			}
		}
	}
}
