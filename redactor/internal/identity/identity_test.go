package identity_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/detect"
	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func TestSSN(t *testing.T) {
	detecttest.Check(t, "US_SSN",
		"SSN «536-40-7102»; nothing else changed.", "«536-40-7102» «536-40-7103»", "it is «536 40 7102».", "id «536-40-7102»",
		"my social security number is «536407102», thanks", "«536407102» is my SSN", "SSNs: «536407102», «536407103» and «536407104»",
		"SSN: «000-12-3456»", "SS# «536407102»", "my social is «536407102»", "ssn-«536-40-7102»", "社保号«536-40-7102»谢谢",
		"ssn⇒«536407102»", "customerSSN⇒«536407102».0", "tax_id⇒«536407102»", "window=482915736 ssn=«536407102» frame_id=482915737",
	)
}

func TestNotSSN(t *testing.T) {
	detecttest.Check(t, "US_SSN",
		"536407102", "windowId⇒482915736", // bare digits
		"000-12-3456 666-12-3456 536-00-7102 536-40-0000", // never assigned
		"part number 536-40-7102, KB-536-40-7102",         // labelled as something else
		"1-536-40-7102-9 and 12 536 40 7102 88",           // part of something longer
		"no SSN on file for order 536407102",              // the nearer label wins
		"ssn_verified_at⇒536407102",                       // the key is about the number
		"SSN: 999-99-9999 or 000-00-0000",                 // placeholders
	)
}

// Each value is valid by its published rule. Those marked checked have a check digit.
var samples = []struct {
	entity, cue, value string
	checked, needsCue  bool
}{
	{"US_ITIN", "ITIN", "912-70-3456", false, false},
	{"US_PASSPORT", "passport number", "A12345678", false, true},
	{"US_DRIVER_LICENSE", "driver's license", "F162-823-54-011-6", false, true},
	{"US_BANK_NUMBER", "bank account", "000123456789", false, true},
	{"ABA_ROUTING_NUMBER", "routing number", "021000021", true, true},
	{"US_NPI", "NPI", "1234567893", true, true},
	{"US_MBI", "Medicare", "1EG4-TE5-MK73", false, false},
	{"MEDICAL_LICENSE", "DEA", "AB1234563", true, true},
	{"CA_SIN", "SIN", "130 692 544", true, true},
	{"BR_CPF", "CPF", "390.533.447-05", true, false},
	{"BR_CNPJ", "CNPJ", "16.727.230/0001-97", true, false},
	{"MX_CURP", "CURP", "BOXW310820HNERXN09", true, false},
	{"MX_RFC", "RFC", "GODE561231GR8", false, true},
	{"UK_NHS", "NHS number", "943 476 5919", true, true},
	{"UK_NINO", "National Insurance number", "AB 12 34 56 C", false, false},
	{"UK_PASSPORT", "passport", "AB1234567", false, true},
	{"UK_DRIVING_LICENCE", "driving licence", "MORGA657054SM9IJ", false, false},
	{"ES_NIF", "DNI", "54362315-K", true, true},
	{"ES_NIE", "NIE", "X2482300W", true, false},
	{"ES_NIE", "NIE", "X-2482300-W", true, false},
	{"IT_FISCAL_CODE", "codice fiscale", "RCCMNL83S18D969H", true, false},
	{"IT_VAT_CODE", "partita IVA", "00743110157", true, true},
	{"IT_IDENTITY_CARD", "carta d'identità", "CA12345AB", false, true},
	{"FR_NIR", "numéro de sécurité sociale", "2 95 10 99 126 111 93", true, false},
	{"FR_NIR", "NIR", "253072B07300470", true, true},
	{"DE_TAX_ID", "Steuer-ID", "36 574 261 809", true, true},
	{"DE_ID_CARD", "Personalausweis", "T22000129", false, true},
	{"DE_SOCIAL_SECURITY", "Rentenversicherungsnummer", "15 070649 C 103", true, false},
	{"NL_BSN", "BSN", "1112.22.333", true, true},
	{"BE_NATIONAL_NUMBER", "rijksregisternummer", "85.07.30-033.28", true, false},
	{"CH_AHV", "AHV", "756.9217.0769.85", true, false},
	{"PL_PESEL", "PESEL", "44051401359", true, true},
	{"SE_PERSONNUMMER", "personnummer", "880320-0016", true, true},
	{"NO_FODSELSNUMMER", "fødselsnummer", "151086 95088", true, true},
	{"DK_CPR", "CPR-nr.", "211062-5629", false, true},
	{"FI_PERSONAL_IDENTITY_CODE", "henkilötunnus", "131052-308T", true, false},
	{"TR_NATIONAL_ID", "kimlik no", "17291716060", true, true},
	{"AU_TFN", "TFN", "123 456 782", true, true},
	{"AU_MEDICARE", "Medicare card", "2123 45670 1", true, true},
	{"AU_ABN", "ABN", "83 914 571 673", true, true},
	{"AU_ACN", "ACN", "004 085 616", true, true},
	{"IN_AADHAAR", "आधार", "2341 2341 2346", true, true},
	{"IN_PAN", "PAN", "ACUPA7085R", false, false},
	{"IN_PASSPORT", "passport", "J8369854", false, true},
	{"IN_VOTER", "voter id", "ABC1234567", false, true},
	{"CN_RESIDENT_ID", "身份证号", "11010519491231002X", true, false},
	{"CN_RESIDENT_ID", "身份证号", "11010519491231002x", true, false},
	{"KR_RRN", "주민등록번호", "971013-9019902", false, false},
	{"KR_FRN", "외국인등록번호", "971013-5019902", false, true},
	{"JP_MY_NUMBER", "マイナンバー", "6214 9832 0257", true, true},
	{"SG_NRIC_FIN", "NRIC", "S1234567D", true, false},
	{"TH_TNIN", "Thai ID", "3-1006-00445-63-5", true, false},
	{"IMEI", "IMEI", "490154203237518", true, true},
	{"PASSPORT", "Reisepass", "C01X00T47", false, true},
	{"NATIONAL_ID", "national ID", "8001015009087", false, true},
	{"CRYPTO", "wallet", "1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2", true, false},
	{"CRYPTO", "wallet", "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4", true, false},
	{"CRYPTO", "wallet", "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", false, false},
}

