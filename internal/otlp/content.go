package otlp

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/redactor"
)

// This file decides what is message content, for message_content: withhold.

// owner is what kind of thing some attributes belong to, where that changes their meaning.
type owner uint8

const (
	anyOwner     owner = iota
	modelSpan          // it has a key of a GenAI convention
	toolSpan           // its input and output are the tool's own data, not messages
	messageEvent       // its body and its bare keys hold a message
	toolResult         // a log body that names a tool
)

// contentRole returns the role of the value under key, in a map that stands at outer.
func contentRole(key string, value pcommon.Value, outer *place) redactor.Role {
	text := value.Str()
	switch {
	case outer.role == redactor.RoleMessages && (looksLikeJSON(text) || dataKeys[key]):
		return redactor.RoleContent // so that it stays JSON
	case outer.role != redactor.RoleText:
		return outer.role
	case messageKeys[key], key == "llm.invocation_parameters" && holdsPrompt(text):
		return redactor.RoleMessages
	case contentKeys[key], (outer.owner == toolSpan || outer.owner == toolResult) && (toolKeys[key] || stepKeys[key]),
		isFlattenedContent(key), key == "tool.parameters" && !strings.Contains(text, `"properties"`): // the call's, not their schema
		return redactor.RoleContent
	case outer.owner == messageEvent && eventKeys[key]:
		return messagesOrContent(text)
	case stepKeys[key], outer.owner == modelSpan && toolKeys[key], (text != "" || isNested(value)) && namesContent(key):
		return messagesOrContent(value.AsString())
	case isConversation(value):
		return redactor.RoleMessages
	}
	return redactor.RoleText
}

func isNested(value pcommon.Value) bool {
	return value.Type() == pcommon.ValueTypeMap || value.Type() == pcommon.ValueTypeSlice
}

func isGenAIKey(key string) bool {
	namespace, _, dotted := strings.Cut(key, ".")
	return dotted && genAINamespaces[namespace]
}

// namesContent reports whether a key that no list has says that it holds content,
// as llm.anthropic.system and gen_ai.request.instructions do.
func namesContent(key string) bool {
	if !isGenAIKey(key) {
		return false
	}
	key = strings.TrimSuffix(key, "_json")
	word := key[strings.LastIndexAny(key, "._")+1:]
	namesProvider := word == "system" && strings.Count(key, ".") == 1
	return contentWords[word] && !namesProvider &&
		!containsAny(key, "usage", "count.", "cost", "details", "error", "status", "filter", "finish", ".tools.", "metadata")
}

// isConversation reports whether a value is messages by its shape, whatever its key.
func isConversation(value pcommon.Value) bool {
	switch value.Type() {
	case pcommon.ValueTypeMap:
		return hasAnyKey(value.Map(), "role") && hasAnyKey(value.Map(), "content", "parts")
	case pcommon.ValueTypeSlice:
		return value.Slice().Len() > 0 && value.Slice().At(0).Type() != pcommon.ValueTypeSlice && isConversation(value.Slice().At(0))
	default:
		text := value.Str()
		return (looksLikeJSON(text) || isEncodedChunk(text)) && (hasRoles(text) || containsAny(text, `"delta":`, `"tools/call"`))
	}
}

// messagesOrContent tells messages from an answer or a result that merely is
// JSON, whose "name" or "id" must not stay. text is "" for a map or an array.
func messagesOrContent(text string) redactor.Role {
	if text == "" || holdsMessages(text) {
		return redactor.RoleMessages
	}
	return redactor.RoleContent
}

func looksLikeJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

func isFlattenedContent(key string) bool {
	for _, prefix := range flattenedPrefixes {
		rest, ok := strings.CutPrefix(key, prefix)
		if !ok {
			continue
		}
		name := lastSegment(rest)
		if containsAny(key, "variable", ".argument.") || strings.Contains(rest, "arguments.") {
			return true // the user's own keys, whatever they are called
		}
		// A message's name is its author's; any other is a tool's or a prompt template's.
		toolName := name == "name" && (rest == name || containsAny(rest, "tool", "function")) || name == "function_call_name"
		return !toolName && !structureKeys[name]
	}
	return false
}

