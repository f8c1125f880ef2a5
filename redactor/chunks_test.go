package redactor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDeltasInOneValue(t *testing.T) {
	r := mustNew(t, Options{Custom: []Custom{{Entity: "MARK", Terms: []string{"SYNTHETIC-PRIVATE-42"}}}})
	for _, shape := range []string{
		"data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":%q}}]}\n\n",
		"data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"index\":1,\"function\":{\"arguments\":%q}}]}}]}\n\n",
		"event: content_block_delta\ndata: {\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":%q}}\n\n",
		"{\"candidates\":[{\"content\":{\"parts\":[{\"text\":%q}]}}]},",
		"data: {\"type\":\"response.output_text.delta\",\"delta\":%q}\n\n",
	} {
		stream := func(pieces ...string) (body string) {
			for _, piece := range pieces {
				body += fmt.Sprintf(shape, piece)
			}
			return body
		}
		check(t, r,
			stream("to ava", "@exam", "ple.com now"), stream("to <EMAIL_ADDRESS>", "", " now"),
			stream("SYNTHETIC-", "PRIV", "ATE-42."), stream("<MARK>", "", "."),
			stream(`{"card":41111111`, `11111111}`), stream(`{"card":"<CREDIT_CARD>"`, `}`),
		)
	}
}

func TestChunksInAnApplicationsOwnShape(t *testing.T) {
	r := mustNew(t, Options{})
	for _, shape := range []string{
		`{"index":%d,"delta":%q}`,
		`{"index":%d,"text":%q}`,
		`{"index":%d,"token":{"text":%q}}`,
		`{"n":%d,"message":{"content":%q}}`,
		`{"n":%d,"content":{"parts":[{"text":%q}]}}`,
		`{"n":%d,"delta":{"toolUse":{"input":%q}}}`,
	} {
		var events, want string
		var chunks []keyed
		for i, piece := range [][2]string{{"to ava", "to <EMAIL_ADDRESS>"}, {"@exam", ""}, {"ple.com now", " now"}} {
			chunk := fmt.Sprintf(shape, i, piece[0])
			events, want = events+"data: "+chunk+"\n\n", want+"data: "+fmt.Sprintf(shape, i, piece[1])+"\n\n"
			chunks = append(chunks, keyed{Field{Stream: "s"}, chunk})
		}
		check(t, r, events, want)
		assert.Equal(t, want, "data: "+strings.Join(screen(r, chunks...), "\n\ndata: ")+"\n\n")
	}
	// Such events may be whole messages.
	check(t, r, `data: {"token":"x7Gq2Lm9Vd4Rt8Zk"}`, `data: {"token":"<SECRET>"}`)
	check(t, r, `data: {"text":"Ask Daniel Ferreira"} data: {"token":"x7Gq2Lm9Vd4Rt8Zk"}`, `data: {"text":"Ask <PERSON>"} data: {"token":"<SECRET>"}`)
}

func TestChoicesStayApart(t *testing.T) {
	stream := func(pieces ...string) (body string) {
		for i, piece := range pieces {
			body += fmt.Sprintf("data: {\"choices\":[{\"delta\":{\"content\":%q},\"index\":%d}]}\n\n", piece, i%2)
		}
		return body
	}
	check(t, mustNew(t, Options{}), stream("ava@", "the ", "example.com", "end"), stream("<EMAIL_ADDRESS>", "the ", "", "end"))
}

func TestEveryCutOfAStream(t *testing.T) {
	r := mustNew(t, Options{})
	const text = "pay 4111 1111 1111 1111 or write ava@example.com today"
	chunk := func(text string) keyed { return keyed{Field{Stream: "s"}, text} }
	for cut := range len(text) {
		assert.Equal(t, "pay <CREDIT_CARD> or write <EMAIL_ADDRESS> today", strings.Join(screen(r, chunk(text[:cut]), chunk(text[cut:])), ""))

		// The same cut between two batches.
		rec := r.NewRecord()
		rec.OpenEdges("s", false, true)
		apart := screenIn(rec, chunk(text[:cut]))[0]
		rec.Reset()
		rec.OpenEdges("s", true, false)
		apart += screenIn(rec, chunk(text[cut:]))[0]
		rec.Release()
		assert.NotRegexp(t, `1|ava|@|exam|com`, apart)
		assert.Regexp(t, `or|write`, apart)
	}
}

func TestStreamsOfLines(t *testing.T) {
	r := mustNew(t, Options{})
	for _, shape := range []string{
		`{"model":"m","message":{"role":"assistant","content":"%s"},"done":false}` + "\n",
		`{"done": false, "response": "%s"}` + "\n",
		"data: %s\n\n", "event: token\r\ndata: %s\r\n\r\n", "id: 7\ndata: \"%s\"\n\n", "0:\"%s\"\n",
	} {
		var body, want string
		var chunks []keyed
		for _, piece := range [][2]string{{"to ava", "to <EMAIL_ADDRESS>"}, {"@exam", ""}, {"ple.com now", " now"}} {
			body, want = body+fmt.Sprintf(shape, piece[0]), want+fmt.Sprintf(shape, piece[1])
			chunks = append(chunks, keyed{Field{Stream: "s"}, fmt.Sprintf(shape, piece[0])})
		}
		check(t, r, body, want)
		assert.Equal(t, want, strings.Join(screen(r, chunks...), ""))
	}
	check(t, r,
		`f:{"to":"bo@example.org"}`+"\n"+`0:"\"ava@"`+"\n"+`0:"example.com\"\n"`+"\n"+`d:{"finishReason":"stop"}`,
		`f:{"to":"<EMAIL_ADDRESS>"}`+"\n"+`0:"\"<EMAIL_ADDRESS>"`+"\n"+`0:"\"\n"`+"\n"+`d:{"finishReason":"stop"}`,
		"data: ava@\n\ndata: example.com\n\ndata: [DONE]\n\n", "data: <EMAIL_ADDRESS>\n\ndata: \n\ndata: [DONE]\n\n",
	)
}
