package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/redactor"
)

func defaultGuard(b *testing.B, release guard.ReleaseOptions) *guard.Guard {
	r, err := redactor.New(redactor.Options{})
	require.NoError(b, err)
	g, err := guard.New(r, guard.Options{Release: release, Tools: guard.ToolOptions{
		Trusted: []string{"send_receipt"},
		Rules:   []guard.ToolRule{{Tool: "send_receipt", Deny: "args.copies > 3"}},
	}})
	require.NoError(b, err)
	return g
}

// BenchmarkTurn is a turn of 1 KB with every entity on: a prompt, a trusted tool
// call under a rule, its result, a second prompt and an answer in 16-byte pieces.
// Each turn's texts differ, so none is in the redactor's cache from an earlier one.
func BenchmarkTurn(b *testing.B) {
	const (
		question = "Hello, this is Maria Okafor. I ordered a pair of walking boots last week (order %d) and they arrived with a torn lace " +
			"and the wrong insoles. I would like to keep them if you can send replacements, but otherwise please arrange a return. " +
			"Could you also send me the receipt again? My address is maria.okafor@example.com, and you can call me on +1 415-555-0132 " +
			"after six. I tried the form on your site twice, and it timed out both times, so I hope that this is the right place to ask. Thanks!"
		answer = "Thanks for your patience, <PERSON_1>. I have sent the receipt for order %d to <EMAIL_ADDRESS_1>. New laces and insoles are " +
			"in stock, and they will leave our warehouse tomorrow morning at no cost to you. If the boots still do not feel right once " +
			"they arrive, reply here within thirty days and we will arrange a free return and a full refund. I am sorry about the form; " +
			"I have passed that on to the people who run the site."
	)
	for _, mode := range []guard.Mode{guard.Buffered, guard.Chunked} {
		b.Run(string(mode), func(b *testing.B) {
			g := defaultGuard(b, guard.ReleaseOptions{Mode: mode})
			must := func(_ any, err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			for order := 1; b.Loop(); order++ {
				turn := g.Begin(b.Context())
				history := []guard.Message{user(fmt.Sprintf(question, order))}
				must(turn.Prompt(history))
				call := fmt.Sprintf(`{"to": "<EMAIL_ADDRESS_1>", "order_id": %d, "copies": 1}`, order)
				must(turn.ToolCall("send_receipt", []byte(call)))
				result, err := turn.ToolResult(`{"status": "sent", "to": "maria.okafor@example.com"}`)
				must(nil, err)
				must(turn.Prompt(append(history, model(call), tool(result))))
				s, err := turn.Stream(guard.Text)
				must(nil, err)
				for _, piece := range cutEvery(fmt.Sprintf(answer, order), 16) {
					must(s.Write(piece))
				}
				must(s.Close())
				turn.End()
			}
		})
	}
}

// BenchmarkFullVault shows that a piece's cost does not grow with the vault.
func BenchmarkFullVault(b *testing.B) {
	var customers strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&customers, "customer%d@example.com\n", i)
	}
	turn := defaultGuard(b, chunked).Begin(b.Context())
	_, err := turn.ToolResult(customers.String())
	require.NoError(b, err)
	b.SetBytes(int64(len(filler)))
	for b.Loop() {
		s, err := turn.Stream(guard.Text)
		require.NoError(b, err)
		for _, piece := range cutEvery(filler, 8) {
			_, err = s.Write(piece)
			require.NoError(b, err)
		}
		s.Discard()
	}
}

// BenchmarkChunked shows that the rate does not fall with a stream's length, also where nothing can be released.
func BenchmarkChunked(b *testing.B) {
	g := defaultGuard(b, chunked)
	for _, kind := range [][3]string{
		{"prose", "", filler}, {"digits", "", "1 "}, {"token", "", "aB3"}, {"open JSON", `{"a": "`, filler},
		{"open line", "password: ", "x y "}, {"cues", "", "token '"}, {"braces", "", `{" `}, {"links", "", "`www.a.example`\n\n"},
	} {
		for _, size := range []int{8 << 10, 128 << 10} {
			pieces := cutEvery(kind[1]+strings.Repeat(kind[2], size/len(kind[2])), 8)
			b.Run(fmt.Sprintf("%s/%dKB", kind[0], size>>10), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					_, err := stream(g, pieces...)
					require.NoError(b, err)
				}
			})
		}
	}
}
