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

func TestBrowserTools(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"selector":"input[name=password]","text":"swordfish"}`, `{"selector":"input[name=password]","text":"<SECRET>"}`,
		`{"element":"Password textbox","ref":"e4","text":"swordfish"}`, `{"element":"Password textbox","ref":"e4","text":"<SECRET>"}`,
		`{"selector":"#phone-input","value":"4155550132"}`, `{"selector":"#phone-input","value":"<PHONE_NUMBER>"}`,
		`{"selector":"#search","text":"swordfish"}`, "",
	)
}

func TestColumnsInJSON(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"columns":["id","phone","dob"],"rows":[[4155550131,"4155550132","1985-03-05"],[2,null,"1990-07-01","extra"]]}`,
		`{"columns":["id","phone","dob"],"rows":[[4155550131,"<PHONE_NUMBER>","<DATE_OF_BIRTH>"],[2,null,"<DATE_OF_BIRTH>","extra"]]}`,
		`{"data":[[true,"swordfish"]],"fields":[{},{"type":"text","name":"password"}]}`,
		`{"data":[[true,"<SECRET>"]],"fields":[{},{"type":"text","name":"password"}]}`,
		`{"values":[["id","plan","password"],["1","gold","swordfish"]]}`, `{"values":[["id","plan","password"],["1","gold","<SECRET>"]]}`,
		`[["password","required"],["region","optional"]]`, "",
	)
}

func TestFieldNamedAfterItsValue(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"text":"swordfish","selector":"#password"}`, `{"text":"<SECRET>","selector":"#password"}`,
		`{"value":"swordfish","selector":"#password"}`, `{"value":"<SECRET>","selector":"#password"}`,
		`{"input":"swordfish","loc":["body","password",0],"type":"too_short"}`, `{"input":"<SECRET>","loc":["body","password",0],"type":"too_short"}`,
		`{"input":"gold","loc":["body","password"],"type":"missing"}`, "",
		`{"input":"gold","loc":["password","plan"]}`, "",
	)
}

func TestSelectorSparesNothing(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"selector":".status","text":"Johnson"}`, `{"selector":".status","text":"<PERSON>"}`,
		`{"selector":"#host","value":"from 8.8.4.4"}`, `{"selector":"#host","value":"from <IP_ADDRESS>"}`,
	)
}

func TestRowsThatAreNoTable(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`[["user","I forgot my password"],["assistant","Open the settings page."]]`, "",
		`[('user', 'reset my password'), ('ai', 'Sure')]`, "",
		`[["authorization","Bearer token"],["content-type","application/json"]]`, "",
		`[["password","secret"],["region","europe"]]`, "",
		`[["git","config","user.name","id"],["mysql","-v","--password","hunter2"]]`,
		`[["git","config","user.name","id"],["mysql","-v","--password","<SECRET>"]]`,
		`[["name","phone","dob"],"[1,2,3]"]`, "",
		`[["Full name","Phone number"],[null,"4155550132"]]`, `[["Full name","Phone number"],[null,"<PHONE_NUMBER>"]]`,
		`[["user","password"],["svc","swordfish"]]`, `[["user","password"],["svc","<SECRET>"]]`,
	)
}

func TestFieldRuleHoldsForNamedElement(t *testing.T) {
	r := mustNew(t, Options{Fields: []FieldRule{{Keys: []string{"value"}, Action: ActionWithhold}}})
	check(t, r, "<name>plan</name><value>gold</value>", "<name>plan</name><value><WITHHELD></value>")
}

func TestPartsTakeTheirObjectsMeaning(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"number":"4155550132","type":"mobile"}`, `{"number":"<PHONE_NUMBER>","type":"mobile"}`,
		`{"type":"invoice","number":"4155550132"}`, "",
		`{"phone":{"old":"3125550177"},"password":{"from":"pinetrees"}}`, `{"phone":{"old":"<PHONE_NUMBER>"},"password":{"from":"<SECRET>"}}`,
		`{"api":{"commit":"3f786850e387550fdab836ed7e6dc881de23001b"}}`, "",
		`{"existing_password":"swordfish","existingSecret":"db-creds"}`, `{"existing_password":"<SECRET>","existingSecret":"db-creds"}`,
		`{"type":"apiKey","name":"X-API-Key"}`, "",
	)
}
