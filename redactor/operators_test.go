package redactor

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withOperator(t *testing.T, op Operator) *Redactor {
	return mustNew(t, Options{Operators: map[string]Operator{"DEFAULT": op}, HashKey: testKey, EncryptionKeys: []EncryptionKey{{"k1", testKey}}})
}

func TestOperators(t *testing.T) {
	quoted := `"x"`
	check(t, withOperator(t, Operator{NewValue: &quoted}), `{"to":"ava@example.com"}`, `{"to":"\"x\""}`)
	check(t, withOperator(t, Operator{Type: "remove"}), `{"to":"ava@example.com!","n":4111111111111111}`, `{"to":"!","n":""}`)
	check(t, withOperator(t, Operator{Type: "mask", KeepLast: 4}), "4111 1111 1111 1111", "***************1111")
	check(t, withOperator(t, Operator{Type: "mask", KeepFirst: 9, KeepLast: 9, MaskChar: "#"}), "ava@ex.com", "##########")
	check(t, withOperator(t, Operator{Type: "number"}),
		"<EMAIL_ADDRESS_1> a@example.com b@example.com A@Example.com", "<EMAIL_ADDRESS_1> <EMAIL_ADDRESS_2> <EMAIL_ADDRESS_3> <EMAIL_ADDRESS_2>")

	kept := withOperator(t, Operator{Type: "keep"}).Redact("", "ava@example.com")
	assert.False(t, kept.Changed())
	assert.Len(t, kept.Findings(), 1)
}

func TestKeepSparesNoOtherFinding(t *testing.T) {
	r := mustNew(t, Options{
		Custom:    []Custom{{Entity: "TICKET", Pattern: `ticket \S+`}},
		Operators: map[string]Operator{"TICKET": {Type: "keep"}},
	})
	check(t, r, "ticket ava@example.com", "ticket <EMAIL_ADDRESS>")
}

// Users' backends hold these. They must never change.
func TestGoldenHashes(t *testing.T) {
	r := withOperator(t, Operator{Type: "hash"})
	for want, spellings := range map[string][]string{
		"<EMAIL_ADDRESS_75a2889a368f5c47>": {"ava@example.com", "Ava@Example.COM"},
		"<PHONE_NUMBER_1b1a6c1214979dad>":  {"+1 415-555-0132", "(415) 555-0132"},
		"<CREDIT_CARD_0e775221149eb1e1>":   {"4111111111111111", "4111 1111-1111 1111"},
		"<US_SSN_81515a6a45df6a68>":        {"536-40-7102", "536407102"},
		"<IBAN_CODE_2419659df66e2f71>":     {"gb82 west 1234 5698 7654 32"},
		"<IP_ADDRESS_34310ea4aef2a2d8>":    {"2001:DB8:0:0:0:0:0:1"},
		"<PERSON_8e3beaed1bd3e793>":        {"Élodie  Roux"},
		"<SECRET_72387ae85dfc97f3>":        {"Hunter2"},
	} {
		entity := want[1:strings.LastIndex(want, "_")]
		for _, value := range spellings {
			assert.Equal(t, want, r.Apply(entity, value), value)
		}
		check(t, r, want, "")
	}
}

func TestGoldenToken(t *testing.T) {
	rotated := mustNew(t, Options{EncryptionKeys: []EncryptionKey{{"k2", testKey + "2"}, {"k1", testKey}}})
	revealed, err := rotated.Reveal("to <EMAIL_ADDRESS_v1.k1.h_Dam5RlqxvKV1v6x1ZYvEBMpRFjHZzSNawKN3IL4kejIRwp_79txA-3VRLnWUYbLAwrgWavMg>.")
	require.NoError(t, err)
	assert.Equal(t, "to ava@example.com.", revealed)
}

func TestEncryption(t *testing.T) {
	r := withOperator(t, Operator{Type: "encrypt"})
	token := r.Redact("", "ava@example.com").String()
	assert.NotEqual(t, token, r.Redact("", "ava@example.com").String())
	check(t, r, `{"password":"`+token+`"}`, "")

	escaped, err := json.Marshal(token)
	require.NoError(t, err)
	revealed, err := r.Reveal(string(escaped))
	require.NoError(t, err)
	assert.Equal(t, `"ava@example.com"`, revealed)

	for altered, message := range map[string]string{
		strings.Replace(token, "EMAIL_ADDRESS", "PERSON", 1): "altered",
		token[:len(token)-3] + ">":                           "altered",
		strings.Replace(token, ".k1.", ".k9.", 1):            `"k9"`,
	} {
		revealed, err := r.Reveal(altered)
		require.ErrorContains(t, err, message)
		assert.Equal(t, altered, revealed)
	}
}

func TestRevealGivesBackTheOriginal(t *testing.T) {
	r := withOperator(t, Operator{Type: "encrypt"})
	const object = `{"password":"a\"b\\c9X\nz","to":"ava@example.com"}`
	nested, err := json.Marshal(object)
	require.NoError(t, err)
	for _, original := range []string{object, `{"args":` + string(nested) + `}`, "got " + object + " back", `password=a\9"Xq and so on`} {
		sanitized := r.Redact("", original)
		require.True(t, sanitized.Changed())
		revealed, err := r.Reveal(sanitized.String())
		require.NoError(t, err)
		assert.Equal(t, original, revealed)
	}
	line, err := r.Reveal(`  "password": "` + r.Apply("SECRET", `a"b`) + `",`)
	require.NoError(t, err)
	assert.Equal(t, `  "password": "a\"b",`, line)
}

func TestSeriesStayApart(t *testing.T) {
	for _, kind := range []string{"replace", "number", "mask", "hash", "encrypt", "remove"} {
		r := withOperator(t, Operator{Type: kind})
		label := func(value string) string { return screen(r, keyed{Field{Series: true}, value})[0] }
		labels := map[string]bool{}
		for _, value := range []string{"a@example.com", "b@example.com", "A@example.com", "a%40example.com"} {
			assert.Equal(t, label(value), label(value), kind)
			assert.NotContains(t, label(value), "example", kind)
			labels[label(value)] = true
		}
		assert.Len(t, labels, 4, kind)
	}
	assert.Equal(t, mustNew(t, Options{}).SeriesSuffix("x"), mustNew(t, Options{}).SeriesSuffix("x"), "after a reload")
}

func TestMarkersCarryNothingThrough(t *testing.T) {
	check(t, mustNew(t, Options{}),
		"<CREDIT_CARD_4111111111111111>", "<CREDIT_CARD_<CREDIT_CARD>>",
		"<PERSON ava@example.com>", "<PERSON <EMAIL_ADDRESS>>",
		`{"password":"<SECRET>hunter2x"}`, `{"password":"<SECRET><SECRET>"}`,
	)
}

func TestKeyDoesNotPrint(t *testing.T) {
	options := Options{HashKey: testKey, EncryptionKeys: []EncryptionKey{{"k1", testKey}}}
	encoded, err := json.Marshal(options)
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v %s", options, options, options, encoded), string(testKey))
}
