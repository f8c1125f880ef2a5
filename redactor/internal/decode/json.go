package decode

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/grow"
	"github.com/scrim/scrim/redactor/internal/scan"
)

// Kind is the kind of a Token.
type Kind uint8

// The kinds of token. An Object's children are a Name and a value in turn.
const (
	Object Kind = iota
	Array
	Name
	String
	Number
	Boolean
	Null
)

// Token is one element of JSON or of a Python literal.
type Token struct {
	// Start and End are the whole element, and From and To the inside of a string.
	Start, End, From, To int32
	// Next is the index of the token after this one and its children.
	Next int32
	Kind Kind
	// Escaped says that a string has a backslash.
	Escaped bool
}

// Binary reports whether the token is a Python bytes literal.
func (t *Token) Binary() bool { return t.From-t.Start == 2 }

// Lexer reads JSON and Python's repr of dicts, lists and tuples. It takes as much as is
// well formed, so a text that is cut off or goes on as something else is no error.
type Lexer struct {
	// Tokens grows with each Read. The caller truncates it when done.
	Tokens []Token

	s       string
	pos     int
	good    int // the end of what is known to be well formed
	tooDeep bool
	// unescapedUntil is how far the text from the last string on is known to have no backslash.
	unescapedUntil int
}

// Read appends the tokens of the value at s[pos:] and returns where they end,
// which is pos if there is none. ok is false if it nests deeper than maxDepth.
func (l *Lexer) Read(s string, pos, maxDepth int) (end int, ok bool) {
	l.s, l.pos, l.good, l.tooDeep, l.unescapedUntil = s, pos, pos, false, 0
	first := len(l.Tokens)
	if closed := l.value(maxDepth); !closed && len(l.Tokens) == first+1 && l.Tokens[first].Kind <= Array && l.good < len(s) {
		l.Tokens, l.good = l.Tokens[:first], pos // a bracket alone says nothing
	}
	l.s = ""
	return l.good, !l.tooDeep
}

// peek skips white space and returns the next byte, or 0 at the end.
func (l *Lexer) peek() byte {
	for s := l.s; uint(l.pos) < uint(len(s)); l.pos++ {
		if c := s[l.pos]; c > ' ' {
			return c
		}
	}
	return 0
}

// value reads one value and reports whether reading can go on after it.
func (l *Lexer) value(depth int) bool {
	c := l.peek()
	switch c {
	case '{', '[':
		// Go's []string{"x"} is no array.
		return !strings.HasPrefix(l.s[l.pos:], "[]string{") && l.container(c, depth)
	case '(':
		return l.tuple(depth)
	}
	token, ok := l.scalar(c)
	if !ok || !l.atValueEnd() {
		l.pop()
		return false
	}
	l.good = int(token.End)
	return true
}

func (l *Lexer) atValueEnd() bool {
	next := l.peek()
	return next == ',' || next == '}' || next == ']' || next == ')' || next == 0
}

// tuple reads a Python tuple, but not the area code in (415) 555-0132.
func (l *Lexer) tuple(depth int) bool {
	count, good := len(l.Tokens), l.good
	if l.container('(', depth) && l.atValueEnd() {
		return true
	}
	if len(l.Tokens) <= count+2 {
		l.Tokens, l.good = l.Tokens[:count], good
	}
	return false
}

// push adds a token that starts here. It is valid until the next push.
func (l *Lexer) push() *Token {
	token := grow.One(&l.Tokens)
	token.Start, token.Next = int32(l.pos), int32(len(l.Tokens))
	return token
}

func (l *Lexer) pop() { l.Tokens = l.Tokens[:len(l.Tokens)-1] }

func (l *Lexer) container(open byte, depth int) (closed bool) {
	if depth <= 0 {
		l.tooDeep = true
		return false
	}
	index, kind, closer := len(l.Tokens), Array, open+2 // in ASCII
	switch open {
	case '{':
		kind = Object
	case '(': // a tuple
		closer = ')'
	}
	l.push().Kind = kind
	l.pos++
	l.good = l.pos
	for {
		if l.peek() == closer {
			l.pos++
			l.good, closed = l.pos, true
			break
		}
		if kind == Array && !l.value(depth-1) || kind == Object && !l.member(depth-1) {
			break
		}
		if next := l.peek(); next == ',' {
			l.pos++
		} else if next != closer {
			break
		}
	}
	l.Tokens[index].End, l.Tokens[index].Next = int32(l.good), int32(len(l.Tokens))
	return closed
}

func (l *Lexer) member(depth int) bool {
	name, ok := l.scalar(l.peek())
	if !ok || name.Kind != String || l.peek() != ':' {
		l.pop()
		return false
	}
	l.pos++
	name.Kind = Name
	count := len(l.Tokens)
	ok = l.value(depth)
	if len(l.Tokens) == count {
		l.pop() // leave the name with its value, as plain text
	}
	return ok
}

