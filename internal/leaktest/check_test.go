package leaktest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUntouchedInputLeaksEverythingAndLosesNothing(t *testing.T) {
	for _, c := range All(t, "../../testdata") {
		faults := c.Check(c.Request)
		assert.Len(t, faults, len(c.Gone), c.Name)
		for _, fault := range faults {
			assert.True(t, strings.HasPrefix(fault, "leaked: "), "%s: %s", c.Name, fault)
		}
		assert.NotContains(t, string(c.Request), "{{random", c.Name)
		assert.NotContains(t, string(c.Request), "0a1b0a1b", c.Name)
	}
}

func TestReadableUndoesEncodings(t *testing.T) {
	for _, text := range []string{
		`name=Zo%C3%AB+Roth`,
		`b'Zo\xc3\xab Roth'`,
		`{"a":"{\"b\":\"Zo\\u00eb Roth\"}"}`,
		`Zo&euml; Roth`,
		`bmFtZTogWm/DqyBSb3RoLCBocg`,
	} {
		assert.Contains(t, Readable(text), "Zoë Roth", text)
	}
}

func TestCheckSeesEachKindOfFault(t *testing.T) {
	c := Case{
		Request: []byte(`{"spanId":"ab","attributes":[{"key":"a","value":"{\"n\":\"Zoë Roth\"}"},{"key":"b","value":"order 7"}]}`),
		Gone:    []Planted{{Value: "Zoë Roth", Type: "PERSON"}},
		Kept:    []string{"order 7"},
	}
	assert.Equal(t, []string{
		`leaked: PERSON "Zoë Roth"`,
		`lost: "order 7"`,
		"broken: attribute removed at /attributes/1/b",
		"broken: changed /spanId",
		"broken: no longer JSON at /attributes/0:a/value",
	}, c.Check([]byte(`{"spanId":"cd","attributes":[{"key":"a","value":"{\"n\":*** Roth\"}"}]}`)))
}