func TestSchemes(t *testing.T) {
	for _, s := range samples {
		t.Run(s.entity, func(t *testing.T) {
			marked := "«" + s.value + "»"
			detecttest.Check(t, s.entity, "My "+s.cue+" is "+marked+" as I said.", s.cue+": "+marked, s.cue+"⇒"+marked)
			if s.needsCue {
				marked = s.value
			}
			detecttest.Check(t, s.entity, "We saw "+marked+" today.")
			if s.checked {
				corrupted := []byte(s.value)
				digit := strings.IndexAny(s.value[4:], "012345678") + 4
				corrupted[digit]++
				detecttest.Check(t, s.entity, s.cue+": "+string(corrupted))
			}
		})
	}
}

func TestCuesWithoutNumbers(t *testing.T) {
	for _, entity := range []string{"US_PASSPORT", "PASSPORT", "US_DRIVER_LICENSE", "US_BANK_NUMBER", "NATIONAL_ID"} {
		detecttest.Check(t, entity,
			"SEE THE INSTALLATION GUIDE, SECTIONS B2 AND H4",   // no cue
			"passport 2031-04-18, driver's license 04/18/2031", // dates
			"the passport office handled 1250000 applications", // a loose cue, and no check
			"a bank account of $1250000",                       // an amount
			"bank_account_balance⇒1250000",                     // the key is about the account
			"GET /dl/a1234567", "dl_bytes⇒1234567",             // a download
			"ETH_P_DNA_DL = 0x6001", // a constant
			"account 123456789012",  // a cloud account
		)
	}
}

func TestRandomIdentifiersAreSeldomFound(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 35))
	pick := func(alphabet string, n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(text)
	}
	const digits, hex, capitals = "0123456789", "0123456789abcdef", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	moment := func() time.Time { return time.Unix(1_500_000_000+random.Int64N(400_000_000), random.Int64N(1e9)).UTC() }
	makers := []func() string{
		func() string { return pick(digits, 6+random.IntN(8)) },
		func() string { return "id=" + pick(digits, 14+random.IntN(6)) },
		func() string { return pick(hex, 8<<random.IntN(4)) },
		func() string { return pick(hex, 40) },
		func() string { return pick(capitals, 8+random.IntN(19)) },
		func() string { return pick(capitals+"abcdefghijklmnopqrstuvwxyz", 8+random.IntN(28)) },
		func() string {
			return strings.Join([]string{pick(hex, 8), pick(hex, 4), pick(hex, 4), pick(hex, 4), pick(hex, 12)}, "-")
		},
		func() string { return fmt.Sprint(moment().UnixNano())[:10+3*random.IntN(4)] },
		func() string { return moment().Format(time.RFC3339Nano) },
		func() string {
			layouts := []string{time.DateTime, "20060102150405", "20060102-150405", "060102 150405", "01/02/2006 15:04", "02.01.06 15.04.05"}
			return moment().Format(layouts[random.IntN(len(layouts))])
		},
	}
	detector := new(detect.Detector)
	var found []string
	for i := range 100_000 {
		text := "saw " + makers[i%len(makers)]() + " today"
		detector.Run(detector.Keys.Of("").Key, text)
		for _, match := range detector.Matches {
			if match.Rule.Entity.Name != "PERSON" {
				found = append(found, match.Rule.Name+": "+text)
			}
		}
	}
	assert.Less(t, len(found), 10, found)
}

func TestBareAccounts(t *testing.T) {
	detecttest.Check(t, "US_BANK_NUMBER",
		"Routing: 021000021 Account: «483920174625»", "Account «50100123456789», IFSC HDFC0001234", "Account #: «483920174625»", "CLABE «032180000118359719»",

		"AWS account 123456789012", "Bank holiday: account 4829173", "account: 482917 tenant=acme", "the bank closed my account in 20240101", // no details of a transfer
	)
	detecttest.Check(t, "US_SSN", "ss# «536407102»", "my SSN is «5 3 6 4 0 7 1 0 2»", "'«536407102»' is not a valid SSN")
}
