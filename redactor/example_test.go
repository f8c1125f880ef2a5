package redactor_test

import (
	"fmt"
	"log"

	"github.com/scrim/scrim/redactor"
)

func ExampleRedactor_Redact() {
	r, err := redactor.New(redactor.Options{})
	if err != nil {
		log.Fatal(err)
	}
	clean := r.Redact("", `{"note":"Write to\nava.moss@example.com","card":4111111111111111,"items":2}`)
	fmt.Println(clean)
	for _, f := range clean.Findings() {
		fmt.Println(f.Entity, f.Start, f.End)
	}
	// Output:
	// {"note":"Write to\n<EMAIL_ADDRESS>","card":"<CREDIT_CARD>","items":2}
	// EMAIL_ADDRESS 19 39
	// CREDIT_CARD 48 64
}

func ExampleRecord() {
	r, err := redactor.New(redactor.Options{Operators: map[string]redactor.Operator{"DEFAULT": {Type: "number"}}})
	if err != nil {
		log.Fatal(err)
	}
	rec := r.NewRecord()
	defer rec.Release()
	phone := rec.Add(redactor.Field{Key: "customer.phone"}, "4155550132")
	message := rec.Add(redactor.Field{Key: "exception.message"}, "no route for 4155550132")
	rec.Screen()
	fmt.Println(rec.Result(phone))
	fmt.Println(rec.Result(message))
	// Output:
	// <PHONE_NUMBER_1>
	// no route for <PHONE_NUMBER_1>
}

func ExampleOptions() {
	r, err := redactor.New(redactor.Options{
		Custom:      []redactor.Custom{{Entity: "ACCOUNT_ID", Pattern: `ACC-\d{8}`}},
		AllowValues: []string{"support@example.com"},
		Operators:   map[string]redactor.Operator{"CREDIT_CARD": {Type: "mask", KeepLast: 4}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Redact("", "ACC-20480017 paid with 4111111111111111; ask support@example.com"))
	// Output: <ACCOUNT_ID> paid with ************1111; ask support@example.com
}
