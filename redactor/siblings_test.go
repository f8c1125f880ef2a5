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
		`getByRole('textbox', { name: 'Password' }).fill('Tr0ub4dor');`, `getByRole('textbox', { name: 'Password' }).fill('<SECRET>');`,
		"- textbox \"Password\" [active] [ref=e4]: swordfish\n- textbox \"Phone:\" [ref=e5]: \"4155550132\"\n- textbox \"Order\" [ref=e6]: 4155550133",
		"- textbox \"Password\" [active] [ref=e4]: <SECRET>\n- textbox \"Phone:\" [ref=e5]: \"<PHONE_NUMBER>\"\n- textbox \"Order\" [ref=e6]: 4155550133",
		"- textbox \"Password\" [ref=e4]\n- generic [ref=e5]: swordfish", "",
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
		`{"title":"Phone","value":"4155550132"}`, `{"title":"Phone","value":"<PHONE_NUMBER>"}`,
		`{"name":"password","title":"Type it","value":"swordfish"}`, `{"name":"password","title":"Type it","value":"<SECRET>"}`,
		`{"merchant":"Maria Perez","brand":"Ralph Lauren"}`, `{"merchant":"<PERSON>","brand":"Ralph Lauren"}`,
		"| Address | 12 Rosewood, Leeds |", "| Address | <STREET_ADDRESS> |",
		`{"type":"invoice","number":"4155550132"}`, "",
		`{"phone":{"old":"3125550177"},"password":{"from":"pinetrees"}}`, `{"phone":{"old":"<PHONE_NUMBER>"},"password":{"from":"<SECRET>"}}`,
		`{"api":{"commit":"3f786850e387550fdab836ed7e6dc881de23001b"}}`, "",
		`{"existing_password":"swordfish","existingSecret":"db-creds"}`, `{"existing_password":"<SECRET>","existingSecret":"db-creds"}`,
		`{"type":"apiKey","name":"X-API-Key"}`, "",
	)
}

func TestFieldsThatToolsName(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"propertyName":"phone","operator":"EQ","value":"4155550132"}`, `{"propertyName":"phone","operator":"EQ","value":"<PHONE_NUMBER>"}`,
		`{"fieldValue":"536407102","fieldName":"ssn"}`, `{"fieldValue":"<US_SSN>","fieldName":"ssn"}`,
		`{"column":"order_id","value":"4155550132"}`, "",
		`<parameter name="first_name">Hope</parameter>`, `<parameter name="first_name"><PERSON></parameter>`,
		`<parameter name="plan">Gold</parameter>`, "",
		`{"First_Name__c":"Hope"}`, `{"First_Name__c":"<PERSON>"}`,
		`{"MailingCity":"Austin","billing_postal_code":"78767"}`, `{"MailingCity":"<STREET_ADDRESS>","billing_postal_code":"<STREET_ADDRESS>"}`,
		`{"billing_code":"78767","departure_city":"Austin"}`, "",
		`{"to_account":"000987654321"}`, `{"to_account":"<US_BANK_NUMBER>"}`,
		`{"to_account_id":"987654321"}`, "",
		`{"address":"VARCHAR(80)","password":"VARCHAR(255)","surname":"object"}`, "",
		`{"existing_secret":"Zx8kQ2mPv9LrT4wYb7Nc"}`, `{"existing_secret":"<SECRET>"}`,
		`{"progressToken":"Zx8kQ2mPv9LrT4wYb7Nc"}`, "",
	)
}

func TestNamesOfThings(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"name":"Sunrise Dental Clinic","phone":null}`, "",
		`{"name":"Engineering","members":12}`, "",
		`{"customer_name":"Northwind Traders"}`, "",
		`{"name":{"from":"Basic Plan","to":"Gold"}}`, "",
		`{"full_name":"octo-org/hello-world"}`, "",
		`{"brand":"Kate Spade","product_name":"Michael Kors Tote","city":"Austin"}`, "",
		`{"company":{"name":"Initech","email":null}}`, "",
		`{"name":"Precious Gift","phone":null}`, `{"name":"<PERSON>","phone":null}`,
		`{"product":[{"name":"Maria Lopez","email":null}]}`, `{"product":[{"name":"<PERSON>","email":null}]}`,
		`{"name":"general","members":["U1"]} {"name":"Standard","shipping":true}`, "",
		`{"members":[{"name":"Gold"}]}`, `{"members":[{"name":"<PERSON>"}]}`,
		`{"name":"Talkmore Nobody","dob":null}`, `{"name":"<PERSON>","dob":null}`,
		`{"passenger":"May Long","attendees":["Hope"]}`, `{"passenger":"<PERSON>","attendees":["<PERSON>"]}`,
		`{"customer":"Gold","owner":"Platform Team"}`, "",
		`[{"name":"Tommy Hilfiger Cap","sku":"T1"},{"line_items":[{"name":"Caesar Salad"}]}]`, "",
		`{"name":"Maria Lopez","sku":"T1","email":null}`, `{"name":"<PERSON>","sku":"T1","email":null}`,
		`{"location":"Austin","destination":"Orlando"}`, "",
		`{"destination":"Maria Lopez","location":"Jennifer"}`, `{"destination":"<PERSON>","location":"<PERSON>"}`,
		`To: "Bright, Will" <wb@example.com>, Sales Team <st@example.com>`, `To: "<PERSON>" <<EMAIL_ADDRESS>>, Sales Team <<EMAIL_ADDRESS>>`,
		`{"surname":"Careful"}`, `{"surname":"<PERSON>"}`,
		`{"product":"Mug engraved for Maria Lopez"}`, `{"product":"Mug engraved for <PERSON>"}`,
		`{"company":{"owner":{"name":"Maria Lopez"}}}`, `{"company":{"owner":{"name":"<PERSON>"}}}`,
		`{"company":"Maria Lopez","contact":"Maria Lopez"}`, `{"company":"<PERSON>","contact":"<PERSON>"}`,
		`{"address":{"city":"Austin"}}`, `{"address":{"city":"<STREET_ADDRESS>"}}`,
	)
}

