package workload

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

type message struct {
	Role  string `json:"role"`
	Parts []part `json:"parts"`
}

type part struct {
	Type    string `json:"type"`
	Content string `json:"content"`
}

func say(role, text string) message { return message{role, []part{{"text", text}}} }

func encode(messages ...message) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // as the Python and JavaScript SDKs write it
	_ = encoder.Encode(messages) // strings always encode
	return strings.TrimSuffix(out.String(), "\n")
}

// ask is a user's message. One in four ends with contact details.
func (f faker) ask(text string) message {
	if f.random.IntN(4) == 0 {
		text += " " + f.contact()
	}
	return say("user", text)
}

func (f faker) chatSpan(span ptrace.Span, input []message, output message) {
	span.SetName("chat gpt-4.1")
	attributes := span.Attributes()
	attributes.PutStr("gen_ai.operation.name", "chat")
	attributes.PutStr("gen_ai.provider.name", "openai")
	attributes.PutStr("gen_ai.request.model", "gpt-4.1")
	attributes.PutStr("gen_ai.response.id", "chatcmpl-"+f.hex(24))
	attributes.PutInt("gen_ai.usage.input_tokens", int64(f.Number(100, 5000)))
	attributes.PutInt("gen_ai.usage.output_tokens", int64(f.Number(10, 1000)))
	attributes.PutStr("gen_ai.input.messages", encode(input...))
	attributes.PutStr("gen_ai.output.messages", encode(output))
}

// Prompts makes GenAI spans of 2 to 20 KB until the text is spent.
func Prompts(text Text) []Batch {
	f := newFaker(3)
	var batches []Batch
	for !text.spent() {
		batches = append(batches, spanBatch(8, func(span ptrace.Span) {
			size := f.Number(2_000, 20_000)
			f.chatSpan(span, []message{f.ask(text.take(size * 3 / 4))}, say("assistant", text.take(size/4)))
		}))
	}
	return batches
}

// Conversations makes about size bytes of ten-turn conversations, in which each call repeats the history.
// Four run at a time, and a batch holds one call of each.
func Conversations(text Text, size int) []Batch {
	f := newFaker(4)
	var batches []Batch
	for size > 0 && !text.spent() {
		var histories [4][]message
		for i := range histories {
			histories[i] = []message{say("system", text.take(1000))}
		}
		for range 10 {
			next := 0
			batch := spanBatch(len(histories), func(span ptrace.Span) {
				history := &histories[next]
				next++
				*history = append(*history, f.ask(text.take(f.Number(50, 600))))
				answer := say("assistant", text.take(f.Number(300, 2000)))
				f.chatSpan(span, *history, answer)
				*history = append(*history, answer)
			})
			batches = append(batches, batch)
			size -= batch.Size()
		}
	}
	return batches
}

// HTTPSpans makes about size bytes of server spans. Routes, methods and user agents recur, as they do in real
// traffic; URLs and ids do not. Every span has a client address, and one in twenty an e-mail address.
func HTTPSpans(size int) []Batch {
	f := newFaker(5)
	agents := make([]string, 200)
	for i := range agents {
		agents[i] = f.UserAgent()
	}
	return repeat(size, func() Batch {
		return spanBatch(256, func(span ptrace.Span) {
			method, route := f.pick("GET", "GET", "POST", "PUT"), "/api/v2/"+f.pick("orders", "carts", "products", "invoices")
			query := f.fill("page={n}&sort={var}&cursor={hex}")
			if f.random.IntN(20) == 0 {
				query += "&email=" + url.QueryEscape(f.Email())
			}
			span.SetName(method + " " + route + "/{id}")
			attributes := span.Attributes()
			attributes.PutStr("http.request.method", method)
			attributes.PutStr("http.route", route+"/{id}")
			attributes.PutInt("http.response.status_code", 200)
			attributes.PutStr("url.scheme", "https")
			attributes.PutStr("url.path", route+f.fill("/{id}"))
			attributes.PutStr("url.query", query)
			attributes.PutStr("server.address", "shop.example.com")
			attributes.PutInt("server.port", 443)
			attributes.PutStr("client.address", f.IPv4Address())
			attributes.PutStr("network.protocol.version", "1.1")
			attributes.PutStr("user_agent.original", f.pick(agents...))
			attributes.PutStr("app.request_id", f.UUID())
		})
	})
}

// LogLines makes about size bytes of log records in several formats. One in twenty holds personal data.
func LogLines(size int) []Batch {
	f := newFaker(6)
	return repeat(size, func() Batch {
		return logBatch(512, func(record plog.LogRecord) {
			templates := cleanLogLines
			if f.random.IntN(20) == 0 {
				templates = personalLogLines
			}
			record.SetSeverityText("INFO")
			record.Body().SetStr(f.fill(f.pick(templates...)))
			record.Attributes().PutStr("log.iostream", "stdout")
		})
	})
}

// Tiny makes about size bytes of attribute values of 20 bytes.
func Tiny(size int) []Batch {
	f := newFaker(7)
	return repeat(size, func() Batch {
		return spanBatch(256, func(span ptrace.Span) {
			for _, key := range []string{"app.step", "app.item", "app.state", "app.note", "app.label", "app.ref"} {
				span.Attributes().PutStr(key, f.fill("{thing} {id} {adj} {hex}")[:20])
			}
		})
	})
}

// Values puts each value in a span and a batch of its own.
func Values(values ...string) []Batch {
	batches := make([]Batch, len(values))
	for i, value := range values {
		batches[i] = spanBatch(1, func(span ptrace.Span) { span.Attributes().PutStr("app.payload", value) })
		batches[i].Values = values[i : i+1]
	}
	return batches
}

// Huge makes one value of size bytes, going through the text again if it is shorter.
func Huge(text Text, size int) []Batch {
	all := text.take(size)
	return Values(strings.Repeat(all, size/len(all)+1)[:size])
}

// Captures reads the OTLP/JSON files that real SDKs emitted. They repeat their histories, as captured.
func Captures(folder string) ([]Batch, error) {
	var batches []Batch
	err := filepath.WalkDir(folder, func(path string, _ os.DirEntry, err error) error {
		isTraces := strings.HasSuffix(path, ".traces.json")
		if err != nil || !isTraces && !strings.HasSuffix(path, ".logs.json") {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		traces, logs := ptrace.NewTraces(), plog.NewLogs()
		if isTraces {
			traces, err = (&ptrace.JSONUnmarshaler{}).UnmarshalTraces(data)
		} else {
			logs, err = (&plog.JSONUnmarshaler{}).UnmarshalLogs(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		batches = append(batches, newBatch(traces, logs))
		return nil
	})
	if err == nil && len(batches) == 0 {
		err = fmt.Errorf("no captures in %s", folder)
	}
	return batches, err
}
