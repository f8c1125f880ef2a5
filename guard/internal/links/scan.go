package links

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxURL is the length in bytes from which a destination is refused unread.
// It bounds how far the scanner looks ahead.
const MaxURL = 4096

// What stands in for a refused destination. Neither can start new markup.
const (
	removedURL    = "(link removed)"
	removedTarget = "#"
)

// An edit replaces text[start:end].
type edit struct {
	start, end    int
	with          string
	afterCodeMark bool // a backtick or tilde came earlier, so this may be in code
}

type scanner struct {
	hosts    Hosts
	text     string
	pos      int // everything before it is judged
	refused  []edit
	tag      tagStates
	allowed  int // where the last allowed destination starts, plus one
	codeMark bool
	stepped  byte // the byte before pos, as it goes out

	// These tell a link from an image, erring towards the image.
	imageOpen bool // "![" came earlier in this paragraph
	imageSeen bool // or anywhere, so that it may use a later definition
	defined   bool // a definition has passed that no image may use
	tagName   int  // where the open tag's name starts: 0 before the first tag, -1 if it may lie inside another

	last    bool // the text is complete
	starved bool // the judgement at pos ran into the end of the text
}

// scan judges the text up to the first place that needs more of it.
func (s *scanner) scan(last bool) {
	s.last = last
	for s.pos < len(s.text) {
		if s.tag == 0 && s.skipProse() {
			continue
		}
		s.starved = false
		found, refused := s.judge()
		if s.starved {
			return
		}
		if !refused {
			s.step()
			continue
		}
		for s.pos < found.start {
			s.step()
		}
		found.afterCodeMark = s.codeMark
		s.refused = append(s.refused, found)
		s.codeMark = s.codeMark || strings.ContainsAny(s.text[found.start:found.end], "`~")
		s.pos = found.end
		s.tag, s.stepped = s.tag.next('#'), '#'
	}
}

// marks are the bytes that step or judge acts on outside a tag, whatever follows them.
var marks = [256]bool{'`': true, '~': true, '[': true, ']': true, '!': true, '<': true, '\n': true}

// urlStarts has, for the first letter of http, ftp and www, the second.
var urlStarts = [256]byte{'h': 't', 'H': 't', 'f': 't', 'F': 't', 'w': 'w', 'W': 'w'}

// skipProse passes over what can start no link, and reports whether there was any.
func (s *scanner) skipProse() bool {
	pos := s.pos
	for text := s.text; pos+1 < len(text) && !marks[text[pos]] && urlStarts[text[pos]] != text[pos+1]|0x20; {
		pos++
	}
	if pos == s.pos {
		return false
	}
	s.pos, s.stepped = pos, s.text[pos-1]
	return true
}

func (s *scanner) step() {
	c := s.text[s.pos]
	switch {
	case c == '`' || c == '~':
		s.codeMark = true
	case c == '[' && s.stepped == '!':
		s.imageOpen, s.imageSeen = true, true
	case c == '\n' && s.stepped == '\n':
		s.imageOpen = false
	case c == '<' && (s.tag == 0 || s.tagName == 0):
		s.tagName = s.pos + 1
	case c == '<':
		s.tagName = -1
	}
	if s.tag != 0 || c == '<' {
		s.tag = s.tag.next(c)
	}
	s.pos, s.stepped = s.pos+1, c
}

// judge returns the edit for a destination that the byte at pos introduces.
func (s *scanner) judge() (edit, bool) {
	switch s.text[s.pos] {
	case ']':
		if opener := s.at(s.pos + 1); opener == '(' || opener == ':' {
			return s.markdownTarget(opener == ':')
		}
	case '!':
		if s.defined && s.at(s.pos+1) == '[' {
			return s.replace(s.pos, s.pos+1, "! ") // the image becomes a link
		}
	case '<':
		return s.angle()
	case '=':
		if s.tag&inTag != 0 {
			return s.attribute()
		}
	case 'h', 'H', 'f', 'F', 'w', 'W':
		if s.allowed != s.pos+1 {
			return s.bareURL()
		}
	}
	return edit{}, false
}

