package otlp

import (
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// knownChunkEvents name the events that hold one piece of a streamed answer.
var knownChunkEvents = []string{
	"gen_ai.content.completion.chunk", "gen_ai.completion.chunk", "gen_ai.content.chunk", "gen_ai.choice.chunk",
	"gen_ai.response.chunk", "gen_ai.stream.chunk", "llm.content.completion.chunk", "llm.completion.chunk",
	"new_token", "llm_new_token", "on_llm_new_token",
}

// stream says how the strings of a chunk join those of the chunks around it.
type stream struct {
	name string
	// anyKey is set when no chunk has a key known to hold the piece. Every string
	// that is not plainly metadata then counts as one.
	anyKey bool
	// bodyIsLabel is set when the log body names the event instead of holding the piece.
	bodyIsLabel bool
	// The edges beyond which the stream may go on in another batch.
	openStart, openEnd bool
	// lastRemoved names what was last taken out, which may go on in the next piece.
	lastRemoved string
}

func (p *walk) newStreamName() string {
	p.streams++
	return strconv.Itoa(p.streams)
}

// piece is text for a string that is the next piece of a stream.
func (p *walk) piece(text string, at *place) (string, bool) {
	f := at.field()
	switch {
	case p.writing:
	case p.options.WithholdContent:
		if f.Role == redactor.RoleText {
			f.Role = messagesOrContent(text)
		}
	default:
		f.Stream = at.stream.name + "/" + at.lane
	}
	sanitized, changed := p.text(at.label, f, text)
	if f.Stream != "" && (at.stream.openStart || at.stream.openEnd) {
		p.rec.OpenEdges(f.Stream, at.stream.openStart, at.stream.openEnd)
	}
	if changed {
		at.stream.note(&p.hits[len(p.hits)-1])
	}
	return sanitized, changed
}

// note tells the hit of a piece that lost only the rest of a value what that value was.
func (s *stream) note(hit *Hit) {
	switch {
	case len(hit.Findings) > 0:
		s.lastRemoved = hit.Findings[len(hit.Findings)-1].Entity
	case hit.Withheld != "":
		s.lastRemoved = withheldEntity
	default:
		hit.restOf = s.lastRemoved
	}
}

// enterChunkKey decides whether the value under at.key, in a chunk, is a piece.
func (at *place) enterChunkKey(action redactor.Action) {
	outermost := at.lane == ""
	at.lane = at.key
	at.piece = isPieceKey(at.key) || at.stream.anyKey && !isMetadataKey(at.key)
	// Two keys would mislead the redactor. Here "token" is a model's and no secret,
	// and the chunk's own "index" may be its number, which joinRuns has settled.
	misleads := isModelToken(at.key) || outermost && at.key == "index"
	if misleads && action == redactor.ActionScreen {
		at.key = ""
	}
}

func lastSegment(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func isModelToken(key string) bool {
	switch lastSegment(key) {
	case "token", "tokens", "new_token":
		return !containsAny(key, "auth", "access", "api", "session", "secret", "header", "csrf", "refresh")
	}
	return false
}

func isPieceKey(key string) bool {
	switch lastSegment(key) {
	case "content", "text", "delta", "chunk", "completion", "text_delta", "textDelta", "chunk_text", "token_text",
		"arguments", "partial_json", "thinking", "reasoning", "reasoning_content", "refusal", "response":
		return true
	}
	return isModelToken(key)
}

func isMetadataKey(key string) bool {
	namespace, _, _ := strings.Cut(key, ".")
	switch namespace {
	case "code", "thread", "log", "otel", "exception", "server", "service", "pii":
		return true
	}
	switch key[strings.LastIndexAny(key, "._")+1:] {
	case "id", "model", "role", "type", "kind", "name", "system", "provider", "reason", "reasons", "index", "choice",
		"sequence", "seq", "object", "fingerprint", "version", "time", "timestamp", "status", "level", "tier":
		return true
	}
	return strings.HasSuffix(key, "Id") || strings.HasSuffix(key, "Reason")
}

// namesChunks reports whether an array under key is the pieces of an answer, and
// not those of a retrieved document. The redactor knows arrays of deltas by their shape.
func namesChunks(key string) bool {
	return strings.HasSuffix(key, "deltas") ||
		strings.HasSuffix(key, "chunks") && containsAny(key, "stream", "completion", "response", "output")
}

// isEncodedChunk reports whether text starts as a provider's JSON or server-sent event does.
func isEncodedChunk(text string) bool {
	return strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, "data:") || strings.HasPrefix(text, "event:")
}

// isProviderDelta reports whether a log line is a chunk of OpenAI's, Anthropic's or Ollama's, whatever its event's name.
func isProviderDelta(line string) bool {
	return isEncodedChunk(line) && (isOllamaLine(line, "false") ||
		strings.Contains(line, `"delta":`) && containsAny(line, `"choices":`, `_delta"`, `.delta"`))
}

// isOllamaLine reports whether a log line is one of Ollama's, with that value under "done".
func isOllamaLine(line, done string) bool {
	if !strings.HasPrefix(line, `{"model":`) {
		return false
	}
	_, rest, _ := strings.Cut(line, `"done":`)
	return strings.HasPrefix(strings.TrimPrefix(rest, " "), done)
}
