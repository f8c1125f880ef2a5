package redactor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testKey = Key("a key for tests, 32 bytes or so long")

func mustNew(t testing.TB, o Options) *Redactor {
	t.Helper()
	r, err := New(o)
	require.NoError(t, err)
	return r
}

// check takes pairs of a text and its result, where "" stands for no change.
// A second pass must change nothing.
func check(t *testing.T, r *Redactor, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		text, want := pairs[i], pairs[i+1]
		if want == "" {
			want = text
		}
		got := r.Redact("", text)
		assert.Equal(t, want, got.String())
		assert.Equal(t, want != text, got.Changed(), text)
		assert.Equal(t, want, r.Redact("", want).String(), "second pass")
	}
}

type keyed struct {
	Field
	text string
}

func under(key, text string) keyed { return keyed{Field{Key: key}, text} }

func screen(r *Redactor, values ...keyed) []string {
	rec := r.NewRecord()
	defer rec.Release()
	return screenIn(rec, values...)
}

func screenIn(rec *Record, values ...keyed) (results []string) {
	for _, v := range values {
		rec.Add(v.Field, v.text)
	}
	rec.Screen()
	for i := range values {
		results = append(results, rec.Result(Slot(i)).String())
	}
	return results
}
