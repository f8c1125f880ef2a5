package payment

import (
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	maxIBAN = 34
	// fewestInIBAN digits turn away prose such as "is 42 the answer", which passes the check one time in 97.
	fewestInIBAN = 8
)

var (
	iban     = site.NewEntity("IBAN_CODE", "An international bank account number: country, length and mod 97 check", site.Code)
	ibanRule = site.NewRule(iban, "iban", 0.95, maxIBAN/2)
)

// The countries and lengths of the IBAN registry. The first list has only digits after the country.
const (
	numericIBANs = `AE23 AT20 BA20 BE16 BI27 CR22 CZ24 DE22 DJ27 DK18 EE20 EG29 ES24 FI18 FO18 GL18 HR21 HU28 IL23 IS26 LT20
		LY25 ME22 MN20 MR27 NO15 PL28 PT25 RS22 SD18 SE24 SI19 SK24 SO23 ST25 TL23 TN24 VA22 XK20`
	otherIBANs = `AD24 AL28 AZ28 BG22 BH22 BR29 BY28 CH21 CY28 DO28 FK18 FR27 GB22 GE22 GI23 GR27 GT28 HN28 IE22 IQ23 IT27
		JO30 KW30 KZ20 LB28 LC32 LI21 LU20 LV21 MC27 MD24 MK19 MT31 MU30 NI28 NL18 OM23 PK24 PS29 QA29 RO24 RU33
		SA24 SC31 SM27 SV28 TR26 UA29 VG24 YE30`
)

type ibanCountry struct {
	length  uint8
	numeric bool
}

var ibanCountries = func() (table [26][26]ibanCountry) {
	for _, list := range []string{numericIBANs, otherIBANs} {
		for entry := range strings.FieldsSeq(list) {
			length, _ := strconv.Atoi(entry[2:])
			table[entry[0]-'A'][entry[1]-'A'] = ibanCountry{uint8(length), list == numericIBANs}
		}
	}
	return table
}()

// findIBAN reads an IBAN that starts at start, in word. The country's length says where it ends.
func findIBAN(in *site.Input, word, start int) {
	a, b := in.Lower[start]-'a', in.Lower[start+1]-'a'
	if a >= 26 || b >= 26 {
		return
	}
	country := ibanCountries[a][b]
	if country.length == 0 || !numeral.HasDigits(in, start, fewestInIBAN) {
		return
	}
	var buffer [maxIBAN]byte
	value := buffer[:0]
	for pos := start; len(value) < int(country.length); word++ {
		if len(value) > 0 {
			if word == len(in.Words) || !joinsIBAN(in.Gap(word)) {
				return
			}
			pos = int(in.Words[word].Start)
		}
		group := in.Lower[pos:in.Words[word].End]
		if len(value)+len(group) > int(country.length) {
			return
		}
		for _, c := range group {
			if !scan.IsDigit(c) {
				if !scan.IsLetter(c) || len(value) >= 2 && (len(value) < 4 || country.numeric) {
					return
				}
				c -= 'a' - 'A'
			}
			value = append(value, c)
		}
	}
	// One with dots may be a hash and the start of an IP address.
	if end := int(in.Words[word-1].End); isMostlyDigits(value) && checksum.IBAN(value) && (in.Gap(word-1) != "." || in.Byte(end) != '.' || !scan.IsDigit(in.Byte(end+1))) {
		in.Add(ibanRule, start, end)
	}
}

var joiners = scan.SetOf(" -.")

func joinsIBAN(gap string) bool {
	return len(gap) <= 2 && gap != "" && joiners.Has(gap[0]) && joiners.Has(gap[len(gap)-1]) || numeral.BreaksLine(gap)
}

func isMostlyDigits(value []byte) bool {
	digits := 0
	for _, c := range value {
		if scan.IsDigit(c) {
			digits++
		}
	}
	return digits >= fewestInIBAN
}
