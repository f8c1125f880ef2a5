package secret

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file says how far a value is read, and where it ends.

// horizon returns how far a value at pos is read to judge it: one window, or less where
// keys or cues crowd each other, so that no byte is read for more than a few of them.
func horizon(in *site.Input, pos int) int {
	const mostPairs, mostMentions, mostKeywords = 2, 7, 2
	end := len(near(in, pos))
	if later := in.PairsFrom(pos + 1); len(later) > mostPairs {
		end = min(end, later[mostPairs].Start)
	}
	later, keywords := in.MentionsFrom(pos+1), 0
	for i := 0; i < len(later) && later[i].Start < end; i++ {
		if (later[i].Cues.Has(keyword) || later[i].Cues.Has(code)) && scan.OneOf(in.Byte(later[i].End), ":= \"'") {
			keywords++
		}
		if keywords == mostKeywords || i == mostMentions {
			return later[i].Start
		}
	}
	return end
}

// judged returns how far a pair's value is read to judge it.
func judged(in *site.Input, pair *site.Pair) int {
	if pair.Closed {
		return min(pair.End, pair.Start+window)
	}
	return min(pair.End, horizon(in, pair.Start))
}

// valueEnd is bareEnd for a value that may be a generated password, and says whether it is one.
func valueEnd(in *site.Input, start, limit int) (end int, generated bool) {
	if end = scrambledEnd(in, start, limit); isPassword(in.S[start:end]) {
		return end, true
	}
	return bareEnd(in, start, limit), false
}

// pastHorizon returns the end of a value that has been taken as far as it was read, which was up to limit.
func pastHorizon(in *site.Input, start, end, limit int) int {
	if far := len(near(in, start)); limit < far && !base62.HasAny(in.S[min(end, limit):limit]) {
		whole, _ := valueEnd(in, start, far)
		return max(end, whole)
	}
	return end
}

var valueBreaks = scan.NewSet(blanks+quotes+"<", true)

// bareEnd returns where an unquoted value ends, at most at limit, less the syntax that follows it.
func bareEnd(in *site.Input, start, limit int) int {
	s := in.S[:limit]
	end := valueBreaks.Next(s, start)
	for end < limit && !endsValue(in, start, end) {
		if end++; end < limit && s[end] < utf8.RuneSelf {
			end = valueBreaks.Next(s, end)
		}
	}
	opened := func() bool { return openers.HasAny(s[start:min(end, start+window)]) }
	for end > start && scan.OneOf(s[end-1], ",;.:&|\\") {
		end--
	}
	if end == start || !scan.OneOf(s[end-1], ")]}>") || opened() {
		return end
	}
	for end > start && scan.OneOf(s[end-1], ",;.:&|\\)]}>") {
		end--
	}
	return end
}

func endsValue(in *site.Input, start, pos int) bool {
	switch c, next := in.S[pos], in.Byte(pos+1); {
	case c == '<':
		return next == '/' || strings.HasPrefix(in.S[pos:], "<br")
	case scan.OneOf(c, quotes):
		return !scan.IsAlnum(next) && !scan.OneOf(in.Byte(pos-1), "([")
	case c >= utf8.RuneSelf:
		return utf8.RuneStart(c) && (in.IsWide(pos) && !in.IsWide(start) || !in.IsWord(pos) && in.S[start] < utf8.RuneSelf)
	}
	return true
}
