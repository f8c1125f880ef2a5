package redactor

import "testing"

func TestPydanticErrors(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"detail":[{"type":"string_too_short","loc":["body","password"],"msg":"Too short","input":"swordfish"}]}`,
		`{"detail":[{"type":"string_too_short","loc":["body","password"],"msg":"Too short","input":"<SECRET>"}]}`,
		`422 [{'type': 'string_type', 'loc': ('body', 'phones', 0), 'msg': 'No string', 'input': '4155550132'}]`,
		`422 [{'type': 'string_type', 'loc': ('body', 'phones', 0), 'msg': 'No string', 'input': '<PHONE_NUMBER>'}]`,
		`[{'type': 'too_short', 'loc': ('password',), 'msg': 'Value should have at least 12 items', 'input': 'swordfish'}]`,
		`[{'type': 'too_short', 'loc': ('password',), 'msg': 'Value should have at least 12 items', 'input': '<SECRET>'}]`,
		`{'phone': (415) 555-0132} [(415) 555-0133]`, `{'phone': <PHONE_NUMBER>} [<PHONE_NUMBER>]`,
		`[(415) 555-0133]`, `[<PHONE_NUMBER>]`,
		`{"type":"missing","loc":["body","password"],"input":{"plan":"gold"}}`, "",
		`[{"loc":["password"]},{"loc":["plan"],"input":"gold"},{"input":"gold"}]`, "",
	)
}
