package email

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file finds the addresses that are written so that a crawler misses them:
// ann[at]example.com, ann @ example.com, ann@example[.]com, ann at example dot com.

const providerNames = "gmail googlemail hotmail outlook yahoo icloud protonmail aol gmx yandex fastmail"

var (
	spelledRule = site.NewRule(entity, "email-spelled-out", 0.85, 9)

	markedAt = hint.NewMarkedCue("at")
	// A plain "at" is too common a word to be a cue, so the domain after it is.
	inDomain = hint.NewTextCue(append(strings.Fields(providerNames), "dot")...)

	atWord    = site.NewWords("at")
	dotWord   = site.NewWords("dot")
	providers = site.NewWords(providerNames)
	// usualEndings are the top-level domains that count where the rest could be prose.
	usualEndings = site.NewWords("com org net edu gov info biz io co de fr uk nl es ca au ch br ru jp cn eu se dk pl")
	// announcers and leadIns stand before an address: "email me at", "my mail is".
	announcers = site.NewWords("email mail mailto contact reach write")
	leadIns    = site.NewWords("me us him her them address is at to on")
	// noNames start no address and no domain.
	noNames = site.NewWords(`a an the this that it me us him her them you self my our your their is are was were be work works worked working
		look looks looking looked job account accounts login available found more here online up in out and or email mail address`)
)

// mostParts is how many words may stand on either side of the @.
const mostParts = 6

// AtMention finds an address around an "at" that is marked, or from a word of its domain.
func AtMention(in *site.Input, mention *hint.Mention) {
	if !mention.Cues.Has(markedAt) && !mention.Cues.Has(inDomain) || isFound(in, mention.Start) {
		return
	}
	word := in.WordAt(mention.Start)
	if mention.Cues.Has(markedAt) || dotWord.Has(in, word) {
		word++ // it stands between two parts
	}
	for range mostParts {
		before, kind := jointBefore(in, word)
		if kind >= plainAt {
			findSpelled(in, before, word, kind)
		}
		if kind == apart || kind >= plainAt {
			return
		}
		word = before
	}
}

// findAroundMark looks at an @ at pos that no plain address has.
func findAroundMark(in *site.Input, pos int) {
	if word := in.WordAt(pos) + 1; word < len(in.Words) && int(in.Words[word].Start) <= pos+len("@] ") && !isFound(in, pos) {
		if before, kind := jointBefore(in, word); kind >= plainAt {
			findSpelled(in, before, word, kind)
		}
	}
}

func isFound(in *site.Input, pos int) bool {
	n := len(in.Matches)
	return n > 0 && in.Matches[n-1].Rule == spelledRule && in.Matches[n-1].Start <= pos && pos < in.Matches[n-1].End
}

// joint is what stands between two parts of an address.
type joint uint8

const (
	apart     joint = iota
	dash            // - _ +
	dot             // .
	plainDot        // dot
	markedDot       // [dot] [.] DOT
	plainAt         // at
	looseAt         // " @ " _at_ -at- AT
	sureAt          // @ [at] [@]
)

// jointBefore returns the part before word, and what joins the two.
func jointBefore(in *site.Input, word int) (before int, kind joint) {
	if word < 1 || word >= len(in.Words) {
		return 0, apart
	}
	if word > 1 {
		if kind := spelledJoint(in, word-1); kind != apart {
			return word - 2, kind
		}
	}
	return word - 1, markJoint(in.Gap(word))
}

// jointAfter returns the part after word, and what joins the two.
func jointAfter(in *site.Input, word int) (after int, kind joint) {
	if word+2 < len(in.Words) {
		if kind := spelledJoint(in, word+1); kind != apart {
			return word + 2, kind
		}
	}
	if word+1 == len(in.Words) {
		return 0, apart
	}
	return word + 1, markJoint(in.Gap(word + 1))
}