// holdsMessages reports whether text, in JSON or as Python prints it, has chat messages in it.
func holdsMessages(text string) bool {
	return containsAny(text, `"messages"`, `'messages'`, `"choices"`, `'choices'`, `"tool_calls"`, `'tool_calls'`,
		`"function_call"`, `"finish_reason"`, `"candidates"`, `"content_block`, "tool_calls=", "Message(content=", `"tools/call"`) ||
		hasRoles(text)
}

// hasRoles reports whether text has the role and the content of a message.
func hasRoles(text string) bool {
	return containsAny(text, `"role"`, `'role'`, "role='") && containsAny(text, `content"`, `content'`, "content=", "contents", "parts")
}

// holdsPrompt reports whether a request's parameters include more than settings.
func holdsPrompt(parameters string) bool {
	return containsAny(parameters, "instruction", `"system`, `"input"`, `"prompt"`, `"content`, `"messages"`)
}

func spanOwner(span ptrace.Span) owner {
	found := anyOwner
	for key, value := range span.Attributes().All() {
		if isGenAIKey(key) {
			found = modelSpan
		}
		switch key {
		case "openinference.span.kind", "traceloop.span.kind", "langfuse.observation.type", "gen_ai.operation.name":
			if strings.EqualFold(strings.TrimPrefix(value.Str(), "execute_"), "tool") {
				return toolSpan
			}
		}
	}
	return found
}

func (p *walk) eventOwner(event string) owner {
	if p.options.WithholdContent && (isPromptEvent(event) || isAnswerEvent(event) || event == "gen_ai.assistant.message") {
		return messageEvent
	}
	return anyOwner
}

// withholdFromBody walks a log body under message_content: withhold.
func (p *walk) withholdFromBody(body pcommon.Value, at place) {
	switch {
	case at.owner == messageEvent && strings.Contains(body.Str(), `"content":`), isNested(body) && isConversation(body):
		at.role = redactor.RoleMessages
	case at.owner == messageEvent:
		at.role = messagesOrContent(body.Str())
	case body.Type() == pcommon.ValueTypeMap:
		if hasAnyKey(body.Map(), "tool", "tool_name") {
			at.owner = toolResult
		}
	case !at.piece:
		if start, role := dumpedPayload(body.Str()); role != redactor.RoleText {
			p.sections(body, []section{{text: body.Str()[:start]}, {text: body.Str()[start:], role: role}})
			return
		}
	}
	p.value(body, &at)
}

func hasAnyKey(m pcommon.Map, keys ...string) bool {
	for _, key := range keys {
		if _, ok := m.Get(key); ok {
			return true
		}
	}
	return false
}

// dumpedPayload finds where a log line starts to print messages, or a Python dict
// or request body, which is how agents in Python log tool data.
func dumpedPayload(line string) (int, redactor.Role) {
	start := strings.IndexAny(line, "{[(")
	if start < 0 {
		return 0, redactor.RoleText
	}
	if holdsMessages(line) {
		return payloadStart(line, start, `{"`, `{'`, `[{`, "("), redactor.RoleMessages
	}
	if containsAny(line, `{'`, `b'{`, `b'[`) && !strings.Contains(line, "Headers({") {
		return payloadStart(line, start, `{"`, `{'`, `[{`), redactor.RoleContent
	}
	return 0, redactor.RoleText
}

// payloadStart returns where the first of the openings stands, with the b' of
// Python's bytes before it, so that "[INFO]" and the like stay.
func payloadStart(line string, fallback int, openings ...string) int {
	start := len(line)
	for _, opening := range openings {
		if at := strings.Index(line[:min(start+len(opening), len(line))], opening); at >= 0 {
			start = min(start, at)
		}
	}
	if start == len(line) {
		start = fallback
	}
	return len(strings.TrimSuffix(line[:start], "b'"))
}
