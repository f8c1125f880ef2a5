package redactor

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

func skipSpace(s string, pos int) int {
	for pos < len(s) && scan.IsSpace(s[pos]) {
		pos++
	}
	return pos
}

// startsValue reports whether s starts as an object, an array or a JSON string does.
func startsValue(s string) bool { return s != "" && valueStarts[s[0]] && opensValue(s) }

var valueStarts = [256]bool{'{': true, '[': true, '"': true, ' ': true, '\t': true, '\r': true, '\n': true}

func opensValue(s string) bool {
	start := skipSpace(s, 0)
	return start < len(s) && (s[start] == '{' || s[start] == '"' || s[start] == '[' && decode.MayStartItem(s[start+1:]))
}

// splitWhole splits t if all of it is one such value.
func (rec *Record) splitWhole(t decode.Text, p *place) bool {
	if !startsValue(t.S) {
		return false
	}
	start := skipSpace(t.S, 0)
	first := len(rec.lexer.Tokens)
	end, ok := rec.lexer.Read(t.S, start, rec.r.maxDepth-int(p.depth))
	whole := end > start && skipSpace(t.S, end) == len(t.S)
	if !ok {
		rec.refuseDepth()
	} else if whole {
		rec.splitToken(t, first, p)
	}
	rec.lexer.Tokens = rec.lexer.Tokens[:first]
	return whole || !ok
}

// splitEmbedded splits the object that may start at pos in a longer text, and
// the text from done up to it. It returns how far t is split and where to search on.
func (rec *Record) splitEmbedded(t decode.Text, p *place, done, pos int) (nowDone, next int) {
	quote, escaped := openingQuote(t.S, pos+1)
	if quote == 0 {
		return done, pos + 1
	}
	if escaped { // the object is inside a string, whose start need not be in sight
		end := decode.StringEnd(t.S, pos+1, quote)
		rec.splitPlain(t.Slice(done, pos), p)
		rec.splitDeeper(rec.texts.Unquote(t.Slice(pos, end), false), p)
		return end, end
	}
	first := len(rec.lexer.Tokens)
	end, ok := rec.lexer.Read(t.S, pos, rec.r.maxDepth-int(p.depth))
	if !ok {
		rec.refuseDepth()
	} else if end > pos {
		rec.splitPlain(t.Slice(done, pos), p)
		stream := p.stream
		p.stream.follow(t.S[done:pos], isOllamaChunk(t.S, pos, end))
		rec.splitToken(t, first, p)
		p.stream, done = stream, end
	}
	rec.lexer.Tokens = rec.lexer.Tokens[:first]
	return done, max(end, pos+1)
}

// openingQuote returns the quote of the member name that starts at or just after pos, or 0.
func openingQuote(s string, pos int) (quote byte, escaped bool) {
	const widestIndent = 80
	for end := min(len(s), pos+widestIndent); pos < end; pos++ {
		switch c, afterBackslash := s[pos], s[pos-1] == '\\'; {
		case c == '"' || c == '\'':
			return c, afterBackslash
		case c != '\\' && !scan.IsSpace(c) && (!afterBackslash || strings.IndexByte("nrt", c) < 0):
			return 0, false
		}
	}
	return 0, false
}

// splitToken splits the value that token i of t starts.
func (rec *Record) splitToken(t decode.Text, i int, p *place) {
	token := &rec.lexer.Tokens[i]
	whole := func() decode.Text { return t.Slice(int(token.Start), int(token.End)) }
	switch {
	case p.key.Action == hint.Skip, token.Kind == decode.Null:
	case p.key.Action != hint.Screen, token.Kind == decode.Boolean && p.role == RoleContent:
		rec.seal(rec.addLeaf(whole(), p, unquoted), withheldRule)
	case token.Kind == decode.Number:
		rec.splitNumber(whole(), p, unquoted)
	case token.Kind == decode.String:
		inside := rec.texts.Inside(t, token)
		if !token.Binary() || !rec.addBinaryMedia(inside, p) {
			rec.splitString(inside, p)
		}
	case token.Kind == decode.Boolean:
	default:
		rec.splitContainer(t, i, p)
	}
}

func (rec *Record) splitContainer(t decode.Text, i int, p *place) {
	if !rec.enter(p) {
		rec.refuseDepth()
		return
	}
	defer rec.leave()
	if rec.lexer.Tokens[i].Kind == decode.Object {
		rec.splitMembers(t, i)
	} else {
		rec.splitItems(t, i, p)
	}
}

func (rec *Record) splitMembers(t decode.Text, object int) {
	id := rec.writer.newObject()
	end := int(rec.lexer.Tokens[object].Next)
	lastEnd, anyKept, anyInput, foreseen := 0, false, false, false
	columns := int32(-1) // not sought yet
	var p place
	for i := object + 1; i < end && !rec.refused(); {
		nameToken, valueToken := &rec.lexer.Tokens[i], &rec.lexer.Tokens[i+1]
		name := rec.texts.Inside(t, nameToken)
		if !anyInput && isInput(name.S) {
			anyInput = true
			rec.foreseeField(t, int(valueToken.Next), end)
		}
		isClean := rec.placeMember(&p, name.S)
		if p.says >= asksKey && !foreseen {
			foreseen = true
			rec.foreseeMembers(t, int(valueToken.Next), end)
			rec.placeMember(&p, name.S)
		}
		if p.key.Action == hint.Drop {
			// A member goes with the comma before it or, if it is first, the one after it.
			from, to := int(nameToken.Start), int(valueToken.End)
			if anyKept {
				from = lastEnd
			} else if int(valueToken.Next) < end {
				to = int(rec.lexer.Tokens[valueToken.Next].Start)
			}
			rec.seal(rec.addLeaf(t.Slice(from, to), &p, 0), droppedRule)
		} else {
			if rec.holdsRows(i + 1) {
				if columns < 0 {
					columns = rec.columnsIn(t, object)
				}
				p.rowColumns = columns
			}
			if !isClean {
				rec.splitName(name, id)
			}
			rec.splitToken(t, i+1, &p)
			anyKept = true
		}
		i, lastEnd = int(valueToken.Next), int(valueToken.End)
	}
}