func markJoint(gap string) joint {
	switch gap {
	case "-", "_", "+":
		return dash
	case ".":
		return dot
	case "@":
		return sureAt
	case " @ ", "@ ":
		return looseAt
	}
	if len(gap) < len("[.]") || len(gap) > len(" [.] ") {
		return apart
	}
	if gap = strings.Trim(gap, " "); len(gap) == len("[.]") && areBrackets(gap[:1], gap[2:]) {
		switch gap[1] {
		case '.':
			return markedDot
		case '@':
			return sureAt
		}
	}
	return apart
}

// spelledJoint reads word as "at" or "dot" between two others.
func spelledJoint(in *site.Input, word int) joint {
	isAt := atWord.Has(in, word)
	if !isAt && !dotWord.Has(in, word) {
		return apart
	}
	const longestGap = len(" [ ")
	before, after := in.Gap(word), in.Gap(word+1)
	if len(before) > longestGap || len(after) > longestGap {
		return apart
	}
	kind, marked := plainDot, markedDot
	if isAt {
		kind, marked = plainAt, looseAt
	}
	switch open, end := strings.Trim(before, " "), strings.Trim(after, " "); {
	case areBrackets(open, end) && isAt:
		return sureAt
	case areBrackets(open, end), open == end && (open == "_" || open == "-"):
		return marked
	case before != " " || after != " ":
		return apart
	case in.IsUpper(int(in.Words[word].End)-1) && !in.IsUpper(int(in.Words[word-1].End)-1):
		return marked
	}
	return kind
}

func areBrackets(open, end string) bool {
	return len(open) == 1 && len(end) == 1 && (open[0] == '(' && end[0] == ')' || strings.Contains("[{<", open) && end[0] == open[0]+2)
}

// findSpelled reads the address whose local part ends with word local and whose domain starts with word domain.
func findSpelled(in *site.Input, local, domain int, at joint) {
	last, spelling := spelledDomain(in, domain, at == sureAt)
	if last == 0 || in.Gap(domain) == "@" && spelling == dot {
		return
	}
	first := local
	for range mostParts {
		before, kind := jointBefore(in, first)
		if kind == apart || kind >= plainAt {
			break
		}
		first = before
	}
	start, end := int(in.Words[first].Start), int(in.Words[last].End)
	if at != sureAt && (noNames.Has(in, domain) || first == local && noNames.Has(in, local) || in.Byte(end) == '(' || in.Byte(end) == '/') {
		return
	}
	// People also work at example dot com, and a file lies at example.com.
	personal := providers.Has(in, domain) && last <= domain+4
	if at == plainAt && !isAnnounced(in, first) && spelling != markedDot && !personal && (first == local || spelling == dot) {
		return
	}
	if !in.IsWide(int(in.Words[local].Start)) {
		in.Add(spelledRule, start, end)
	}
}

// spelledDomain returns the last word of the domain that starts with word first, or 0, and how its last dot is written.
func spelledDomain(in *site.Input, first int, anyEnding bool) (last int, spelling joint) {
	for word, n := first, 0; n < mostParts; n++ {
		next, kind := jointAfter(in, word)
		if kind == apart || kind >= plainAt {
			break
		}
		if word = next; kind == dash {
			continue
		}
		if usualEndings.Has(in, word) || anyEnding && kind != plainDot && !in.IsWide(int(in.Words[word].Start)) &&
			topLevelLength(in.Word(word)) == in.Words[word].Len() && (last == 0 || !in.IsUpper(int(in.Words[word].Start))) {
			last, spelling = word, max(spelling, kind)
		}
	}
	return last, spelling
}

// isAnnounced reports whether words such as "email me at" lead up to word.
func isAnnounced(in *site.Input, word int) bool {
	const mostBetween = 3
	before := word - 1
	for before >= word-mostBetween && leadIns.Has(in, before) {
		before--
	}
	return announcers.Has(in, before) && (before < word-1 || strings.Contains(in.Gap(word), ":"))
}
