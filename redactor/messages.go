package redactor

import (
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/decode"
)

// This file knows the shapes in which model APIs and SDKs write conversations,
// as far as RoleMessages needs to tell their content from what describes it.
// Whatever it does not know is content.

// messagePart is what a key means in a conversation.
type messagePart uint8

const (
	partContent   messagePart = iota
	partOutermost             // the whole value
	partData                  // a tool's arguments or result: all content, whatever its keys
	partEnvelope              // holds an object that describes content
	partRole                  // "role" or "type": a known value shows that the object is an envelope
	partLabel                 // stays if the object is an envelope
	partName                  // a label, unless it is a participant's
	partProof                 // stays, and shows that the object is an envelope
	partCount                 // stays if it is a number
)

// messageParts is keyed by names in lower case, without _ and -.
var messageParts = func() map[string]messagePart {
	table := map[string]messagePart{}
	for part, names := range map[messagePart]string{
		partData: `arguments args result value json response input`,
		partEnvelope: `function functioncall functionresponse toolcalls tooluse toolresult usage usagemetadata tokenusage config
			generationconfig llmoutput responsemetadata choices candidates inlinedata filedata functiondeclarations tools`,
		partRole:  `role type`,
		partName:  `name`,
		partLabel: `id index model modelname object status created modality mimetype mediatype format detail temperature topp topk`,
		partProof: `finishreason stopreason toolcallid tooluseid callid toolname responseid modelversion systemfingerprint lc`,
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = part
		}
	}
	return table
}()

func (p *place) descendInMessages(name string, parent *frame) {
	folded := make([]byte, 0, 32)
	for i := 0; i < len(name) && len(folded) < cap(folded); i++ {
		if c := name[i]; c != '_' && c != '-' {
			folded = append(folded, c|0x20)
		}
	}
	switch p.part = messageParts[string(folded)]; {
	case p.part == partData && parent.part == partOutermost && (name == "input" || name == "response"):
		p.part = partContent // a request's messages, not a tool's data
	case p.part == partData:
		p.role = RoleContent
	case p.part == partProof:
		parent.envelope = true
	case strings.HasSuffix(string(folded), "tokens"), strings.HasSuffix(string(folded), "tokencount"):
		p.part = partCount
	}
}

var (
	// speakers are the roles but for a tool's, which knownTypes has.
	speakers = strings.Fields(`user assistant system developer model human ai`)
	// A known type starts with one of these.
	knownTypes = strings.Fields(`text tool function message input_ output_ image audio file document blob uri reasoning thinking
		refusal server_tool mcp_ response. content_block human`)
)

func isKnownRole(value string) bool {
	return slices.Contains(speakers, value) || slices.ContainsFunc(knownTypes, func(prefix string) bool { return strings.HasPrefix(value, prefix) })
}

// withholdContent adds a string or number of a conversation.
func (rec *Record) withholdContent(t decode.Text, p *place, flags leafFlags) {
	const longestLabel = 128
	describes := p.role == RoleMessages && len(t.S) <= longestLabel && !strings.Contains(t.S, " ") &&
		(p.part == partRole || p.part == partLabel || p.part == partName || p.part == partProof || p.part == partCount && flags&numeric != 0)
	switch {
	case describes:
		if p.part == partRole && isKnownRole(t.S) {
			top := rec.keys.top()
			top.envelope, top.spoken = true, top.spoken || slices.Contains(speakers, t.S)
		}
		rec.keys.waiting = append(rec.keys.waiting, waitingLeaf{leaf: rec.addLeaf(t, p, flags), ifEnvelope: p.part != partCount, isName: p.part == partName})
	case (p.part == partOutermost || p.part == partData) && rec.splitWhole(t, p):
	case t.S != Withheld:
		rec.seal(rec.addLeaf(t, p, flags), withheldRule)
	}
}
