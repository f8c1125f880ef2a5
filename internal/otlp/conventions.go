package otlp

// This file lists where the GenAI conventions keep message content.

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
	"prompt", "completion", "system_prompt", "user_prompt", "final_result", "request_text", "response_text",
	"mcp.response.value", "function_args", "tool_parameters",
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
	"embedding.embeddings.", "traceloop.prompt.template_variables.", "mcp.request.argument.",
}

// The last segments of flattened keys that give structure rather than content.
var structureKeys = keySet(
	"role", "type", "id", "tool_call_id", "index", "finish_reason", "stop_reason", "mime_type", "score", "version",
)

// Bare keys that hold the message in a message event.
var eventKeys = keySet(
	"content", "message", "text", "parts", "arguments", "result", "tool.result", "body", "reasoning_content", "refusal",
)

// Bare keys that hold the data of a GenAI span, or of a log body that names a tool.
var toolKeys = keySet("args", "arguments", "input", "output", "result", "response", "raw_input")

// The namespaces of GenAI conventions. SDKs keep adding keys of their own to them,
// so there the last words of a key decide.
var genAINamespaces = keySet(
	"gen_ai", "llm", "ai", "mcp", "tool", "agent", "embedding", "openinference", "traceloop", "langfuse", "langsmith",
	"braintrust", "lmnr", "haystack", "lk",
)

// The last words of the keys that hold content in those namespaces.
var contentWords = keySet(
	"prompt", "prompts", "completion", "completions", "message", "messages", "choices", "candidates", "content", "contents",
	"instruction", "instructions", "system", "text", "transcript", "reasoning", "thinking", "query", "history", "ctx",
	"input", "inputs", "output", "outputs", "response", "responses", "args", "arguments", "result", "results", "files",
)

// Keys with a piece of a tool's own data, inside a message.
var dataKeys = keySet("args", "arguments", "result", "response")

func keySet(keys ...string) map[string]bool {
	set := make(map[string]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}
