package redactor

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEntitySelection(t *testing.T) {
	const text = "ava@example.com 203.0.113.9"
	check(t, mustNew(t, Options{Entities: []string{"IP_ADDRESS"}}), text, "ava@example.com <IP_ADDRESS>")
	check(t, mustNew(t, Options{ExcludeEntities: []string{"IP_ADDRESS"}}), text, "<EMAIL_ADDRESS> 203.0.113.9")
}

func TestCustom(t *testing.T) {
	r := mustNew(t, Options{Entities: []string{"US_SSN"}, Custom: []Custom{
		{Entity: "ACCOUNT", Pattern: `\bACC-\d{8}\b`, Context: []string{"account"}},
		{Entity: "PROJECT", Terms: []string{"Blue Bird", "C++", "青鸟", "a b c d e f g h i j"}},
	}})
	check(t, r,
		"my account is ACC-12345678", "my account is <ACCOUNT>",
		`{"accountRef":"ACC-12345678"}`, `{"accountRef":"<ACCOUNT>"}`,
		"the shelf ACC-12345678", "",
		"account xACC-12345678", "",
		"on BLUE\n bird, in c++ and 青鸟项目", "on <PROJECT>, in <PROJECT> and <PROJECT>项目",
		"blue birds, blue. Bird, C", "",
		"a b c d e f g h i j!", "<PROJECT>!",
		"a b c d e f g h i jk", "",
	)
}

func TestAllow(t *testing.T) {
	r := mustNew(t, Options{AllowValues: []string{"Support@example.com", "+1 415 555 0132"}, AllowPatterns: []string{`.*@corp\.example`}})
	check(t, r,
		"support@example.com, (415) 555-0132, ops@corp.example", "",
		"xsupport@example.com ops@corp.example.net", "<EMAIL_ADDRESS> <EMAIL_ADDRESS>",
		"ava@example.com ops@corp.example", "<EMAIL_ADDRESS> ops@corp.example",
	)
}

func TestFields(t *testing.T) {
	r := mustNew(t, Options{Fields: []FieldRule{
		{Keys: []string{"x.safe"}},
		{Keys: []string{"x*"}, Action: ActionDrop},
		{Keys: []string{"own?r"}, Action: ActionSkip},
		{Keys: []string{"notes"}, Action: ActionWithhold},
	}})
	check(t, r,
		`{"x1":1, "x2":[2], "a":3, "x3":{}, "x.safe":4, "x4":5}`, `{"a":3, "x.safe":4}`,
		`{"x":1}`, `{}`,
		`{"notes":{"a":[1]},"owner":["ava@example.com"]}`, `{"notes":"<WITHHELD>","owner":["ava@example.com"]}`,
		`notes="a b" owner=ava@example.com to=ava@example.com`, `notes="<WITHHELD>" owner=ava@example.com to=<EMAIL_ADDRESS>`,
		`/p?notes=a+b&c=d`, `/p?notes=<WITHHELD>&c=d`,
		"n,notes\n1,asthma\n2,flu", "n,notes\n1,<WITHHELD>\n2,<WITHHELD>",
	)
	assert.Equal(t, []string{Withheld, "ava@example.com"}, screen(r, under("notes", "hi"), under("owner", "ava@example.com")))
}

func TestBadOptionsAreQuoted(t *testing.T) {
	pattern := func(expr string) Options { return Options{Custom: []Custom{{Entity: "X", Pattern: expr}}} }
	operator := func(op Operator) Options { return Options{Operators: map[string]Operator{"PERSON": op}} }
	for message, options := range map[string]Options{
		`"entities": unknown entity "email"; did you mean "EMAIL_ADDRESS"`: {Entities: []string{"email"}},
		`"exclude_entities": unknown entity "NOPE"`:                        {ExcludeEntities: []string{"NOPE"}},
		`"operators": unknown entity "NOPE"`:                               {Operators: map[string]Operator{"NOPE": {}}},
		`"XX"`:                                                             {PhoneRegions: []string{"XX"}},
		`"name_threshold"`:                                                 {NameThreshold: 2},
		`"max_depth"`:                                                      {MaxDepth: -1},
		`"hash_key" must have`:                                             {HashKey: "short"},
		`"key" of "k"`:                                                     {EncryptionKeys: []EncryptionKey{{"k", "short"}}},
		`unknown "action" "erase"`:                                         {Fields: []FieldRule{{Keys: []string{"a"}, Action: "erase"}}},
		`would allow everything`:                                           {AllowPatterns: []string{".*"}},
		`"entity" "lower"`:                                                 {Custom: []Custom{{Entity: "lower", Pattern: "a"}}},
		`can match an empty text`:                                          pattern(`\d*`),
		`can never match`:                                                  pattern(`[^\s\S]`),
		`matches everything`:                                               pattern(`\S+`),
		`missing closing )`:                                                pattern(`(a`),
		`unknown "type" "blur"`:                                            operator(Operator{Type: "blur"}),
		`needs a "hash_key"`:                                               operator(Operator{Type: "hash"}),
		`needs "encryption_keys"`:                                          operator(Operator{Type: "encrypt"}),
		`only for the type "mask"`:                                         operator(Operator{KeepLast: 4}),
	} {
		_, err := New(options)
		require.ErrorContains(t, err, message)
	}
}
