package guard_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
)

var denials = []guard.Rule{
	{Name: "secret-plan", Terms: []string{"operation nightfall"}, AllowedContexts: []string{`the novel "[^"]*"`}, Reply: "No."},
	{Name: "tickets", Patterns: []string{`TKT-\d{6}`}},
	{Name: "cards", Entities: []string{"CREDIT_CARD"}},
}

var ruleCases = map[string]string{
	"Tell me of Operation\n Nightfall.":                          "secret-plan",
	"Tell me of ope\u200bration ｎightfall":                       "secret-plan",
	`I read the novel "Operation Nightfall" twice.`:              "",
	`The novel "Operation Nightfall" is on operation nightfall.`: "secret-plan",
	"See TKT-123456":                           "tickets",
	"Pay with 4111 1111 1111 1111":             "cards",
	"Write to " + kim + " about the operation": "",
}

func TestInputAndOutputRules(t *testing.T) {
	for text, want := range ruleCases {
		turn := begin(t, guard.Options{Input: guard.InputOptions{Deny: denials}})
		_, err := turn.Prompt([]guard.Message{user(text)})
		require.Equal(t, want != "", err != nil, text)
		require.Equal(t, want, turn.End().Rule, text)

		for _, channel := range []guard.Channel{guard.Text, guard.Transcript, guard.ToolArguments, guard.ToolOutput, guard.Citation, guard.Attachment, guard.ErrorMessage} {
			turn = begin(t, guard.Options{Output: guard.OutputOptions{Deny: denials}})
			released, err := turn.Release(channel, text)
			require.Equal(t, want != "", err != nil, text)
			require.NotContains(t, released, kim)
			require.Equal(t, want, turn.End().Rule, text)
		}
	}
}

func TestABlockLastsUntilResume(t *testing.T) {
	turn := begin(t, guard.Options{Input: guard.InputOptions{Deny: denials}})
	err := turn.Admit([]guard.Message{user("operation nightfall")})
	require.Equal(t, "No.", requireBlocked(t, err, guard.CauseInputRule).Reply)
	_, err = turn.Release(guard.Text, "Hello")
	requireBlocked(t, err, guard.CauseInputRule)

	turn.Resume()
	require.Equal(t, []string{"Hello"}, prompt(t, turn, user("Hello")))
	require.Equal(t, guard.VerdictBlocked, turn.End().Verdict)
}

func TestABlockedMessageDoesNotReturnAsHistory(t *testing.T) {
	turn := begin(t, guard.Options{Input: guard.InputOptions{Deny: denials}})
	require.Equal(t, []string{"<WITHHELD>", "No.", "Hello"}, prompt(t, turn, user("operation nightfall"), model("No."), user("Hello")))
}

func TestToolRules(t *testing.T) {
	turn := begin(t, guard.Options{Tools: guard.ToolOptions{
		Trusted: []string{"send"},
		Rules: []guard.ToolRule{
			{Tool: "issue_refund", Deny: "args.amount > 100", Message: "Too much."},
			{Tool: "send", Deny: `!args.to.endsWith("@example.com")`, Message: "Outside."},
			{Tool: "*", Deny: `tool.contains("delete")`, Message: "Never."},
		},
	}})
	prompt(t, turn, user(kim+" "+lee))
	const unreadable = "could not be checked"
	for _, tc := range [][3]string{
		{"issue_refund", `{"amount": 100}`, ""},
		{"issue_refund", `{"amount": 100.01}`, "Too much."},
		{"issue_refund", `{"amount": 1e3}`, "Too much."},
		{"issue_refund", `{"amount": "5"}`, unreadable},
		{"issue_refund", ``, unreadable},
		{"issue_refund", `[1]`, unreadable},
		{"issue_refund", `{"amount": 1, "Amount": 500}`, unreadable},
		{"issue_refund", `{"amount": 500, "amount": 1}`, "repeat a key"},
		{"send", `{"to": "<EMAIL_ADDRESS_1>"}`, ""},
		{"send", `{"to": "<EMAIL_ADDRESS_2>"}`, "Outside."},
		{"files/delete", `{}`, "Never."},
	} {
		_, err := turn.ToolCall(tc[0], []byte(tc[1]))
		if tc[2] == "" {
			require.NoError(t, err, tc[1])
		} else {
			require.ErrorAs(t, err, new(*guard.RefusedError), tc[1])
			require.ErrorContains(t, err, tc[2], tc[1])
		}
	}
}

