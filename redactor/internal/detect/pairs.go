package detect

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	maxKeyBytes = 80
	maxKeyWords = 3  // "Date of birth:"
	maxPadding  = 24 // spaces that align a mark or a value
)

var (
	spaces       = scan.SetOf(" \t\r\n\x00")
	closers      = scan.SetOf("\"'`\n")
	afterClosers = scan.NewSet(" \t\r\n,;)]}>&/.:\"'\x00", true)
	keyClosers   = scan.SetOf(" \t\"'`]*")
	keyJoiners   = scan.SetOf("_-.")
	pairJoiners  = scan.SetOf(",;|&")
)

// pairFinder finds key=value, "Key: value" and their quoted forms in plain text.
type pairFinder struct {
	*Detector
	// These remember how far earlier searches went, which keeps the work linear.
	spaceAt int
	quoteAt [len(quotes)]int
	// unsorted says that a pair was added ahead of its turn.
	unsorted bool
}

// at looks for a pair around the : or = at mark.
func (f *pairFinder) at(mark int) {
	in := &f.Input
	if c := in.Byte(mark - 1); c == ']' && f.addTextbox(mark) || c == ')' && f.addConflict(mark) {
		return
	}
	first, last, ok := f.keyBefore(mark)
	if !ok {
		return
	}
	keyStart, keyEnd := int(in.Words[first].Start), int(in.Words[last].End)
	if n := len(in.Pairs); n > 0 && keyStart < in.Pairs[n-1].End {
		outermost := keyStart
		for i := first; i > max(0, first-maxKeyWords) && in.Byte(outermost-1) == '['; i-- { // user[email]=
			outermost = int(in.Words[i-1].Start)
		}
		if open := &in.Pairs[n-1]; !open.Closed && open.Start < outermost && pairJoiners.Has(in.S[outermost-1]) {
			open.End = outermost - 1
		}
	}
	if !f.Keys.MaySay(&in.Text, first, last) {
		return
	}
	start, ok := f.valueAfter(mark)
	if !ok {
		if in.Lower[keyEnd-1] == 's' && in.Byte(keyEnd-2)|0x20 != 's' && start == mark+1 { // a plural
			f.addItems(f.Keys.Of(in.S[keyStart:keyEnd]).Key, start)
		}
		return
	}
	key := &f.Keys.Of(in.S[keyStart:keyEnd]).Key
	if in.S[mark] == ':' && in.Byte(keyStart-1) == ' ' && key.Action == hint.Screen {
		// Words that mean nothing would make each label a new key to read.
		label := f.labelStart(first)
		if keyStart = int(in.Words[label].Start); label < first && (key.Has(hint.BareName) || f.Keys.MaySay(&in.Text, first-1, first-1)) {
			key = &f.Keys.Of(in.S[keyStart:keyEnd]).Key
		}
	}
	if keyEnd-keyStart == len("input_value") && in.S[keyStart:keyEnd] == "input_value" {
		key = &f.Keys.Of(fieldAbove(in.S, keyStart)).Key
	}
	if !key.Says() || in.S[start] == '=' && !key.Has(hint.Secret|hint.Credential) { // a comparison, unless a password starts so
		return
	}
	if key.Announces() && key.Action == hint.Screen && f.mayBeWrapped(start) {
		announcing := *key // unwrapping may read other keys
		if key = &announcing; !f.noteBind(announcing, start) && f.addWrapped(announcing, keyStart, mark, start) {
			return
		}
	}
	pair := grow.One(&in.Pairs)
	pair.KeyStart, pair.Start, pair.Mark = keyStart, start, in.S[mark]
	if in.S[start] != 'r' || !findRejected(in.S, pair) {
		f.findEnd(pair)
	}
	switch {
	case pair.Start >= pair.End:
		in.Pairs = in.Pairs[:len(in.Pairs)-1]
	case pair.Closed:
		pair.Key = key.For(in.S[pair.Start:min(pair.End, pair.Start+maxKeyBytes)])
	case pair.Mark == ':' && in.Byte(pair.End) == ' ':
		pair.Key = *key // "Agent: Sam Reyes" goes on after its first word
	default:
		pair.Key = key.For("") // it has no space
	}
}

func (f *pairFinder) addWrapped(key hint.Key, keyStart, mark, pos int) bool {
	start, end, ok := f.unwrap(key, pos)
	if ok {
		f.Pairs = append(f.Pairs, site.Pair{Key: key.For(f.S[start:end]), KeyStart: keyStart, Start: start, End: end, Closed: true, Mark: f.S[mark]})
		f.unsorted = true // it may lie after the value of a key in the wrapper
	}
	return ok
}

// addTextbox reads a filled field in the snapshot of a page that a browser tool gives: textbox "Phone" [ref=e4]: value
func (f *pairFinder) addTextbox(mark int) bool {
	const opening, longestValue = `textbox "`, 256
	s, from := f.S, max(0, mark-2*maxKeyBytes)
	if ref := f.WordAt(mark) - 1; ref < 0 || f.Word(ref) != "ref" {
		return false
	}
	from += strings.LastIndexByte(s[from:mark], '\n') + 1
	_, rest, isTextbox := strings.Cut(s[from:mark], opening)
	label, rest, hasLabel := strings.Cut(rest, `" [`)
	if !isTextbox || !hasLabel || strings.Contains(rest, ":") || !strings.HasPrefix(s[mark:], ": ") {
		return false
	}
	start := mark + len(": ")
	end := lineEnds.Next(s[:min(len(s), start+longestValue)], start)
	key := f.Keys.Of(label).Key
	if start == end || !key.Announces() {
		return false
	}
	f.addItem(key, start, end)
	return true
}

