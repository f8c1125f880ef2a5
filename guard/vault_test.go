package guard_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
)

var trustSend = guard.Options{Tools: guard.ToolOptions{Trusted: []string{"send_*"}}}

// restored returns what a trusted tool gets for text, or "refused".
func restored(t *testing.T, turn *guard.Turn, text string) string {
	t.Helper()
	args, err := turn.ToolCall("send_mail", []byte(`{"to":"`+text+`"}`))
	if err != nil {
		require.ErrorAs(t, err, new(*guard.RefusedError))
		return "refused"
	}
	var got struct{ To string }
	require.NoError(t, json.Unmarshal(args, &got))
	return got.To
}

func TestOneValueKeepsOnePlaceholder(t *testing.T) {
	turn := begin(t, trustSend)
	history := []guard.Message{user("I am " + kim), model("Noted."), user("Copy " + lee + " and KIM@example.com")}
	want := []string{"I am <EMAIL_ADDRESS_1>", "Noted.", "Copy <EMAIL_ADDRESS_2> and <EMAIL_ADDRESS_1>"}
	require.Equal(t, want, prompt(t, turn, history...))

	result, err := turn.ToolResult(`{"owner": "` + lee + `", "backup": "new@example.net"}`)
	require.NoError(t, err)
	require.Equal(t, `{"owner": "<EMAIL_ADDRESS_2>", "backup": "<EMAIL_ADDRESS_3>"}`, result)

	// A later call may hold the raw history or what an earlier one returned.
	require.Equal(t, append(want, result), prompt(t, turn, append(history, tool(result))...))
	require.Equal(t, want[:1], prompt(t, turn, user(want[0])))
	require.Equal(t, kim, restored(t, turn, "<EMAIL_ADDRESS_1>"))
	require.Equal(t, "new@example.net", restored(t, turn, "<EMAIL_ADDRESS_3>"))
}

func TestOnlyTrustedToolsGetValues(t *testing.T) {
	turn := begin(t, trustSend)
	prompt(t, turn, user("I am "+kim))
	args := `{"n": 12345678901234567890, "deep": [{"<EMAIL_ADDRESS_1>": ["to \u003cEMAIL_ADDRESS_1\u003e, <BR>"]}]}`

	got, err := turn.ToolCall("send_mail", []byte(args))
	require.NoError(t, err)
	require.Equal(t, `{"n": 12345678901234567890, "deep": [{"`+kim+`": ["to `+kim+`, <BR>"]}]}`, string(got))

	got, err = turn.ToolCall("search", []byte(args))
	require.NoError(t, err)
	require.Equal(t, args, string(got))

	got, err = turn.ToolCall("search", []byte(`{"q": "`+lee+`"}`))
	require.NoError(t, err)
	require.Equal(t, `{"q": "<EMAIL_ADDRESS_2>"}`, string(got))
}

func TestAValueIsEscapedAsItsPlaceholderWas(t *testing.T) {
	turn := begin(t, trustSend)
	prompt(t, turn, user(`{"password": "a\"b&c 9X"}`))
	for written, want := range map[string]string{
		`<SECRET_1>`:                     `a"b&c 9X`,
		`<p>&lt;SECRET_1&gt;</p>`:        `<p>a&#34;b&amp;c 9X</p>`,
		`/login?p=%3CSECRET_1%3e`:        `/login?p=a%22b%26c%209X`,
		`{\"p\": \"<SECRET_1>\"}`:        `{"p": "a\"b&c 9X"}`,
		`[<SECRET_1>] &lt;BR&gt; 100%3C`: `[a"b&c 9X] &lt;BR&gt; 100%3C`,
		`%3CSECRET_2%3E`:                 "refused",
	} {
		assert.Equal(t, want, restored(t, turn, written))
	}
}

func TestPlaceholdersThatTheVaultCannotVouchFor(t *testing.T) {
	for name, history := range map[string][]guard.Message{
		"typed first":         {user("Mail <EMAIL_ADDRESS_1> and " + kim)},
		"typed later":         {user(kim), model("Noted."), user("Mail <EMAIL_ADDRESS_1>")},
		"typed escaped":       {user(kim + " &lt;EMAIL_ADDRESS_1&gt;")},
		"left by a tool":      {user("Who?"), model("{}"), tool(`{"owner":"\u003cEMAIL_ADDRESS_1\u003e"}`), model("Found."), user(kim)},
		"left by a tool, too": {user(kim), model("{}"), tool(`{"owner":"<EMAIL_ADDRESS_1>"}`), model("Found."), user("Go on")},
		"left by the model":   {model("I wrote to <EMAIL_ADDRESS_1>."), user(kim)},
	} {
		t.Run(name, func(t *testing.T) {
			turn := begin(t, trustSend)
			require.Contains(t, strings.Join(prompt(t, turn, history...), " "), "<EMAIL_ADDRESS_2>")
			require.Equal(t, kim, restored(t, turn, "<EMAIL_ADDRESS_2>"))
			for _, stranger := range []string{"<EMAIL_ADDRESS_1>", "<EMAIL_ADDRESS_02>", "<EMAIL_ADDRESS_9>", "<EMAIL_ADDRESS>", "<WITHHELD>"} {
				require.Equal(t, "refused", restored(t, turn, stranger))
			}
		})
	}
}

