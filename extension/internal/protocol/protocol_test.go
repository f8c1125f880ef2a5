package protocol

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/redactor"
)

// FuzzAnswer checks that any requests get JSON replies, and that with no trusted tool none gives the vault away.
func FuzzAnswer(f *testing.F) {
	f.Add(`{"op":"tool_call","tool":"send","args":["<EMAIL_ADDRESS_1>"]}` + "\n" + `{"op":"end"}` + "\n" + `{"op":"resume"}`)
	f.Add(`{"op":"chunk","channel":"text","text":"<EMAIL_ADDRESS_1>"}` + "\n" + `{"op":"chunk","last":true}` + "\n" + `{"op":"discard"}`)
	f.Add(`{"op":"release","channel":"citation","text":"[\"a\"]"}` + "\n" + `{"op":"audio","size":-1}` + "\n" + `{"op":"media"}`)
	r, err := redactor.New(redactor.Options{})
	require.NoError(f, err)
	g, err := guard.New(r, guard.Options{Release: guard.ReleaseOptions{Mode: guard.Chunked}})
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, requests string) {
		turn := g.Begin(t.Context())
		defer turn.End()
		session := NewSession(turn)
		require.JSONEq(t, `{"id":0}`, string(session.Answer([]byte(`{"op":"admit","messages":[{"role":"user","text":"k7q2z@example.com"}]}`))))
		for request := range strings.Lines(requests) {
			reply := session.Answer([]byte(request))
			require.True(t, json.Valid(reply))
			if !strings.Contains(requests, "k7q2z") {
				require.NotContains(t, string(reply), "k7q2z")
			}
		}
	})
}
