package otlp

import (
	"strconv"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
)

// chunk is what one event or log record tells about its place in a stream.
type chunk struct {
	stream *stream // set by joinRuns

	event    string
	body     string // a log record's, if it is text
	choice   string
	response string
	sequence int // its number in the stream, or unknown
	index    int // a bare "index", which some use for the choice and some for the number

	pieceKey bool // it has a string under a key known to hold the piece
	delta    bool // it has a key of that name
	first    bool // nothing of its stream comes before it
	last     bool // nothing comes after it, in any choice
	finishes int  // the number of choices that it finishes
	choices  int  // the highest index of a choice inside it
}

const (
	unknown = -1
	// maxChunkDepth is how deep the providers' chunks go, down to a tool call's arguments.
	maxChunkDepth = 6
)

var noBody = pcommon.NewValueEmpty()

func readChunk(event string, attributes pcommon.Map, body pcommon.Value) *chunk {
	c := &chunk{event: event, body: body.Str(), sequence: unknown, index: unknown}
	c.readMap(attributes, 0)
	c.readValue(body, 0)
	return c
}

func (c *chunk) readValue(v pcommon.Value, depth int) {
	switch {
	case depth > maxChunkDepth:
	case v.Type() == pcommon.ValueTypeMap:
		c.readMap(v.Map(), depth)
	case v.Type() == pcommon.ValueTypeSlice:
		for _, item := range v.Slice().All() {
			c.readValue(item, depth+1)
		}
	case isEncodedChunk(v.Str()):
		c.readEncoded(v.Str())
	}
}

func (c *chunk) readMap(m pcommon.Map, depth int) {
	for key, value := range m.All() {
		name := lastSegment(key)
		c.delta = c.delta || name == "delta" || strings.Contains(key, ".delta.")
		switch {
		case isPieceKey(key) && value.Type() == pcommon.ValueTypeStr:
			c.pieceKey = true
		case isFinishKey(name) && (isReason(value.Str()) || value.Type() == pcommon.ValueTypeSlice && value.Slice().Len() > 0):
			c.finishes++
		case name == "done" || name == "final" || name == "is_final" || name == "turn_complete":
			c.last = c.last || value.Bool()
		case name == "type":
			c.readType(value.Str())
		case depth > 0:
			if name == "index" {
				c.choices = max(c.choices, ordinal(value))
			}
		case key == "gen_ai.response.id" || key == "response_id":
			c.response = value.Str()
		case strings.Contains(key, "choice") && ordinal(value) != unknown:
			c.choice = value.AsString()
		case key == "index":
			c.index = ordinal(value)
		case isSequenceKey(key):
			c.sequence = ordinal(value)
		}
		c.readValue(value, depth+1)
	}
}

// readEncoded reads the marks of a chunk in a provider's JSON. It need not parse
// it: inside a JSON string the quotes of a member name would be escaped.
func (c *chunk) readEncoded(text string) {
	for rest := text; ; {
		end := strings.Index(rest, `":`)
		if end < 0 {
			break
		}
		name := rest[strings.LastIndexByte(rest[:end], '"')+1 : end]
		rest = strings.TrimLeft(rest[end+2:], " ")
		switch {
		case isFinishKey(name) && isReason(quoted(rest)):
			c.finishes++
			c.last = c.last || name == "stop_reason" // Anthropic's indexes count blocks, not choices
		case name == "type":
			c.readType(quoted(rest))
		case name == "index":
			n, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
			c.choices = max(c.choices, n)
		case name == "response_id" || name == "responseId":
			c.response = quoted(rest)
		case name == "done":
			c.last = c.last || strings.HasPrefix(rest, "true")
		case name == "delta":
			c.delta = true
			// OpenAI opens a stream with the role and no text.
			c.first = c.first || strings.HasPrefix(rest, `{"role":"assistant","content":""`) ||
				strings.HasPrefix(rest, `{"role": "assistant", "content": ""`)
		}
	}
	c.last = c.last || strings.HasSuffix(strings.TrimSpace(text), "data: [DONE]")
}

func (c *chunk) readType(name string) {
	switch name {
	case "message_start", "response.created":
		c.first = true
	case "message_stop", "response.completed":
		c.last = true
	}
}

// quoted returns the JSON string that text starts with, or "".
func quoted(text string) string {
	rest, ok := strings.CutPrefix(text, `"`)
	if !ok {
		return ""
	}
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

func isFinishKey(name string) bool {
	return name == "finish_reason" || name == "finish_reasons" || name == "finishReason" || name == "stop_reason"
}

// isReason tells a finish reason from the ways that SDKs write its absence.
func isReason(reason string) bool {
	switch reason {
	case "", "null", "None", "none", "unknown", "FINISH_REASON_UNSPECIFIED":
		return false
	}
	return true
}

func isSequenceKey(key string) bool {
	switch key[strings.LastIndexAny(key, "._")+1:] {
	case "sequence", "seq":
		return true
	case "index", "number":
		return containsAny(key, "chunk", "token", "sequence")
	}
	return false
}

func ordinal(v pcommon.Value) int {
	if v.Type() == pcommon.ValueTypeInt && v.Int() >= 0 {
		return int(v.Int())
	}
	if n, err := strconv.ParseUint(v.Str(), 10, 31); err == nil {
		return int(n)
	}
	return unknown
}
