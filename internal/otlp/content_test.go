package otlp

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// In these cases "hush" is content and "stays" is not.
func TestWithholdContentOfSpans(t *testing.T) {
	const messages = `'[{"role":"stays","content":"hush"}]'`
	for _, attributes := range []string{
		`{gen_ai.input.messages: ` + messages + `}`,
		`{gen_ai.output.messages: [{role: stays, parts: [{type: tool_call, arguments: {name: hush, id: hush, n: [hush]}}]}]}`,
		`{gen_ai.output.messages: [{parts: [{type: tool_call, name: stays}, {type: text, content: hush}]}]}`,
		`{gen_ai.tool.call.arguments: '{"name":"hush"}', gen_ai.tool.name: stays}`,
		`{gen_ai.prompt.0.content: hush, gen_ai.prompt.0.name: hush, gen_ai.prompt.0.role: stays}`,
		`{gen_ai.completion.0.tool_calls.0.arguments: hush, gen_ai.completion.0.tool_calls.0.name: stays}`,
		`{gen_ai.completion.0.content: hush, gen_ai.completion.0.finish_reason: stays}`,
		`{gen_ai.prompt: '{"name":"hush"}', gen_ai.prompt.name: stays}`,
		`{traceloop.entity.input: '{"kwargs":{"id":"hush"}}', traceloop.entity.name: stays}`,
		`{langfuse.observation.input: ` + messages + `, langfuse.trace.output: hush}`,
		`{langfuse.observation.type: tool, langfuse.observation.output: '{"role":"hush","content":"hush"}', a: stays}`,
		`{retrieval.documents.0.document.content: hush, retrieval.documents.0.document.id: stays}`,
		`{llm.input_messages.0.message.contents.0.message_content.text: hush, llm.input_messages.0.message.tool_call_id: stays}`,
		`{llm.invocation_parameters: '{"tool_choice":"stays"}', input.value: hush}`,
		`{llm.invocation_parameters: '{"model":"stays","instructions":"hush"}'}`,
		`{ai.response.text: hush, ai.prompt.toolChoice: stays}`,
		`{llm.openai.messages: "[{'role': 'stays', 'content': 'hush'}]", llm.anthropic.system: hush, llm.None.stringified_raw_response: hush}`,
		`{gen_ai.request.instructions: hush, braintrust.output_json: hush, gen_ai.system: stays}`,
		`{mcp.request.argument.id: hush, tool.parameters: '{"city":"hush"}', gen_ai.usage.input: stays}`,
		`{gen_ai.system: stays, input: hush, output: '{"name":"hush"}'}`,
		`{input: stays, http.request.body: '{"messages":[{"role":"user","content":"hush"}]}'}`,
		`{events: ` + messages + `, history: [{role: user, content: hush}]}`,
		`{gen_ai.input.messages: [{role: stays, parts: [{response: {diabetic: true}}]}]}`,
		`{gen_ai.completion: '{"generations":[{"text":"hush"}],"llm_output":{"finish_reason":"stop","model_name":"stays"}}'}`,
		`{gen_ai.input.messages: '[{"role":"stays","content":{"temperature":"hush","name":"hush"}}]'}`,
		`{output.value: {name: hush}, input.value: [{role: stays, content: hush}]}`,
		`{response.chunks: [hush, hush], content: stays}`,
	} {
		td, span := newSpan()
		fill(t, span.Attributes(), attributes)
		newWalker(t, "message_content: withhold").Traces(td, nil)
		out := fmt.Sprint(span.Attributes().AsRaw())
		assert.NotRegexp(t, "hush|true", out)
		assert.Contains(t, out, "stays")
	}
}

func TestWithholdContentOfEventsAndLogs(t *testing.T) {
	w := newWalker(t, "{message_content: withhold, chunk_events: [my.token]}")
	for event, attributes := range map[string]string{
		"gen_ai.user.message":   `{content: hush, role: stays}`,
		"gen_ai.choice":         `{message: hush, finish_reason: stays}`,
		"gen_ai.content.prompt": `{gen_ai.prompt: hush, role: stays}`,
		"new_token":             `{token: hush, run_id: stays}`,
		"my.token":              `{fragment: hush, model: stays}`,
		chunkEvent:              `{content: '{"name":"hush"}', model: stays}`,
	} {
		td, span := newSpan()
		span.Events().AppendEmpty().SetName(event)
		fill(t, span.Events().At(0).Attributes(), attributes)
		ld, records := newLogs()
		records.AppendEmpty().SetEventName(event)
		fill(t, records.At(0).Body().SetEmptyMap(), attributes)
		w.Traces(td, nil)
		w.Logs(ld, nil)
		for _, out := range []string{fmt.Sprint(span.Events().At(0).Attributes().AsRaw()), records.At(0).Body().AsString()} {
			assert.NotContains(t, out, "hush", event)
			assert.Contains(t, out, "stays", event)
		}
	}

	for _, body := range []string{
		"LLM Response:" + adkText + "hush" + adkCalls + "name: stays, args: {'a': 'hush'}" + adkRaw + `{"text":"hush"}` + adkRule,
		"stays LLM Response:" + adkText + "hush" + adkRule + "Title:\nhush",
		"LLM Request:" + adkInstruction + "hush" + adkContents + `{"parts":[{"text":"hush"}],"role":"stays"}` + adkFunctions + adkRule,
		`[stays] Request options: {'json_data': {'messages': [{'role': 'user', 'content': 'hush'}]}}`,
		`stays ChatCompletionMessage(content='hush', role='assistant')`,
		`stays {"method":"tools/call","params":{"name":"find","arguments":{"city":"hush"}}}`,
		`calling stays with {'query': 'hush'}`,
		`loaded {"port": "stays"} (twice)`,
	} {
		ld, records := newLogs()
		records.AppendEmpty().Body().SetStr(body)
		w.Logs(ld, nil)
		assert.NotContains(t, records.At(0).Body().Str(), "hush")
		assert.Contains(t, records.At(0).Body().Str(), "stays")
	}
}
