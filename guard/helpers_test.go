package guard_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/redactor"
)

const (
	kim    = "kim@example.com"
	lee    = "lee@example.org"
	marker = "SYNTHETIC-PRIVATE-42"
	// filler is longer than any hold-back, and holds nothing to find.
	filler = "and so the parcel went on through the night from one depot to the next, over the hills and along the coast, " +
		"until at last it came to the small town by the river where the shop stands. "
)

var chunked = guard.ReleaseOptions{Mode: guard.Chunked}

// patternsOnly leaves out names, whose model may judge a part of a text otherwise than the whole.
func patternsOnly(t testing.TB) *redactor.Redactor {
	r, err := redactor.New(redactor.Options{
		ExcludeEntities: []string{"PERSON"},
		Custom: []redactor.Custom{
			{Entity: "MARKER", Terms: []string{marker, "project blue bird"}},
			{Entity: "ACCOUNT", Pattern: `ACC[- ]\d{4} \d{4}`},
		},
	})
	require.NoError(t, err)
	return r
}

func newGuard(t testing.TB, options guard.Options) *guard.Guard {
	g, err := guard.New(patternsOnly(t), options)
	require.NoError(t, err)
	return g
}

func begin(t *testing.T, options guard.Options) *guard.Turn {
	turn := newGuard(t, options).Begin(t.Context())
	t.Cleanup(func() { turn.End() })
	return turn
}

func user(text string) guard.Message  { return guard.Message{Role: guard.RoleUser, Text: text} }
func model(text string) guard.Message { return guard.Message{Role: guard.RoleModel, Text: text} }
func tool(text string) guard.Message  { return guard.Message{Role: guard.RoleTool, Text: text} }

func prompt(t *testing.T, turn *guard.Turn, messages ...guard.Message) (texts []string) {
	t.Helper()
	safe, err := turn.Prompt(messages)
	require.NoError(t, err)
	for _, message := range safe {
		texts = append(texts, message.Text)
	}
	return texts
}

func requireBlocked(t *testing.T, err error, cause guard.Cause) guard.BlockedError {
	t.Helper()
	blocked, ok := errors.AsType[*guard.BlockedError](err)
	require.True(t, ok, "got %v", err)
	require.Equal(t, cause, blocked.Cause)
	return *blocked
}

// stream sends the pieces through a turn of their own, and returns all that the user gets.
func stream(g *guard.Guard, pieces ...string) (string, error) {
	turn := g.Begin(context.Background())
	defer turn.End()
	s, err := turn.Stream(guard.Text)
	if err != nil {
		return "", err
	}
	var shown strings.Builder
	for _, piece := range pieces {
		released, err := s.Write(piece)
		if shown.WriteString(released); err != nil {
			return shown.String(), err
		}
	}
	rest, err := s.Close()
	return shown.String() + rest, err
}

func cutEvery(text string, size int) (pieces []string) {
	for ; len(text) > size; text = text[size:] {
		pieces = append(pieces, text[:size])
	}
	return append(pieces, text)
}

type checkerFunc func(context.Context, guard.Direction, string) (bool, error)

func (f checkerFunc) Check(ctx context.Context, d guard.Direction, text string) (bool, error) {
	return f(ctx, d, text)
}
