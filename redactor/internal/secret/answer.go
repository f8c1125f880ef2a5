package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file finds the value that stands by itself in the field after its label:
// the next cell, element or line, or the reply to a question.

var (
	fieldRule = site.NewRule(Entity, "secret-in-next-field", 0.75, site.RestOfLine)

	valueTags = site.NewWords("value string td dd")
	lineLead  = alphabet(blanks + "->")
	cellText  = alphabet(digits + letters + "!#$%&()*+,-./:;=?@[]^_{}~")
)

// findInNextField reports whether it took the value after a keyword that ends its own field.
func findInNextField(in *site.Input, mention *hint.Mention) bool {
	if !mention.Cues.Has(password) && !mention.Cues.Has(code) {
		return false
	}
	s := near(in, mention.End)
	switch rest := s[mention.End:]; {
	case strings.HasPrefix(rest, " |") && strings.HasSuffix(in.S[:mention.Start], "| "):
		// A header has more columns, or the rule under it.
		start := skip(spaces, s, mention.End+len(" |"))
		end := skip(cellText, s, start)
		bar := skip(spaces, s, end)
		row := strings.TrimLeft(s[min(bar+1, len(s)):], "\r\n| :")
		return in.Byte(bar) == '|' && oneOf(in.Byte(bar+1), "\r\n\x00") && takeField(in, mention, start, end, !strings.HasPrefix(row, "-"))
	case strings.HasPrefix(rest, "</"):
		open := skip(whiteSpace, s, min(skip(base62, s, mention.End+len("</"))+1, len(s)))
		tag := skip(base62, s, min(open+1, len(s)))
		end := skip(cellText, s, min(tag+1, len(s)))
		return in.Byte(open) == '<' && in.Byte(tag) == '>' && valueTags.Spells(in, open+1, tag) && in.Byte(end) == '<' &&
			takeField(in, mention, tag+1, end, true)
	case rest != "" && oneOf(rest[0], "?\r\n"):
		line := skip(spaces, s, mention.End+len("?"))
		if rest[0] == '?' && !oneOf(in.Byte(line), "\r\n") {
			return false
		}
		start := skip(lineLead, s, line)
		if speaker := skip(base62, s, start); rest[0] == '?' && strings.HasPrefix(s[speaker:], ": ") {
			start = speaker + len(": ")
		}
		end := skip(symbolic, s, start)
		return oneOf(in.Byte(end), "\r\n\x00") && !hasAny(codeMarks, s[start:end]) && takeField(in, mention, start, end, false)
	}
	return false
}

// codeMarks show that a line is the next statement, and no value.
var codeMarks = alphabet("()[]{}<>=,;:/_." + quotes)

// takeField takes a field's whole text. Unless certain, a password has to look like one.
func takeField(in *site.Input, mention *hint.Mention, start, end int, certain bool) bool {
	value := in.S[start:end]
	if value == "" {
		return false
	}
	fits := only(decimal, value) && isSpokenNumber(in, mention, start, end, certain) && len(value) <= len("12345678")
	if mention.Cues.Has(password) && !fits {
		fits = looksChosen(value) && scan.IsAlnum(value[0]) && !isTerm(in, start, end) || certain && len(value) > len("abc") && !describes(in, start, end)
	}
	if fits = fits && !isStandIn(in, start, end); fits {
		in.Add(fieldRule, start, end)
	}
	return fits
}

// findAfterUser finds the password in "username/password: ann / x1y2z3" and "the creds are root/x1y2z3",
// where the user's name starts at start.
func findAfterUser(in *site.Input, start int) bool {
	const longestName = 48
	s := near(in, start)
	name := skip(userName, s[:min(len(s), start+longestName)], start)
	slash := skip(spaces, s, name)
	if name == start || in.Byte(slash) != '/' || slash == len(s) {
		return false
	}
	start = skip(spaces, s, slash+1)
	end, _ := valueEnd(in, start, max(start, horizon(in, start)))
	value := in.S[start:end]
	if !looksChosen(value) || strings.Contains(value, "/") || isPath(value) || isStandIn(in, start, end) || isTerm(in, start, end) {
		return false
	}
	in.Add(proseRule, start, end)
	return true
}

var userName = alphabet(digits + letters + "._@-")

// findAfterLogin reads on from "credentials are" or "username/password:".
func findAfterLogin(in *site.Input, mention *hint.Mention) bool {
	pos := mention.End
	if next := in.WordAt(pos-1) + 1; in.Byte(pos) == ' ' && loginVerbs.Has(in, next) {
		pos = int(in.Words[next].End)
	} else if in.Byte(pos) != ':' {
		return false
	}
	return findAfterUser(in, skip(leadIn, near(in, pos), pos))
}

var (
	loginPair  = hint.NewTextCue("creds", "credentials", "username password", "user password", "user pass", "login password")
	loginVerbs = site.NewWords("is are was were")
)