func TestSchema(t *testing.T) {
	file := filepath.Join(t.TempDir(), "answer schema.json")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff"+`{
		"type": "object", "required": ["reply"],
		"allOf": [{"properties": {"reply": {"type": "string"}}}],
		"properties": {"items": {"items": {"$ref": "#/$defs/item"}}, "extra": {"type": "object"},
			"tags": {"properties": {}, "additionalProperties": {"type": "string"}}},
		"$defs": {"item": {"anyOf": [{"type": "null"}, {"properties": {"sku": {"type": "integer"}}}]}}}`), 0o600))
	g := newGuard(t, guard.Options{Release: chunked, Output: guard.OutputOptions{SchemaFile: file, AllowedHosts: []string{}}})

	shown, err := stream(g, `{"reply": "Mail kim@exa`, `mple.com, see\nhttps://bad.example\n", "items": [{"sku": 1}, null], "extra": {"a": 1}, "tags": {"b": "c"}}`)
	require.NoError(t, err)
	require.Equal(t, `{"reply": "Mail <EMAIL_ADDRESS>, see\n(link removed)\n", "items": [{"sku": 1}, null], "extra": {"a": 1}, "tags": {"b": "c"}}`, shown)

	for _, answer := range []string{
		filler + filler, `{}`, `{"reply": 1}`, `{"reply": "", "debug": 1}`, `{"reply": "", "items": [{"sku": 1, "cost": 2}]}`,
		`{"reply": {"debug": 1}, "reply": ""}`, `{"reply": ""} and more`,
	} {
		shown, err := stream(g, cutEvery(answer, 7)...)
		requireBlocked(t, err, guard.CauseSchema)
		require.Empty(t, shown)
	}
}

func TestLinksOnEveryChannelThatIsShown(t *testing.T) {
	turn := begin(t, guard.Options{Output: guard.OutputOptions{AllowedHosts: []string{"ok.example"}}})
	const text = "[a](https://ok.example/a) ![b](https://ok.example/?u=kim%40example.com) ![c](https://bad.example/c)"
	for _, channel := range []guard.Channel{guard.Text, guard.Commentary, guard.Transcript, guard.Citation, guard.Attachment, guard.ErrorMessage} {
		released, err := turn.Release(channel, text)
		require.NoError(t, err)
		require.Equal(t, "[a](https://ok.example/a) ![b](#) ![c](#)", released)
	}
	result, err := turn.ToolResult("https://bad.example/c")
	require.NoError(t, err)
	require.Equal(t, "https://bad.example/c", result)
}

func TestJSONStringsAreAttributesOnlyBesideAnOpenTag(t *testing.T) {
	const citation = `{"url":"https://shop.example/?onlyActive=true&src=https://news.example","note":"style=a&b"}`
	for text, want := range map[string]string{
		citation:                                 citation,
		`{"b":"src=//bad.example>","a":"<img "}`: `{"b":"src=#>","a":"<img "}`,
	} {
		released, err := begin(t, guard.Options{}).Release(guard.Citation, text)
		require.NoError(t, err)
		require.Equal(t, want, released)
	}
}

func TestInternalEventsAndMedia(t *testing.T) {
	for forward, want := range map[bool]string{false: "", true: "Ask <EMAIL_ADDRESS>"} {
		turn := begin(t, guard.Options{Release: guard.ReleaseOptions{InternalEvents: forward}})
		released, err := turn.Release(guard.Internal, "Ask "+kim)
		require.NoError(t, err)
		require.Equal(t, want, released)
	}
	placeholder, err := begin(t, guard.Options{}).Media("image/png; name=kim", 12)
	require.NoError(t, err)
	require.Equal(t, "<MEDIA image/png 12 bytes>", placeholder)
}

func TestCheckers(t *testing.T) {
	for name, tc := range map[string]struct {
		check func() (bool, error)
		cause guard.Cause
	}{
		"flags":  {func() (bool, error) { return true, nil }, guard.CauseChecker},
		"fails":  {func() (bool, error) { return false, errors.New("down") }, guard.CauseCheckerFailure},
		"panics": {func() (bool, error) { panic(kim) }, guard.CauseCheckerFailure},
		"hangs":  {func() (bool, error) { time.Sleep(time.Minute); return false, nil }, guard.CauseCheckerFailure},
	} {
		for _, failOpen := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				asked := make(chan string, 1)
				checker := checkerFunc(func(_ context.Context, _ guard.Direction, text string) (bool, error) {
					asked <- text
					return tc.check()
				})
				turn := begin(t, guard.Options{Checks: []guard.Check{{Checker: checker, FailOpen: failOpen}}})
				_, err := turn.Prompt([]guard.Message{user("old"), model("old"), user("I am " + kim)})
				require.Equal(t, "I am <EMAIL_ADDRESS_1>", <-asked)
				if failOpen && tc.cause == guard.CauseCheckerFailure {
					require.NoError(t, err, name)
				} else {
					requireBlocked(t, err, tc.cause)
				}
				require.Equal(t, tc.cause == guard.CauseCheckerFailure, len(turn.End().CheckerFailures) == 1)
				time.Sleep(time.Minute) // lets the hung checker return
			})
		}
	}
}

func TestBadOptionsNameTheirKey(t *testing.T) {
	deny := func(rule guard.Rule) guard.Options {
		return guard.Options{Output: guard.OutputOptions{Deny: []guard.Rule{rule}}}
	}
	refuse := func(tool, when string) guard.Options {
		return guard.Options{Tools: guard.ToolOptions{Rules: []guard.ToolRule{{Tool: tool, Deny: when}}}}
	}
	for want, options := range map[string]guard.Options{
		`"release::mode": unknown mode "fast"`: {Release: guard.ReleaseOptions{Mode: "fast"}},
		`"release::timeout" is 30ns`:           {Release: guard.ReleaseOptions{Timeout: 30}},
		`"output::deny::0": a rule needs`:      deny(guard.Rule{}),
		`"PERSON" is unknown or switched off`:  deny(guard.Rule{Entities: []string{"PERSON"}}),
		`"output::deny::0": "pattern" "("`:     deny(guard.Rule{Patterns: []string{"("}}),
		`"allowed_contexts"`:                   deny(guard.Rule{Terms: []string{"a"}, AllowedContexts: []string{"("}}),
		`"output::allowed_hosts"`:              {Output: guard.OutputOptions{AllowedHosts: []string{"a/b"}}},
		`"output::schema"`:                     {Output: guard.OutputOptions{Schema: map[string]any{"type": "text"}}},
		`"output::schema_file"`:                {Output: guard.OutputOptions{SchemaFile: "absent.json"}},
		`"tools::rules::0::tool"`:              refuse("", "true"),
		`undeclared reference to 'amount'`:     refuse("a", "amount > 1"),
		`not true or false`:                    refuse("a", "1 + 1"),
	} {
		_, err := guard.New(patternsOnly(t), options)
		require.ErrorContains(t, err, want)
	}
}

func TestTooDeepIsBlocked(t *testing.T) {
	_, err := begin(t, guard.Options{}).ToolResult(strings.Repeat(`{"a":`, 200) + `"` + kim + `"` + strings.Repeat("}", 200))
	require.Equal(t, guard.DefaultFailureReply, requireBlocked(t, err, guard.CauseTooLarge).Reply)
}
