package secret

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// prefixed is one prefix of a format.
type prefixed struct {
	prefix string
	*format
	rule *site.Rule
}

// byPrefix finds formats by the first two bytes of a word, so that its cost does not grow with the table.
var byPrefix = func() (index struct {
	buckets [1 << 14]uint8
	lists   [][]prefixed
}) {
	index.lists = make([][]prefixed, 1)
	rules := map[string]*site.Rule{}
	for i := range formats {
		f := &formats[i]
		if rules[f.name] == nil {
			rules[f.name] = site.NewRule(Entity, f.name+"-token", 0.95, 1)
		}
		for prefix := range strings.FieldsSeq(f.prefixes) {
			bucket := &index.buckets[bucketOf([]byte(strings.ToLower(prefix)))]
			if *bucket == 0 {
				*bucket = uint8(len(index.lists))
				index.lists = append(index.lists, nil)
			}
			index.lists[*bucket] = append(index.lists[*bucket], prefixed{prefix, f, rules[f.name]})
		}
	}
	return index
}()

func bucketOf(lower []byte) int { return int(lower[1]&127)<<7 | int(lower[0]&127) }

const (
	// maxLead is how far before its first long run a token may start: "dp.st.dev."
	maxLead = 48
	// distinct is the length from which a prefix seldom occurs by chance.
	distinct = 4
	// longestPath is the length above which a run is taken for encoded data, where any letters may follow a slash.
	longestPath = 200
)

// AtToken looks for secrets in and around a long run of letters, digits and _ - + /.
func AtToken(in *site.Input, start, end int) {
	if claimed(in, start) && claimed(in, end-1) {
		return
	}
	from := start
	if c := in.Byte(start - 1); c == '.' && !startsPath(in, start) || c == '~' || c == '=' {
		from = skipBack(opaque, in.S, start, maxLead)
	}
	if in.Byte(from-1) == '$' {
		findCryptHash(in, from)
	}
	findPrefixed(in, from, start, end)
	if !findShape(in, start, end) && !claimed(in, start) {
		findNearKeyword(in, start, end)
	}
}

// findPrefixed tries each word from the offset from to the end of the run at start.
func findPrefixed(in *site.Input, from, start, end int) {
	words, lower := in.Words[max(0, in.WordAt(from)):], in.Lower
	for i := range words {
		pos := int(words[i].Start)
		if pos >= end-1 {
			return
		}
		if bucket := byPrefix.buckets[bucketOf(lower[pos:pos+2])]; bucket != 0 && pos >= from {
			tryPrefixes(in, byPrefix.lists[bucket], pos, end-start > longestPath && pos > start)
		}
	}
}

func tryPrefixes(in *site.Input, list []prefixed, pos int, inData bool) {
	for i := range list {
		if p := &list[i]; p.starts(in.S[pos:]) && (!inData || !base62.HasAll(p.prefix)) && !claimed(in, pos) {
			p.match(in, pos)
		}
	}
}

// starts reports whether s starts with the prefix. A distinct one counts in any letter case.
func (p *prefixed) starts(s string) bool {
	if len(s) < len(p.prefix)+p.shortest || s[len(p.prefix)-1]|0x20 != p.prefix[len(p.prefix)-1]|0x20 {
		return false
	}
	return s[:len(p.prefix)] == p.prefix || p.longest == open && len(p.prefix) >= distinct &&
		strings.EqualFold(s[:len(p.prefix)], p.prefix)
}

func (p *prefixed) match(in *site.Input, start int) {
	body := start + len(p.prefix)
	const enough = 48 // of a body that may be of any length
	end := p.alphabet.Skip(in.S[:min(len(in.S), body+max(p.shortest, p.longest+len("..."), enough))], body)
	text := strings.TrimRight(in.S[body:end], ".")
	switch {
	case end-body < p.shortest, isFiller(text):
		return
	case p.longest != open && (len(text) > p.longest || scan.IsAlnum(in.Byte(end))):
		return
	case base62.HasAll(p.prefix) && p.longest != open && in.Byte(start-1) == '+':
		return // a piece of base64
	case hex.HasAll(in.S[start:body]) && hexDashed.HasAll(text):
		return // a hash that starts so by chance
	case !looksRandom(text) && !p.vouchesFor(text, in.Lower[body:body+len(text)]):
		return
	}
	end = p.alphabet.Skip(in.S, end)
	in.Add(p.rule, start, trimDots(in, base62.Skip(in.S, end)))
}

// vouchesFor reports whether the prefix is so distinct that it needs no random
// body, only one that is not made of words.
func (p *prefixed) vouchesFor(body string, lower []byte) bool {
	if len(p.prefix) < distinct {
		return false
	}
	return hasDigit(body) || p.longest == open && base62.HasAll(body) && !endsInSecretNoun(lower)
}

// trimDots leaves out the full stop after a token.
func trimDots(in *site.Input, end int) int {
	for in.Byte(end-1) == '.' {
		end--
	}
	return end
}
