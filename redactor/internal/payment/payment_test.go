package payment_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func TestCards(t *testing.T) {
	detecttest.Check(t, "CREDIT_CARD",
		"Please put the renewal on «2344 3021 5897 4502» from now on.",
		"card «4539-6499-7969-6826» - declined twice",
		"on file: «4716 9995 9019 1086» «5310 6958 8403 1841» (both expired)",
		"«4929362668414299»", "«4929362668414299».0", "«4539.6499.7969.6826»",
		"«3782 822463 10005», «378282246310005», «3056 930902 5904», «6011111111111117», «3530111333300000»",
		"«4539 6499 7969 6826» 12/28 123", "card «4539 6499 7969 6826» 123", "in 2024 «4539 6499 7969 6826»",
		"12/28 «4929362668414299» 123",
		"我的卡号是«5425679957437293»请帮我查一下",
		"POST /pay/«4929362668414299»/confirm",
		"card_id⇒«4929362668414299»", "card«4929362668414299»",
		"card number «630427373398» is lost", "cc «4047737215142»", "my card «180051662803027»",
		"use «4320 9226 6397 5877 380»",
		"map[number:«4.929362668414299e+15»] «3.78282246310005E14»",
		"pay with «4929 3626\n6841 4299» today", "it is «3782 822463\r\n> 10005»", "%B«4929362668414299»^LEE/ANN^2912",
		"pay «4929 3626 6841 \n  4299» today", "Card:\n«4929 3626\n6841 4299»", "«4929\n3626 6841 4299» is mine", "# use «4929 3626\n# 6841 4299»",
		"card «49 29 36 26 68 41 42 99»",
	)
}

func TestNotCards(t *testing.T) {
	detecttest.Check(t, "CREDIT_CARD",
		"card 1234 5678 9012 3456",                                // made up, though its last twelve digits pass
		"card 4929362668414298",                                   // fails the Luhn check
		"card added 1791364771865779408",                          // a timestamp
		"run 7c1e9b52-0fa3-4d6e-4532-253062057934",                // a UUID's tail
		"listens on 3000 5000 8080 9090",                          // no issuer has 16 digits there
		"00000010: 23222120 27262524",                             // a hex dump
		"total_bytes=4.929362668414299e+15 4.929362668414299e-15", // floats
		"totals\n4929 3626\n6841 4299",                            // a table
		"904115091332995",                                         // no issuer
		"4047737215142",                                           // as likely a barcode
		"order_id⇒4929362668414299",                               // the key says otherwise
		"tracking number 4929362668414299",                        // so does the label
		"job-4929362668414299",                                    // part of an id
		"0.4929362668414299 and 4929362668414299.25",              // decimals
		"1021 1187 4539 6499 7969 6826 1290 1310 1422 1500",       // a table
	)
}

func TestIBANs(t *testing.T) {
	detecttest.Check(t, "IBAN_CODE",
		"Refund to «ES29 2100 0418 6272 5012 5881» ASAP please.",
		"IBAN: «GB10-NWBK-6016-1362-0723-36», sent yesterday",
		"«DE89370400440532013000» «de89 3704 0044 0532 0130 00» «DE 89 37040044 0532013000»",
		"«FR14 2004 1010 0505 0001 3M02 606» «NO9386011117947»",
		"pay to «DE89 3704 0044 \r\n> 0532 0130 00» today", "«GB10 NWBK\n    6016 1362 0723 36»",
		"IBAN«NL91ABNA0417164300»", "账号«NL91 ABNA 0417 1643 00»谢谢",
	)
}

func TestNotIBANs(t *testing.T) {
	detecttest.Check(t, "IBAN_CODE",
		"DE89370400440532013001",  // fails the check
		"DE893704004405320130001", // too long for the country
		"DE89 3704 0044",          // too short
		"ZZ89370400440532013000",  // no such country
	)
}
