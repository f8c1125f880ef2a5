package otlp

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

// Maps come in any order of keys, so each case runs several times.
func TestMapsAndArraysReadAsTheirJSONDoes(t *testing.T) {
	walker := newWalker(t, "audit: false")
	for _, text := range []string{
		`{"input":"swordfish","loc":["body","password",0],"type":"too_short"}`,
		`{"value":"swordfish","name":"password"}`,
		`{"text":"swordfish","selector":"#password"}`,
		`{"columns":["id","phone","dob"],"rows":[[4155550131,"4155550132","1985-03-05"],[2,null,"1990-07-01","extra"]]}`,
		`{"data":[["a","swordfish"],["b",["x"]]],"fields":[{"name":"plan","type":"text"},{"name":"pwd"}]}`,
		`{"values":[["id","surname","dob"],[1,"Quill","1985-03-05"]],"other":[["1990-07-01"]]}`,
		`{"rows":[["surname","dob"],["Quill",{"year":"1985-03-05"}]]}`,
		`{"args":["deploy","--password","swordfish"],"pairs":[["password","hunter"],["plan","gold"]]}`,
		`{"name":"Rose Quill","email":"rq@example.com","tool":{"name":"jenkins","args":{}}}`,
	} {
		want := walker.Redactor().Redact("result", text)
		require.True(t, want.Changed(), text)
		for range 20 {
			td, span := newSpan()
			fill(t, span.Attributes().PutEmptyMap("result"), text)
			walker.Traces(td, nil)
			require.JSONEq(t, want.String(), string(must(json.Marshal(span.Attributes().AsRaw()["result"]))))
		}
	}
}
