package otlp

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/redactor"
)

// This file knows where the GenAI conventions keep message content, for
// message_content: withhold.

// owner is what kind of thing some attributes belong to, where that changes their meaning.
type owner uint8

const (
	anyOwner     owner = iota
	toolSpan           // its input and output are the tool's own data, not messages
	messageEvent       // its body and its bare keys hold a message
	toolResult         // a log body that names a tool
)

// Keys whose value is messages, which keep their roles, tool names and ids.
var messageKeys = keySet(
	// OpenTelemetry, now and before
	"gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.system_instructions",
	"gen_ai.event.content", "gen_ai.request.messages", "gen_ai.response.tool_calls", "gen_ai.choice",
	"gen_ai.user.message", "gen_ai.system.message", "gen_ai.assistant.message", "gen_ai.tool.message",
	"gen_ai.prompt_json", "gen_ai.completion_json",
	// ADK
	"gcp.vertex.agent.llm_request", "gcp.vertex.agent.llm_response", "gcp.vertex.agent.data",
	// Vercel AI SDK
	"ai.prompt", "ai.prompt.messages", "ai.response.toolCalls", "ai.result.toolCalls",
	// OpenInference
	"llm.input_messages", "llm.output_messages", "llm.function_call", "llm.prompts", "llm.completions", "llm.choices",
	// Logfire and Pydantic AI
	"pydantic_ai.all_messages", "all_messages_events", "request_data", "response_data",
	// Applications' own
	"messages", "tool_calls",
)

// Keys whose value is content through and through.
var contentKeys = keySet(
	"gen_ai.tool.call.arguments", "gen_ai.tool.call.result", "gen_ai.tool.input", "gen_ai.tool.output",
	"gen_ai.tool.arguments", "gen_ai.tool.result", "gen_ai.response.text", "gen_ai.retrieval.query.text",
	"gen_ai.retrieval.documents", "gen_ai.evaluation.explanation",
	"gcp.vertex.agent.tool_call_args", "gcp.vertex.agent.tool_response",
	"ai.response.text", "ai.response.object", "ai.response.reasoning", "ai.result.text", "ai.result.object",
	"ai.toolCall.args", "ai.toolCall.result", "ai.toolCall.input", "ai.toolCall.output", "ai.value", "ai.values", "ai.documents",
	"llm.prompt_template.template", "llm.prompt_template.variables", "reranker.query",
	"traceloop.prompt.template", "traceloop.prompt.template_variables", "db.query.result.document",
	"prompt", "completion", "system_prompt", "final_result",
	"tool_args", "tool_arguments", "tool_input", "tool_output", "tool_result", "tool_response",
)

// Keys for the input and output of any step: messages for a model, anything for the rest.
var stepKeys = keySet(
	"gen_ai.prompt", "gen_ai.completion", "input.value", "output.value", "traceloop.entity.input", "traceloop.entity.output",
	"gen_ai.task.input", "gen_ai.task.output", "mlflow.spanInputs", "mlflow.spanOutputs",
	"langfuse.observation.input", "langfuse.observation.output", "langfuse.trace.input", "langfuse.trace.output",
	"langfuse.input", "langfuse.output",
)

// Prefixes under which messages are flattened, as in gen_ai.prompt.0.content.
var flattenedPrefixes = []string{
	"gen_ai.prompt.", "gen_ai.completion.", "gen_ai.input.messages.", "gen_ai.output.messages.",
	"gen_ai.system_instructions.", "llm.input_messages.", "llm.output_messages.", "llm.prompts.", "llm.completions.",
	"llm.choices.", "retrieval.documents.", "reranker.input_documents.", "reranker.output_documents.",
	"embedding.embeddings.", "traceloop.prompt.template_variables.",
}

// The last segments of flattened keys that give structure rather than content.
var structureKeys = keySet(
	"role", "type", "id", "tool_call_id", "index", "finish_reason", "stop_reason", "mime_type", "score", "version",
)

// Bare keys that hold the message in a message event.
var eventKeys = keySet("content", "message", "text", "parts", "arguments", "result", "tool.result", "body")

// Keys that hold a tool's data in a log body that names the tool.
var toolKeys = keySet("args", "arguments", "input", "output", "result", "response")

func keySet(keys ...string) map[string]bool {
	set := make(map[string]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// contentRole returns the role of the value under key, in a map that stands at outer.
func contentRole(key string, value pcommon.Value, outer *place) redactor.Role {
	switch {
	case outer.role == redactor.RoleMessages && looksLikeJSON(value.Str()):
		return redactor.RoleContent // so that it stays JSON
	case outer.role != redactor.RoleText:
		return outer.role
	case messageKeys[key], key == "llm.invocation_parameters" && holdsPrompt(value.Str()):
		return redactor.RoleMessages
	case contentKeys[key], outer.owner == toolResult && toolKeys[key], outer.owner == toolSpan && stepKeys[key], isFlattenedContent(key):
		return redactor.RoleContent
	case stepKeys[key], outer.owner == messageEvent && eventKeys[key]:
		return messagesOrContent(value.Str())
	}
	return redactor.RoleText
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
		if strings.Contains(key, "variable") || strings.Contains(rest, "arguments.") {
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
		`"function_call"`, `"finish_reason"`, `"candidates"`, `"content_block`, "tool_calls=", "Message(content=") ||
		containsAny(text, `"role"`, `'role'`, "role='") && containsAny(text, "content", "parts")
}

// holdsPrompt reports whether a request's parameters include more than settings.
func holdsPrompt(parameters string) bool {
	return containsAny(parameters, "instruction", `"system`, `"input"`, `"prompt"`, `"content`, `"messages"`)
}

func spanOwner(span ptrace.Span) owner {
	for key, value := range span.Attributes().All() {
		switch key {
		case "openinference.span.kind", "traceloop.span.kind", "langfuse.observation.type", "gen_ai.operation.name":
			if strings.EqualFold(strings.TrimPrefix(value.Str(), "execute_"), "tool") {
				return toolSpan
			}
		}
	}
	return anyOwner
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
	case at.owner == messageEvent:
		at.role = messagesOrContent(body.Str())
	case body.Type() == pcommon.ValueTypeMap:
		if _, ok := body.Map().Get("role"); ok && hasAnyKey(body.Map(), "content", "parts") {
			at.role = redactor.RoleMessages
		} else if hasAnyKey(body.Map(), "tool", "tool_name") {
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
