package links

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// codeParser reads blocks and code spans only: the other inline parsers are
// not needed, and are slow on runs of brackets.
var codeParser = parser.NewParser(
	parser.WithBlockParsers(parser.DefaultBlockParsers()...),
	parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 100)),
)

// codeMap lists where a Markdown text holds code, in order.
type codeMap struct {
	fenced, inline []text.Segment
}

func findCode(source string) *codeMap {
	code := &codeMap{}
	document := codeParser.Parse(text.NewReader([]byte(shallowPart(source))))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			if lines := node.Lines(); lines.Len() > 0 {
				code.fenced = append(code.fenced, text.NewSegment(lines.At(0).Start, lines.At(lines.Len()-1).Stop))
			}
		case *ast.CodeSpan:
			// A table would cut a span at a bar or at the end of a line.
			if only, ok := node.FirstChild().(*ast.Text); ok && node.ChildCount() == 1 &&
				!strings.ContainsAny(source[only.Segment.Start:only.Segment.Stop], "|\r\n") {
				code.inline = append(code.inline, only.Segment)
			}
		}
		return ast.WalkContinue, nil
	})
	return code
}

// covers reports whether the edit is needless. Renderers agree on fenced code
// but not on code spans, so a span exempts only a bare URL, which never loads
// by itself.
func (c *codeMap) covers(e edit) bool {
	return within(c.fenced, e) || e.with == removedURL && within(c.inline, e)
}

func within(segments []text.Segment, e edit) bool {
	i := sort.Search(len(segments), func(i int) bool { return segments[i].Stop > e.start })
	return i < len(segments) && segments[i].Start <= e.start && e.end <= segments[i].Stop
}

// maxIndent bounds nesting, which costs the parser quadratic time.
const maxIndent = 96

// shallowPart returns source up to the first line that may be nested too deeply.
func shallowPart(source string) string {
	length := 0
	for line := range strings.Lines(source) {
		markers := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*0123456789.)"))]
		if strings.Count(markers, " ")+strings.Count(markers, ">")+4*strings.Count(markers, "\t") > maxIndent {
			break
		}
		length += len(line)
	}
	return source[:length]
}