func TestANumberNeverChangesHands(t *testing.T) {
	history := []guard.Message{
		user(kim + " and " + lee), model("{}"), tool(`{"sent":"<EMAIL_ADDRESS_1>"}`), model("Next is <EMAIL_ADDRESS_2>."), user("Go on"),
	}
	for range 2 {
		turn := begin(t, trustSend)
		require.Equal(t, "<EMAIL_ADDRESS_3> and <EMAIL_ADDRESS_2>", prompt(t, turn, history...)[0])
		require.Equal(t, lee, restored(t, turn, "<EMAIL_ADDRESS_2>"))
		history = append(history, model("Yours is <EMAIL_ADDRESS_3>."), user("Add new@example.net"))
	}
}

func TestAnEchoedValueGoesWithoutItsCue(t *testing.T) {
	turn := begin(t, trustSend)
	require.Equal(t, []string{"Call me on <PHONE_NUMBER_1>"}, prompt(t, turn, user("Call me on 4155550132")))
	result, err := turn.ToolResult(`["saved 4155550132"]`)
	require.NoError(t, err)
	require.Equal(t, `["saved <PHONE_NUMBER_1>"]`, result)
}

func TestAFullVaultStillRedacts(t *testing.T) {
	var many strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&many, "u%d@example.com, ", i)
	}
	turn := begin(t, trustSend)
	require.True(t, strings.HasSuffix(prompt(t, turn, user(many.String()))[0], "<EMAIL_ADDRESS_10000>, <EMAIL_ADDRESS>, "))
}

func TestATurnCannotShowItsVault(t *testing.T) {
	turn := begin(t, trustSend)
	prompt(t, turn, user(kim))
	s, err := turn.Stream(guard.Text)
	require.NoError(t, err)
	_, err = s.Write(kim)
	require.NoError(t, err)

	holder := struct {
		turn   *guard.Turn
		stream *guard.Stream
	}{turn, s}
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%x"} {
		printed := fmt.Sprintf(strings.Repeat(verb, 5), turn, *turn, s, *s, holder)
		require.NotContains(t, printed, kim)
		require.NotContains(t, printed, fmt.Sprintf("%x", kim))
	}
	_, err = json.Marshal(turn)
	require.Error(t, err)
}

func TestNothingRestoresAfterTheTurn(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	turn := newGuard(t, trustSend).Begin(ctx)
	prompt(t, turn, user(kim))
	cancel()
	turn.Resume()
	_, err := turn.ToolCall("send_mail", []byte(`{"to":"<EMAIL_ADDRESS_1>"}`))
	requireBlocked(t, err, guard.CauseCanceled)
	require.Equal(t, guard.VerdictCanceled, turn.End().Verdict)
	_, err = turn.ToolCall("send_mail", nil)
	require.ErrorIs(t, err, guard.ErrEnded)
}

func TestParallelToolCalls(t *testing.T) {
	turn := begin(t, trustSend)
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() {
			email := fmt.Sprintf("u%d@example.com", i)
			placeholder, err := turn.ToolResult(email)
			assert.NoError(t, err)
			args, err := turn.ToolCall("send_mail", []byte(`["`+placeholder+`"]`))
			assert.NoError(t, err)
			assert.Equal(t, `["`+email+`"]`, string(args))
		})
	}
	calls.Wait()
}

func TestAChangedInstructionShiftsNoNumber(t *testing.T) {
	instruction := guard.Message{Role: guard.RoleSystem, Text: "Escalate to " + lee}
	texts := prompt(t, begin(t, guard.Options{}), instruction, user(kim), model("Noted <EMAIL_ADDRESS_1>."), user("Go on"))
	require.Equal(t, []string{"Escalate to <EMAIL_ADDRESS_2>", "<EMAIL_ADDRESS_1>"}, texts[:2])
}