// at returns the byte at i, or 0 past the end of the text or of the look-ahead.
func (s *scanner) at(i int) byte {
	switch {
	case s.tooFar(i):
		return 0
	case i >= len(s.text):
		s.starved = !s.last
		return 0
	}
	return max(s.text[i], 1)
}

func (s *scanner) tooFar(i int) bool { return i-s.pos >= MaxURL }

// has reports whether the lower-case word stands at i, in either case.
func (s *scanner) has(i int, word string) bool {
	for j := range len(word) {
		if c := s.at(i + j); c != word[j] && (!isLetter(c) || c|0x20 != word[j]) {
			return false
		}
	}
	return true
}

// until returns the first position from i that holds one of the stop bytes.
func (s *scanner) until(i int, stop string) int {
	for c := s.at(i); c != 0 && strings.IndexByte(stop, c) < 0; c = s.at(i) {
		i++
	}
	return i
}

func (s *scanner) skipGap(i int) int {
	for isGap(s.at(i)) {
		i++
	}
	return i
}

// target judges a destination in markup.
func (s *scanner) target(start, end int, onClick bool) (edit, bool) {
	if s.starved {
		return edit{}, false
	}
	if !s.tooFar(end) && s.hosts.where(onClick).allowURL(s.text[start:end]) {
		// As a destination "www." is relative, but if the markup is broken it becomes a link to a host.
		if start < end && s.text[start]|0x20 != 'w' {
			s.allowed = start + 1
		}
		return edit{}, false
	}
	return s.replace(start, end, removedTarget)
}

func (s *scanner) replace(start, end int, with string) (edit, bool) {
	for cutShort := s.tooFar(end); cutShort && end > start && end < len(s.text) && !utf8.RuneStart(s.text[end]); {
		end-- // the look-ahead ended inside a character
	}
	return edit{start: start, end: end, with: with}, true
}

// wordWithColon is prose such as "[12:00]: status:ok", which only looks like a reference definition.
var wordWithColon = regexp.MustCompile(`^[A-Za-z]+:[\w-]*[.,;]?$`)

// isPlainWord reports whether a word can name no scheme and no host, even once it is unescaped.
func isPlainWord(word string) bool { return !strings.ContainsAny(word, `:/\&`) }

// markdownTarget judges what follows "](" or, in a reference definition, "]:".
func (s *scanner) markdownTarget(definition bool) (edit, bool) {
	start, end := s.markdownDestination(definition)
	if !definition {
		return s.target(start, end, !s.imageOpen)
	}
	word := s.text[start:end]
	if s.starved || isPlainWord(word) && !s.tooFar(end) || s.text[start-1] != '<' && wordWithColon.MatchString(word) {
		return edit{}, false
	}
	found, refused := s.target(start, end, !s.imageSeen)
	s.defined = s.defined || !refused && !s.hosts.allowURL(word)
	return found, refused
}

func (s *scanner) markdownDestination(definition bool) (start, end int) {
	start = s.skipGap(s.pos + 2)
	if s.at(start) == '<' {
		end = s.until(start+1, ">\n")
		for s.at(end) == '>' && s.text[end-1] == '\\' {
			end = s.until(end+1, ">\n")
		}
		return start + 1, end
	}
	end, depth := start, 0
	for c := s.at(end); c != 0 && !isSpace(c); c = s.at(end) {
		if s.text[end-1] != '\\' && !definition {
			if depth += nesting(c, '(', ')'); depth < 0 {
				break
			}
		}
		end++
	}
	return start, end
}

