package redactor

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLogLines(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`[2026-09-15T14:02:35.354Z] "POST /v1/orders HTTP/1.1" 201 - 345 6789 246 363 "-"`, "",
		`"GET /metrics HTTP/1.1" 302 28 5913`, "",
		`"GET / HTTP/2" 200 512 415-555-0132`, `"GET / HTTP/2" 200 512 <PHONE_NUMBER>`,
		`"GET / HTTP/1.1" 200 512 020 7946 0813`, `"GET / HTTP/1.1" 200 512 <PHONE_NUMBER>`,
		`"GET / HTTP/1.1" 200 4929362668414299`, `"GET / HTTP/1.1" 200 <CREDIT_CARD>`,
		`"Mozilla/5.0 Mobile/15E148" 1234 0.004 200 "Chrome Mobile Safari" 4155550132`, "",
		`GET /phone/4155550132`, `GET /phone/<PHONE_NUMBER>`,
		`8.8.4.4 - - [17/Jan/2026:09:41:07 +0000] 415-555-0132`, `<IP_ADDRESS> - - [17/Jan/2026:09:41:07 +0000] <PHONE_NUMBER>`,
		`Jan 17 09:41:07 node-1 cron: started`, "",
		`[INFO] {"password":"swordfish"}`, `[INFO] {"password":"<SECRET>"}`,
		`[1e3, 4111111111111111]`, `[1e3, "<CREDIT_CARD>"]`,
		`db-12.internal:5432 closed, db_password_2:swordfish`, `db-12.internal:5432 closed, db_password_2:<SECRET>`,
		`connection received: host=98.64.129.238 port=51234`, `connection received: host=<IP_ADDRESS> port=51234`,
		`connecting to host=98.64.129.238 port=5432`, "",
		`[0 10.0.0.1:5123] "AUTH" "default" "Falcon4902"`, `[0 10.0.0.1:5123] "AUTH" "default" "<SECRET>"`,
		`send: 'AUTH PLAIN AGJvYgBGYWxjb240OTAy'`, `send: 'AUTH PLAIN <SECRET>'`,
		`q=email:ann\.lee\@example\.com`, `q=email:<EMAIL_ADDRESS>`,
		`wrote w2_536-40-7102.pdf`, `wrote w2_<US_SSN>.pdf`,
		`bad row: 42,1658 Maple Road,200`, `bad row: 42,<STREET_ADDRESS>,200`,
		`{"to":"447712425022","from":1780000000000}`, `{"to":"<PHONE_NUMBER>","from":1780000000000}`,
	)
}

func TestOutputOfCommands(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`root 17352 0.0 0.1 93764 22120 ? Ss`, "",
		` 8  0      0  78040  37099  90678    0    598    97 7850 3546    2`, "",
		`42    415 555 0132    7`, `42    <PHONE_NUMBER>    7`,
		`25 files changed, +24749 -117`, "",
		"Server VM 17.0.8.1+1 (java.base@11.0.20.1/Thread.java:829) jar:3.45.1.0:compile\nopencv-python   4.10.0.84\nalsa 1.2.5.1-2", "",
		"login ann@11.0.20.1 from 4.10.0.84", "login ann@<IP_ADDRESS> from <IP_ADDRESS>",
		`PTR 7.47.134.10.in-addr.arpa.`, "",
		`PTR 10.47.134.7.in-addr.arpa.`, `PTR <IP_ADDRESS>.in-addr.arpa.`,
		`celery@worker-1.internal ready, 9880@ip-10-0-1-5.ec2.internal`, "",
		`ann.lee@corp.internal`, `<EMAIL_ADDRESS>`,
		`failed to list *v1.Secret: secrets "checkout-tls" is forbidden`, "",
		`checksum/secret: cd88d26b3e066d9b5ecc3ae7da4b353efb89b1bf84ab50a04e79b3bbb1a8e5a2`, "",
		`cmdstat_auth:calls=1714,usec=37286 password.encoder.algorithm = AES/CBC/PKCS5Padding`, "",
	)
}

