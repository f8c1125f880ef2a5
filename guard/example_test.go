package guard_test

import (
	"context"
	"fmt"
	"log"

	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/redactor"
)

func Example() {
	r, err := redactor.New(redactor.Options{})
	if err != nil {
		log.Fatal(err)
	}
	g, err := guard.New(r, guard.Options{Tools: guard.ToolOptions{
		Trusted: []string{"send_receipt"},
		Rules:   []guard.ToolRule{{Tool: "issue_refund", Deny: "args.amount > 100", Message: "Ask a manager."}},
	}})
	if err != nil {
		log.Fatal(err)
	}

	// A real agent checks each error: a *guard.BlockedError holds the reply to show.
	turn := g.Begin(context.Background())
	safe, _ := turn.Prompt([]guard.Message{{Role: guard.RoleUser, Text: "Refund me and write to kim@example.com"}})
	fmt.Println("model:", safe[0].Text)

	args, _ := turn.ToolCall("send_receipt", []byte(`{"to": "<EMAIL_ADDRESS_1>"}`))
	fmt.Println("tool:", string(args))
	result, _ := turn.ToolResult(`{"sent": "kim@example.com"}`)
	fmt.Println("model:", result)

	_, refusal := turn.ToolCall("issue_refund", []byte(`{"amount": 250}`))
	fmt.Println("model:", refusal)

	answer, _ := turn.Stream(guard.Text)
	for _, piece := range []string{"Your card 4111 1111 ", "1111 1111 was not refunded."} {
		released, _ := answer.Write(piece)
		fmt.Print(released)
	}
	rest, _ := answer.Close()
	fmt.Println("user:", rest)
	fmt.Println("verdict:", turn.End().Verdict)
	// Output:
	// model: Refund me and write to <EMAIL_ADDRESS_1>
	// tool: {"to": "kim@example.com"}
	// model: {"sent": "<EMAIL_ADDRESS_1>"}
	// model: Ask a manager.
	// user: Your card <CREDIT_CARD> was not refunded.
	// verdict: redacted
}