func TestIDsInTheFormOfAnAddress(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"name":"Message-ID","value":"<CAF3x9k2Lq8@mail.example.com>"}`, "",
		`{"iCalUID":"7cbh8rpc10lrc0@example.com"}`, "",
		`message_id=7 ann@example.com`, `message_id=7 <EMAIL_ADDRESS>`,
		`{"calendarId":"ann@example.com"}`, `{"calendarId":"<EMAIL_ADDRESS>"}`,
	)
}

func TestAnAccountBesideARoutingNumber(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"account":"000123456789","routing":null}`, `{"account":"<US_BANK_NUMBER>","routing":null}`,
		`{"swift_code":null,"account":123456789012}`, `{"swift_code":null,"account":"<US_BANK_NUMBER>"}`,
		`{"account":"123456789012","region":"us-east-1"}`, "",
	)
}

func TestAnIDMayNameAField(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"id":"dob","value":"1985-03-05"}`, `{"id":"dob","value":"<DATE_OF_BIRTH>"}`,
		`{"value":"swordfish","id":"password"}`, `{"value":"<SECRET>","id":"password"}`,
		`{"id":"status","value":"Johnson"}`, `{"id":"status","value":"<PERSON>"}`,
		`{"id":"password","text":"Choose one"}`, "",
	)
}

func TestPeopleUnderOtherKeys(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"assigned_to":"Will Price"}`, `{"assigned_to":"<PERSON>"}`,
		`{"created_by":"Will Price"}`, `{"created_by":"<PERSON>"}`,
		`{"role":"user","name":"jane_doe"}`, `{"role":"user","name":"<PERSON>"}`,
		`{"company":"Maria Gonzalez"}`, `{"company":"<PERSON>"}`,
		`{"sort_by":"Price","name":"max_price","company":"Morgan Stanley"}`, "",
		`{"name":"Caesar Salad"}`, "",
		"Thanks, Claude. Max Retries: 3. Lat/Lon: 40.7, -74.0", "",
		"Thanks, Claude Dubois", "Thanks, <PERSON>",
	)
}