func TestPrintedRecords(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`User(lastName=Optional[Almeida], password=Password(value=Summer6069!))`, `User(lastName=Optional[<PERSON>], password=Password(value=<SECRET>))`,
		`User(lastName = Some(Patel), password = Some("Summer8259!"))`, `User(lastName = Some(<PERSON>), password = Some("<SECRET>"))`,
		`map[last_name:[Raman] password:[Falcon8647]]`, `map[last_name:[<PERSON>] password:[<SECRET>]]`,
		`http.Header{"X-Api-Key":[]string{"Falcon8647"}}`, `http.Header{"X-Api-Key":[]string{"<SECRET>"}}`,
		`{LastName:{String:Raman Valid:true}}`, `{LastName:{String:<PERSON> Valid:true}}`,
		`{FirstName:Priya LastName:Raman Address:12 Maple Road Active:true}`, `{FirstName:<PERSON> LastName:<PERSON> Address:<STREET_ADDRESS> Active:true}`,
		"[\"password\"]=>\n  string(9) \"swordfish\"", "[\"password\"]=>\n  string(9) \"<SECRET>\"",
		`Password: (string) (len=9) "swordfish",`, `Password: (string) (len=9) "<SECRET>",`,
		`birthDate=Tue Mar 14 00:00:00 UTC 1985`, `birthDate=Tue <DATE_OF_BIRTH> 00:00:00 UTC <DATE_OF_BIRTH>`,
		`dob: ~D[1952-08-14]`, `dob: ~D[<DATE_OF_BIRTH>]`,
		`{'dob_1': datetime.date(1962, 12, 18)}`, `{'dob_1': datetime.date(<DATE_OF_BIRTH>)}`,
		`{"dob":{"$date":"1952-01-09T00:00:00Z"}}`, `{"dob":{"$date":"<DATE_OF_BIRTH>T00:00:00Z"}}`,
		`{"dob":{"gte":"1952-01-09"}}`, `{"dob":{"gte":"<DATE_OF_BIRTH>"}}`,
		`binds [["first_name", "Thomas"], ["limit", 1]]`, `binds [["first_name", "<PERSON>"], ["limit", 1]]`,
		`headers: [(b'x-api-key', b'Falcon8647')]`, `headers: [(b'x-api-key', b'<SECRET>')]`,
		`fields = [("first_name", "last_name"), ("password", "Password")]`, "",
		`last_name: Optional[str], password: Optional[SecretString], token = hash["accessToken"], surname = Some(value)`, "",
	)
}