// scalar pushes the token of what starts with c.
func (l *Lexer) scalar(c byte) (token *Token, ok bool) {
	start, count := l.pos, len(l.Tokens)
	end := plainEnd(l.s, start+1)
	if c != '"' || end < 0 || count == cap(l.Tokens) {
		token = l.push()
		return token, l.read(c, token)
	}
	l.Tokens, l.pos = l.Tokens[:count+1], end+1
	token = &l.Tokens[count]
	token.Start, token.End, token.From, token.To = int32(start), int32(end+1), int32(start+1), int32(end)
	token.Next, token.Kind, token.Escaped = int32(count+1), String, false
	return token, true
}

// plainEnd returns the offset of the double quote that ends a short string without escapes, as most are, or -1.
func plainEnd(s string, pos int) int {
	const ones, longest = 0x0101010101010101, 32
	for limit := min(len(s)-8, pos+longest); pos <= limit; pos += 8 {
		// The lowest byte that is a quote, a backslash or below both gets its top bit set.
		eight := scan.Load64(s, pos)
		if stops := (((eight ^ 2*ones) - ' '*ones - ones) | ((eight ^ '\\'*ones) - ones)) &^ eight & (0x80 * ones); stops != 0 {
			if pos += bits.TrailingZeros64(stops) >> 3; s[pos] == '"' {
				return pos
			}
			break
		}
	}
	return -1
}

// read is scalar for any token.
func (l *Lexer) read(c byte, token *Token) (ok bool) {
	start := l.pos
	if c == 'b' && start+1 < len(l.s) && isQuote(l.s[start+1]) {
		l.pos++
		c = l.s[l.pos]
	}
	if isQuote(c) {
		end := StringEnd(l.s, l.pos+1, c)
		token.Kind, token.From, token.To = String, int32(l.pos+1), int32(end)
		token.Escaped = end > l.unescapedUntil && l.hasBackslash(end)
		l.pos = min(end+1, len(l.s))
		token.End = int32(l.pos)
		return end == len(l.s) || l.s[end] == c
	}
	for l.pos < len(l.s) && literalBytes.Has(l.s[l.pos]) {
		l.pos++
	}
	token.From, token.To, token.End = int32(start), int32(l.pos), int32(l.pos)
	token.Kind, ok = kindOf(l.s[start:l.pos])
	return ok
}

// kindOf returns the kind of a value without quotes.
func kindOf(literal string) (kind Kind, ok bool) {
	switch literal {
	case "true", "false", "True", "False":
		return Boolean, true
	case "null", "None", "NaN", "Infinity", "-Infinity":
		return Null, true
	}
	return Number, isNumber(literal)
}

// MayStartItem reports whether s could follow the bracket of an array, as the rest of a log line's [INFO] or [timestamp] cannot.
func MayStartItem(s string) bool {
	if s == "" || !scan.IsAlnum(s[0]) || s[0] == 'b' && len(s) > 1 && isQuote(s[1]) {
		return true
	}
	end := literalBytes.Skip(s, 0)
	_, ok := kindOf(s[:end])
	return ok && (end == len(s) || !scan.IsAlnum(s[end]))
}

// hasBackslash reports whether the string that ends at end has one. It looks on, to answer for the next strings too.
func (l *Lexer) hasBackslash(end int) bool {
	const ahead = 256
	l.unescapedUntil = min(len(l.s), end+ahead)
	if i := strings.IndexByte(l.s[l.pos:l.unescapedUntil], '\\'); i >= 0 {
		l.unescapedUntil = l.pos + i
	}
	return l.unescapedUntil < end
}

var (
	literalBytes = scan.SetOf("0123456789+-.EFINTaefilnorstuy")
	doubleStops  = scan.SetOf("\"\n")
	singleStops  = scan.SetOf("'\n")
)

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// StringEnd returns the offset of the quote that ends the string whose inside
// starts at pos > 0. If the string is cut off, that is the end of the line or of s.
func StringEnd(s string, pos int, quote byte) (end int) {
	stops := doubleStops
	if quote == '\'' {
		stops = singleStops
	}
	for end = stops.Next(s, pos); end < len(s) && s[end-1] == '\\'; end = stops.Next(s, end+1) {
		run := 1
		for end-run > pos && s[end-run-1] == '\\' {
			run++
		}
		if run%2 == 0 {
			break
		}
	}
	return end
}

func isNumber(s string) bool {
	s = strings.TrimPrefix(s, "-")
	digits := func() bool {
		n := 0
		for n < len(s) && scan.IsDigit(s[n]) {
			n++
		}
		s = s[n:]
		return n > 0
	}
	if len(s) > 1 && s[0] == '0' && scan.IsDigit(s[1]) || !digits() {
		return false
	}
	if s != "" && s[0] == '.' {
		if s = s[1:]; !digits() {
			return false
		}
	}
	if s != "" && s[0]|0x20 == 'e' {
		if s = strings.TrimLeft(s[1:], "+-"); !digits() {
			return false
		}
	}
	return s == ""
}

// Inside returns the text of a Name or String token of t.
func (b *Buffer) Inside(t Text, token *Token) Text {
	inside := t.Slice(int(token.From), int(token.To))
	if token.Escaped {
		if unquoted := b.Unquote(inside, token.Binary()); unquoted.view != inside.view {
			return unquoted
		}
	}
	inside.enclosed = inside.enclosed || t.S[token.From-1] == '"'
	return inside
}
