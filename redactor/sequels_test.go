package redactor

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMessageAnswersTheOneBefore(t *testing.T) {
	r := mustNew(t, Options{})
	const conversation = `[{"role":"assistant","parts":[{"type":"text","content":%q}]},{"role":"user","parts":[{"type":"text","content":%q}]}]`
	for _, c := range []struct{ question, answer, want string }{
		{"What is your date of birth?", "14/03/1987", "<DATE_OF_BIRTH>"},
		{"Thanks. Can you confirm the phone number on the account?", "it's 4155550132", "it's <PHONE_NUMBER>"},
		{"What is your SSN?", "536407102", "<US_SSN>"},
		{"What is your password?", "Tr0ub4dor", "<SECRET>"},
		{"I have sent you a verification code. What is it?", "482913", "<SECRET>"},
		{"What is your address?", "12 Rosewood, Leeds", "<STREET_ADDRESS>"},
		{"Could you give me your date of birth so I can find your record?", "Sure, it's 03/04/1985", "Sure, it's <DATE_OF_BIRTH>"},
		{"To verify your identity, please give your date of birth and the name of your doctor.", "March 4, 1985", "<DATE_OF_BIRTH>"},
		{"What password would you like to set?", "Tr0ub4dor", "<SECRET>"},
		{"Thanks, I have your date of birth. When can you come?", "March 3, 2027", "March 3, 2027"},
		{"Your phone number is saved. What is your order number?", "4155550132", "4155550132"},
		{"Can you give me the account number for the transfer?", "Yes, it is 000123456789", "Yes, it is <US_BANK_NUMBER>"},
		{"Would you like to change your password for this account?", "Yes, Office365", "Yes, Office365"},
		{"Do you want to reset your password?", "yes", "yes"},
		{"What is your order number?", "4155550132", "4155550132"},
		{"I have your date of birth. When do you want the appointment?", "March 14, 2027", "March 14, 2027"},
	} {
		assert.Equal(t, fmt.Sprintf(conversation, c.question, c.want), r.Redact("", fmt.Sprintf(conversation, c.question, c.answer)).String())
		flattened := screen(r, under("gen_ai.prompt.0.content", c.question), under("gen_ai.prompt.1.role", "user"), under("gen_ai.prompt.1.content", c.answer))
		assert.Equal(t, []string{c.question, "user", c.want}, flattened)
		assert.Equal(t, []string{c.answer}, screen(r, under("content", c.answer)), "a question serves its own record alone")
	}
}

func TestItemsFollowTheirCommandOrLabel(t *testing.T) {
	check(t, mustNew(t, Options{}),
		`["mysql","-uroot","-pswordfish","shop"]`, `["mysql","-uroot","-p<SECRET>","shop"]`,
		`["redis-cli","-h","db","-n","2","-a","swordfish","ping"]`, `["redis-cli","-h","db","-n","2","-a","<SECRET>","ping"]`,
		`Command '['docker', 'login', '-u', 'ci', '-p', 'swordfish']' failed`, `Command '['docker', 'login', '-u', 'ci', '-p', '<SECRET>']' failed`,
		`Args: ['curl', '-u', 'ci:swordfish', '--db-password', 'marlin']`, `Args: ['curl', '-u', 'ci:<SECRET>', '--db-password', '<SECRET>']`,
		`[["phone","6175550148"],["LIMIT",1]]`, `[["phone","<PHONE_NUMBER>"],["LIMIT",1]]`,
		`["docker","run","-p","80:80","-u","1000:1000"]`, "",
		`{"required":["password","address1"]}`, "",
		`ran ['mysql', '-p', 'shop']`, "",
		`add_argument('-p', '--password', 'the password') option('--password', 'Password')`, "",
	)
}