// angle judges autolinks, and the elements whose content can load anything.
func (s *scanner) angle() (edit, bool) {
	start := s.pos + 1
	for _, name := range [...]string{"script", "style"} {
		if s.has(start, name) && (isGap(s.at(start+len(name))) || s.at(start+len(name)) == '/') {
			return s.replace(s.pos, start, "&lt;")
		}
	}
	// Markdown links any scheme, but <ns:tag> is XML.
	const longestScheme = 32
	colon := start
	for c := s.at(colon); colon-start < longestScheme && (isLetter(c) || isDigit(c) || c == '+' || c == '.' || c == '-'); c = s.at(colon) {
		colon++
	}
	isLink := colon > start && s.has(colon, "://")
	for _, name := range [...]string{"http:", "https:", "ftp:", "javascript:", "data:"} {
		isLink = isLink || s.has(start, name)
	}
	if !isLink {
		return edit{}, false
	}
	found, refused := s.target(start, s.until(start, "> \t\r\n"), true)
	found.with = removedURL
	return found, refused
}

// bareURL judges a URL in running text, which most renderers turn into a link.
func (s *scanner) bareURL() (edit, bool) {
	start, implied := s.pos, ""
	host := start
	switch {
	case s.has(start, "https://"):
		host += len("https://")
	case s.has(start, "http://"):
		host += len("http://")
	case s.has(start, "ftp://"):
		host += len("ftp://")
	case s.has(start, "www.") && (start == 0 || !continuesHost(s.text[start-1])):
		implied = "//"
	default:
		return edit{}, false
	}
	end := s.bareEnd(host)
	// A renderer that ends the URL later than we do must not find another host there.
	overhang := ""
	if hostEnd := s.until(host, "/?#< \t\r\n"); hostEnd > end {
		overhang = s.text[end:hostEnd]
	}
	if s.starved || s.text[start:end] == "www" {
		return edit{}, false
	}
	moreHost := strings.Contains(overhang, "@") || strings.Contains(strings.TrimRight(overhang, trailing+`)]"`), ".")
	hosts := s.hosts.where(true)
	if (hosts.any || !moreHost) && !s.tooFar(end) && (end == host || hosts.allowURL(implied+s.text[start:end])) {
		return edit{}, false
	}
	return s.replace(start, end, removedURL)
}

// trailing is punctuation that ends a sentence and not the URL before it.
const trailing = ".,:;!?*_~'"

func (s *scanner) bareEnd(host int) int {
	end, depth := host, 0
	for c := s.at(end); c != 0; c = s.at(end) {
		depth += nesting(c, '(', ')') + nesting(c, '[', ']')
		if length := s.placeholderAt(end); length > 0 {
			end += length
			continue
		}
		if depth < 0 || isSpace(c) || strings.IndexByte("\"<>`|", c) >= 0 || s.widePunctuationAt(end) {
			break
		}
		end++
	}
	if s.tooFar(end) {
		return end
	}
	return host + len(strings.TrimRight(s.text[host:end], trailing))
}

// placeholderAt returns the length of the <ENTITY> or <ENTITY_1> at i, or 0.
func (s *scanner) placeholderAt(i int) int {
	if s.at(i) != '<' || !isUpper(s.at(i+1)) {
		return 0
	}
	end := i + 2
	for c := s.at(end); isLetter(c) || isDigit(c) || c == '_'; c = s.at(end) {
		end++
	}
	if s.at(end) != '>' {
		return 0
	}
	return end + 1 - i
}

func (s *scanner) widePunctuationAt(i int) bool {
	if s.text[i] < utf8.RuneSelf || !utf8.RuneStart(s.text[i]) {
		return false
	}
	s.at(i + utf8.UTFMax - 1) // wait for the whole character
	r, _ := utf8.DecodeRuneInString(s.text[i:])
	return unicode.IsPunct(r) || unicode.IsSpace(r)
}

func nesting(c, opener, closer byte) int {
	switch c {
	case opener:
		return 1
	case closer:
		return -1
	}
	return 0
}

func continuesHost(c byte) bool { return isLetter(c) || isDigit(c) || c == '.' || c == '/' || c == '-' }
func isUpper(c byte) bool       { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool      { return isUpper(c &^ 0x20) }
func isDigit(c byte) bool       { return '0' <= c && c <= '9' }
func isSpace(c byte) bool       { return c == ' ' || '\t' <= c && c <= '\r' }

// isGap counts ">" as space, because a block quote puts one at the start of each line.
func isGap(c byte) bool { return isSpace(c) || c == '>' }
