// Package links removes the links and remote images in Markdown or HTML that
// point to a host that is not allowed, or that carry a placeholder.
//
// Renderers disagree on what is a link, so the scanner reads anything that one
// of them could take for a destination, whatever surrounds it. A Markdown
// parser is asked only whether a refused destination stands in code, where it
// is shown and not followed.
package links

import "strings"

// Parsing starts from the top each time. While a stream is open it may take
// this much work in all, which keeps the filter linear.
const (
	parseAllowance = 64 << 10
	parsesPerByte  = 8
)

// firstRoom spares a short answer's buffer from growing.
const firstRoom = 512

// A Filter takes the links out of one text, which may arrive in pieces. Its
// output does not depend on where the pieces were cut.
type Filter struct {
	scanner
	buffer   strings.Builder
	released int  // how much of the text has been given out
	parsed   int  // bytes handed to the parser so far
	blockEnd int  // the end of the last blank line
	blank    bool // the current line holds only spaces so far
	noCode   bool // code is not exempt
	changed  bool
}

// NewFilter returns a filter for one Markdown or HTML text.
func NewFilter(hosts Hosts) *Filter {
	return &Filter{scanner: scanner{hosts: hosts}}
}

// Fragments filters texts that will be shown together in any order, such as the
// strings of a JSON value. Nothing in them counts as code.
type Fragments struct {
	Hosts Hosts
	// OpenTag says that one of them ends inside a tag, which any other may then continue.
	OpenTag bool
}

// Filter returns one fragment without its refused links.
func (f *Fragments) Filter(text string) string {
	filter := Filter{scanner: scanner{hosts: f.Hosts}, noCode: true}
	if f.OpenTag {
		filter.tag = inTag
	}
	text = filter.Write(text, true)
	f.OpenTag = f.OpenTag || filter.tag != 0
	return text
}

// Write adds a piece and returns the text that is now decided. With last set,
// that is all the rest.
func (f *Filter) Write(piece string, last bool) string {
	if last && f.buffer.Len() == 0 {
		f.text = piece
	} else {
		if f.buffer.Len() == 0 {
			f.buffer.Grow(firstRoom)
		}
		f.buffer.WriteString(piece)
		f.text = f.buffer.String()
		f.findBlockEnd(len(f.text) - len(piece))
	}
	f.scan(last)

	var out strings.Builder
	f.resolve(&out, last)
	end := f.pos
	if len(f.refused) > 0 {
		end = f.refused[0].start
	}
	rest := f.text[f.released:end]
	f.released = end
	if out.Len() == 0 {
		return rest
	}
	return out.String() + rest
}

// Changed reports whether a link has been removed so far.
func (f *Filter) Changed() bool { return f.changed }

func (f *Filter) findBlockEnd(from int) {
	for i := from; i < len(f.text); i++ {
		switch f.text[i] {
		case '\n':
			if f.blank {
				f.blockEnd = i + 1
			}
			f.blank = true
		case ' ', '\t', '\r':
		default:
			f.blank = false
		}
	}
}

// resolve writes out the refused destinations whose block is complete.
func (f *Filter) resolve(out *strings.Builder, last bool) {
	known := f.blockEnd
	if last {
		known = len(f.text)
	}
	var code *codeMap
	for len(f.refused) > 0 {
		edit := f.refused[0]
		if code == nil && !f.noCode && edit.afterCodeMark {
			affordable := f.parsed+known <= parseAllowance+parsesPerByte*len(f.text)
			if !last && (edit.end > known || !affordable) {
				return
			}
			f.parsed += known
			code = findCode(f.text[:known])
		}
		if code != nil && edit.end > known {
			return
		}
		f.refused = f.refused[1:]
		if code != nil && !f.noCode && code.covers(edit) {
			continue
		}
		out.WriteString(f.text[f.released:edit.start])
		out.WriteString(edit.with)
		f.released, f.changed = edit.end, true
		// Without these characters, what the parser took for code may be code no longer.
		f.noCode = f.noCode || strings.ContainsAny(f.text[edit.start:edit.end], "\r\n`>")
	}
}
