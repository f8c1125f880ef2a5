package detect_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
	"github.com/scrim/scrim/redactor/internal/hint"
)

var secretTables = []string{
	"id,username,password\r\n1,svc,«swordfish»\r\n2,etl,\"«a,b\"\"c»\"\r\n\r\nthanks, all, done",
	"Here, the export:\npassword\tid\n«swordfish»\t1",
	"| id | **Password** |\n|---|:-:|\n| 1 | «swordfish» |\n| 2 | `«marlin»` |\ndone",
	" id | password\n----+----------\n  1 | «swordfish»\n(1 row)",
	"INSERT INTO users (id, created, user_password) VALUES (1, now(), '«sword''fish»'), (2, NULL, '«marlin»');",
	"id,password\r1,«swordfish»\r2,«marlin»\r",
	"id;password;note\n1;«swordf»",
	"Report,,\n,,\nid,dob,password\n1,x,«swordfish»\n\n2,y,«marlin»", "sep=,\nphone,password,\n1,«swordfish»,", "id, phone, password\n1, 2, «swordfish»",
	"   id       phone   password\n0   1  4155550132  «swordfish»\n1   2  4155550133     «marlin»\n\n[2 rows x 3 columns]",
	"USER      PASSWORD    AGE  \r\n-----  -----  ---\r\nsvc one   «swordfish»   3d   \r\netl       «marlin»      12h",
	"[SQL: INSERT INTO users (id, password) VALUES (%s, %s) RETURNING id]\n[parameters: (7, '«swordfish»')]",
	"[SQL: INSERT INTO users (id, password) VALUES (?, ?)] [parameters: [(7, '«swordfish»'), (8, '«marlin»')]]",
	"<name>javax.jdo.option.ConnectionPassword</name>\n<value>«swordfish»</value><name>user</name><value>hive</value>",
	"Name,Phone (mobile),Password (old),Active?\nx,1,«swordfish»,y", "id,password,Amount ($)\n1,«swordfish»,3", "id,password,\n1,«swordfish»,", "Fee (%),password\n1,«swordfish»",
	"id,password,phone\n3,«swordfish»\n4,«marlin»,2\nand 1, more\n",
	"passwords:\n  - «swordfish»\n  - '«marlin»'\nhosts:\n  - alpha",

	"Passwords:\n- must be long\n- expire", "password  required  pam_unix.so\nsession   optional  sha512", // lists and settings
	"INSERT INTO users (id, password) VALUES ($1, $2), (?, :password)",                                // parameters
	"send the user, password, and host\nthen, wait, again",                                            // prose
	"host,redis\npassword,unset\nregion,europe",                                                       // rows of keys and values
	"| password | required |\n| region | optional |",                                                  // no header
	"from \"@/utils/password\";\nimport a;", "return password;\nrun();", "user,password,\nhost,port,", // code
	"func f(\n\tpass *Pass,\n\tname *ast.Ident,\n)", "login (user,password)\nrun (a,b)", "\t// the password\n\tx = load()", "if (x) use,password\nf (1),b",
	"id,password\nnothing follows", "struct {\n\tpassword  string\n\tretries   int\n}",
	"WARN  auth  bad password\nINFO  db  connected in 12ms", "pass:\n  - lint\nfail:\n  - build", // logs and reports
}

func TestColumnsAreKeys(t *testing.T) {
	detecttest.Check(t, "SECRET", secretTables...)
	detecttest.Check(t, "DATE_OF_BIRTH", "id,joined,date of birth\n1,2020-01-02,«1985-03-14»\n2,2021-01-02,«1990-07-01»")
	detecttest.Check(t, "DATE_OF_BIRTH", "dob\n«1985-03-14»\n«1986-03-14»\nseen\n2020-01-02", "dob=date(«1985,3,5»)", "dob 7,1985-03-14", "DOB:\r\n«14.03.1985»\r\n«15.03.1985»\r\n")
	detecttest.Check(t, "PHONE_NUMBER", "phone\n«4155550132»\n«2025550164»\n«2025550165»")
	detecttest.Check(t, "PHONE_NUMBER", "order_id,phone\n4155550132,«2025550164»\n4155550133,«2025550165»")
}

func FuzzTables(f *testing.F) {
	for _, text := range secretTables {
		f.Add(text)
	}
	f.Add("pass:&000A:0") // an empty value, and then the next pair
	var d detect.Detector
	f.Fuzz(func(t *testing.T, text string) {
		d.Run(hint.Key{}, text)
		for _, pair := range d.Pairs {
			assert.True(t, pair.Start <= pair.End && pair.End <= len(text))
		}
	})
}
