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
	lineLead  = scan.SetOf(blanks + "->")
	cellText  = scan.SetOf(digits + letters + "!#$%&()*+,-./:;=?@[]^_{}~")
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
		start := spaces.Skip(s, mention.End+len(" |"))
		end := cellText.Skip(s, start)
		bar := spaces.Skip(s, end)
		row := strings.TrimLeft(s[min(bar+1, len(s)):], "\r\n| :")
		return in.Byte(bar) == '|' && scan.OneOf(in.Byte(bar+1), "\r\n\x00") && takeField(in, mention, start, end, !strings.HasPrefix(row, "-"))
	case strings.HasPrefix(rest, "</"):
		open := whiteSpace.Skip(s, min(base62.Skip(s, mention.End+len("</"))+1, len(s)))
		tag := base62.Skip(s, min(open+1, len(s)))
		end := cellText.Skip(s, min(tag+1, len(s)))
		return in.Byte(open) == '<' && in.Byte(tag) == '>' && valueTags.Spells(in, open+1, tag) && in.Byte(end) == '<' &&
			takeField(in, mention, tag+1, end, true)
	case rest != "" && scan.OneOf(rest[0], "?\r\n"):
		line := spaces.Skip(s, mention.End+len("?"))
		if rest[0] == '?' && !scan.OneOf(in.Byte(line), "\r\n") {
			return false
		}
		start := lineLead.Skip(s, line)
		if speaker := base62.Skip(s, start); rest[0] == '?' && strings.HasPrefix(s[speaker:], ": ") {
			start = speaker + len(": ")
		}
		end := symbolic.Skip(s, start)
		return scan.OneOf(in.Byte(end), "\r\n\x00") && !codeMarks.HasAny(s[start:end]) && takeField(in, mention, start, end, false)
	}
	return false
}

// findCodeInReply finds the number that is all of the line after a request for a code.
func findCodeInReply(in *site.Input, mention *hint.Mention) {
	const longestRequest = 96
	s := near(in, mention.End)
	line := lineBreaks.Next(s[:min(len(s), mention.End+longestRequest)], mention.End)
	if !scan.OneOf(in.Byte(line), "\r\n") || !scan.OneOf(in.Byte(line-1), ".?") {
		return
	}
	start := whiteSpace.Skip(s, line)
	if end := decimal.Skip(s, start); scan.OneOf(in.Byte(end), "\r\n\x00") {
		takeField(in, mention, start, end, false)
	}
}

// codeMarks show that a line is the next statement, and no value.
var codeMarks = scan.SetOf("()[]{}<>=,;:/_." + quotes)

// takeField takes a field's whole text. Unless certain, a password has to look like one.
func takeField(in *site.Input, mention *hint.Mention, start, end int, certain bool) bool {
	value := in.S[start:end]
	if value == "" {
		return false
	}
	fits := decimal.HasAll(value) && isSpokenNumber(in, mention, start, end, certain) && len(value) <= len("12345678")
	if mention.Cues.Has(password) && !fits {
		fits = looksChosen(value) && scan.IsAlnum(value[0]) && !isTerm(in, start, end) || certain && len(value) > len("abc") && !describes(in, start, end)
	}
	if fits = fits && !isStandIn(in, start, end); fits {
		in.Add(fieldRule, start, end)
	}
	return fits
}

// findAfterUser finds the password in "username/password: ann / x1y2z3" and "the creds are root:x1y2z3",
// where the user's name starts at start.
func findAfterUser(in *site.Input, start int) bool {
	const longestName = 48
	s := near(in, start)
	name := userName.Skip(s[:min(len(s), start+longestName)], start)
	slash := spaces.Skip(s, name)
	if name == start || slash == len(s) || s[slash] != '/' && (s[name] != ':' || in.Byte(name+1) == ' ') {
		return false
	}
	start = spaces.Skip(s, slash+1)
	end, _ := valueEnd(in, start, max(start, horizon(in, start)))
	value := in.S[start:end]
	if !looksChosen(value) || strings.Contains(value, "/") ||
		s[slash] == ':' && (!scan.IsLetter(value[0]) || strings.ContainsAny(value, ":=") || scan.IsUUID(value)) ||
		isPath(value) || isStandIn(in, start, end) || isTerm(in, start, end) {
		return false
	}
	in.Add(proseRule, start, end)
	return true
}

var userName = scan.SetOf(digits + letters + "._@-")

// findAfterLogin reads on from "credentials are" or "username/password:".
func findAfterLogin(in *site.Input, mention *hint.Mention) bool {
	pos := mention.End
	if next := in.WordAt(pos-1) + 1; in.Byte(pos) == ' ' && loginVerbs.Has(in, next) {
		pos = int(in.Words[next].End)
	} else if in.Byte(pos) != ':' {
		return false
	}
	return findAfterUser(in, leadIn.Skip(near(in, pos), pos))
}

var (
	loginPair  = hint.NewTextCue("creds", "credentials", "login", "username password", "user password", "user pass", "login password")
	loginVerbs = site.NewWords("is are was were")
)