func TestValuesInOtherErrors(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"type":"field","value":"swordfish","path":"password"}`, `{"type":"field","value":"<SECRET>","path":"password"}`,
		`"password" with value "swordfish" fails`, `"password" with value "<SECRET>" fails`,
		`Key (org, api_key)=(7, Falcon8647) already exists.`, `Key (org, api_key)=(7, <SECRET>) already exists.`,
	)
}

func TestStatements(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`INSERT INTO users (id, dob, created_at) VALUES (7, '1969-01-28', '2026-01-04')`, `INSERT INTO users (id, dob, created_at) VALUES (7, '<DATE_OF_BIRTH>', '2026-01-04')`,
		`INSERT INTO [Users] ([LastName], [Password]) VALUES (N'Raman', N'swordfish')`, `INSERT INTO [Users] ([LastName], [Password]) VALUES (N'<PERSON>', N'<SECRET>')`,
		`insert into u (dob, password) values (TO_DATE('1954-06-01','YYYY-MM-DD'), ('swordfish'))`, `insert into u (dob, password) values (TO_DATE('<DATE_OF_BIRTH>','YYYY-MM-DD'), ('<SECRET>'))`,
		"UPDATE u SET plan = $2, password = $1\nDETAIL:  parameters: $1 = 'swordfish', $2 = 'gold'", "UPDATE u SET plan = $2, password = $1\nDETAIL:  parameters: $1 = '<SECRET>', $2 = 'gold'",
		"Why? [SQL: UPDATE u SET plan=?, password=? WHERE id = ?]\n[parameters: ('gold', 'swordfish', 4)]", "Why? [SQL: UPDATE u SET plan=?, password=? WHERE id = ?]\n[parameters: ('gold', '<SECRET>', 4)]",
		`INSERT INTO u (at, password, id) VALUES (now(), $1::VARCHAR, $2) -- PARAMETERS: ["swordfish",4155550132]`, `INSERT INTO u (at, password, id) VALUES (now(), $1::VARCHAR, $2) -- PARAMETERS: ["<SECRET>",4155550132]`,
		`{"sql":"select 1 from u where id = ? and phone = ?","bindings":[4155550131,4155550132]}`, `{"sql":"select 1 from u where id = ? and phone = ?","bindings":[4155550131,"<PHONE_NUMBER>"]}`,
		`UPDATE u SET password=$1::VARCHAR, api_key = $2::TEXT WHERE id = $3`, "",
		`{"note":"the password = ?","params":["swordfish"]}`, "",
	)
}

func TestParametersInAttributes(t *testing.T) {
	got := screen(mustNew(t, Options{}), under("", "UPDATE users"), under("db.query.parameter.1", "swordfish"), under("db.query.parameter.0", "gold"),
		under("db.query.text", "UPDATE users SET plan = $1, password = $2"))
	assert.Equal(t, []string{"UPDATE users", "<SECRET>", "gold", "UPDATE users SET plan = $1, password = $2"}, got)
}

func TestOtherMembersOnlyAddToAName(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`{"id":"user","name":"password","value":"swordfish"}`, `{"id":"user","name":"password","value":"<SECRET>"}`,
		`{"type":"phone","path":"password","value":"swordfish"}`, `{"type":"phone","path":"password","value":"<SECRET>"}`,
	)
	check(t, mustNew(t, Options{Fields: []FieldRule{{Keys: []string{"password"}, Action: ActionWithhold}}}),
		`{"id":"user","name":"password","value":"swordfish"}`, `{"id":"user","name":"password","value":"<WITHHELD>"}`,
		`password=("swordfish","marlin")`, `password=<WITHHELD>`,
	)
}

func TestParametersBelongToTheLastStatement(t *testing.T) {
	const statement, list = "INSERT INTO u (id, password, plan) VALUES ", " [parameters: (1, '%s', 'gold')]"
	for _, text := range []string{
		"SELECT 1 WHERE id = ?; " + statement + "(?, ?, ?)",
		"SELECT 1 WHERE id = ? [parameters: (1,)]\n" + statement + "(?, ?, ?)",
		statement + "(?, SHA2(?, 256), ?)", statement + "(%s, crypt(%s, gen_salt('bf')), %s)", statement + "(:1, :2, :3)",
	} {
		check(t, mustNew(t, Options{}), text+fmt.Sprintf(list, "swordfish"), text+fmt.Sprintf(list, "<SECRET>"))
	}
}

func TestLookalikesOfWhatIsSpared(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`Bad password=Optional[hunter2].`, `Bad password=Optional[<SECRET>].`,
		`Hi, my name is Claude`, `Hi, my name is <PERSON>`,
		`Invalid user x 24.5.0.77`, `Invalid user x <IP_ADDRESS>`,
		`POST /api/phone/verify 4155550132`, `POST /api/phone/verify <PHONE_NUMBER>`,
		`call 415.555-0132 or 0 800 555 0132`, `call <PHONE_NUMBER> or <PHONE_NUMBER>`,
		`"GET / HTTP/1.1" 200 512 4929 3626 6841 4299`, `"GET / HTTP/1.1" 200 512 <CREDIT_CARD>`,
		`104233@corp.local`, `<EMAIL_ADDRESS>`,
		`C:\Users\ann@example.com\.config`, `C:\Users\<EMAIL_ADDRESS>\.config`,
		`order: [["last_name", "ASC"]], choices = [("password", "Reset")], surname: Optional[Any]`, "",
		`{"sold_by":{"name":"Best Buy"},"name":"jackson_core"}`, "",
	)
}