// addItem gives a key to a value, less its quotes.
func (f *pairFinder) addItem(key hint.Key, start, end int) {
	if s := f.S; end-start > 2 && isQuote(s[start]) && s[end-1] == s[start] {
		start, end = start+1, end-1
	}
	f.Pairs = append(f.Pairs, cell(key, start, end))
}

// addItems gives a key to the one-word items of the YAML list that starts after the line end at pos.
func (f *pairFinder) addItems(key hint.Key, pos int) {
	for s := f.S; key.Announces(); {
		item, isLine := strings.CutPrefix(strings.TrimPrefix(s[pos:], "\r"), "\n")
		item, isItem := strings.CutPrefix(strings.TrimLeft(item, " "), "- ")
		start := len(s) - len(item)
		if !isLine || !isItem {
			return
		}
		if pos = spaces.Next(s, start); pos < len(s) && s[pos] != '\r' && s[pos] != '\n' || strings.ContainsAny(s[start:pos], ":=") {
			return
		}
		if start < pos {
			f.addItem(key, start, pos)
		}
	}
}

// keyBefore returns the words of the key that ends before mark, less quotes, brackets and Markdown's asterisks.
func (f *pairFinder) keyBefore(mark int) (first, last int, ok bool) {
	in := &f.Input
	if last = in.WordAt(mark); last < 0 {
		return 0, 0, false
	}
	start, end := int(in.Words[last].Start), int(in.Words[last].End)
	if mark-end >= maxPadding || end-start > maxKeyBytes || scan.IsDigit(in.S[start]) && in.Byte(start-1) != '_' && in.DigitsEnd(start) >= end {
		return 0, 0, false // the last is a time or a ratio
	}
	for pos := end; pos < mark; pos++ {
		if !keyClosers.Has(in.S[pos]) {
			return 0, 0, false
		}
	}
	for first = last; first > 0; first-- {
		before := in.Words[first-1]
		gap := start - int(before.End)
		if gap > 0 && (!keyJoiners.Has(in.S[start-1]) || gap > 2 || !keyJoiners.Has(in.S[before.End])) || end-int(before.Start) > maxKeyBytes {
			break
		}
		start = int(before.Start)
	}
	return first, last, true
}

// labelStart extends a key back over the words of a form's label.
func (f *pairFinder) labelStart(word int) int {
	for n := 1; n < maxKeyWords && word > 0 && f.Gap(word) == " "; n++ {
		if before := f.Words[word-1]; before.Len() > maxPadding || scan.IsDigit(f.S[before.Start]) {
			break
		}
		word--
	}
	return word
}

// valueAfter returns where the value starts, with its quote.
func (f *pairFinder) valueAfter(mark int) (start int, ok bool) {
	in := &f.Input
	start = mark + 1
	switch next := in.Lower[start]; {
	case scan.IsAlnum(next):
		return start, true
	case in.S[mark] == ':' && (next == ':' || next == '/' && in.Byte(start+1) == '/'), in.S[mark] == '=' && next == '=' && in.Byte(mark-1) == ' ':
		return 0, false // a scope, a URL or a comparison
	case in.S[mark] == ':' && next == '=', in.S[mark] == '=' && next == '>':
		if start++; in.Byte(start) == '\n' && in.Byte(mark-1) == ']' { // PHP's var_dump
			start++
		}
	case in.S[mark] == '=' && next == ' ' && in.Byte(mark-1) != ' ' && !closers.Has(in.Byte(start+1)):
		return 0, false // an empty value, and then the next pair
	case next == '*' && in.Byte(start+1) == '*' && in.Byte(start+2) == ' ':
		start += 2
	}
	for in.Byte(start) == ' ' || in.Byte(start) == '\t' {
		start++
	}
	return start, start < len(in.S) && !scan.IsSpace(in.S[start])
}

func (f *pairFinder) findEnd(pair *site.Pair) {
	in := &f.Input
	open := pair.Start
	if c := in.S[open]; (c == 'b' || c == 'u' || c == 'r' || c == '[') && isQuote(in.Byte(open+1)) {
		open++ // Python's b'...', or a list of one
	}
	if quote := in.S[open]; isQuote(quote) {
		pair.Start = open + 1
		if end, ok := f.closingQuote(quote, open+1); ok {
			pair.End, pair.Closed = end, true
			return
		}
	}
	if f.spaceAt <= pair.Start {
		if f.spaceAt = in.TokenEnd(pair.Start); !spaces.Has(in.Lower[f.spaceAt]) {
			f.spaceAt = spaces.Next(in.S, f.spaceAt)
		}
	}
	pair.End = f.spaceAt
}

// closingQuote finds the end of a quoted value on its line. Escapes are gone by
// now, so a quote that more of the value follows is taken for an escaped one.
func (f *pairFinder) closingQuote(quote byte, pos int) (end int, ok bool) {
	searched := &f.quoteAt[strings.IndexByte(quotes, quote)]
	if pos < *searched {
		return 0, false
	}
	s := f.S
	for end = closers.Next(s, pos); end < len(s) && s[end] != '\n'; end = closers.Next(s, end+1) {
		if ok = s[end] == quote && afterClosers.Has(f.Byte(end+1)); ok {
			break
		}
	}
	*searched = end
	return end, ok
}

const quotes = "\"'`"

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
