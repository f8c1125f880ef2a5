package identity

import (
	"bytes"

	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

var (
	spanishCue = hint.NewCue("dni", "d.n.i", "nif", "nie", "n.i.e", "documento nacional", "identificación fiscal", "identidad de extranjero")
	nordicCue  = hint.NewCue("personnummer", "personnr", "samordningsnummer", "fødselsnummer", "fodselsnummer", "fnr", "cpr", "cprnr")
)

var europe = []scheme{
	{
		name: "UK_NHS", description: "A UK NHS number: check digit, with a cue", personal: true,
		cue: hint.NewCue("nhs", "national health service", "chi number").InKeys("nhsnumber"), masks: "dddddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)%11 == 0 },
	},
	{
		name: "UK_NINO", description: "A UK National Insurance number", personal: true,
		cue: hint.NewCue("nino", "national insurance", "ni number", "ni no"), masks: "aadddddda",
		valid:   func(v []byte) bool { return scan.OneOf(v[8], "ABCD") },
		layouts: "aadddddda,aa dd dd dd a,aa dddddd a", certain: isIssuedNINO,
	},
	{name: "UK_PASSPORT", description: "A passport number of two letters and seven digits, with a cue", cue: passportCue, masks: "aaddddddd"},
	{
		name: "UK_DRIVING_LICENCE", description: "A UK driving licence number: surname and date of birth",
		cue: drivingCue, masks: "axxxxddddddaxxaa axxxxddddddaxxaadd", layouts: "axxxxddddddaxdaa",
		valid: func(v []byte) bool {
			return isDay(number(v[6:8])%50, number(v[8:10])) && countDigits(bytes.TrimRight(v[:5], "9")) == 0
		},
	},
	{
		name: "ES_NIF", description: "A Spanish identity number (DNI, NIF): check letter, with a cue", personal: true,
		cue: spanishCue, masks: "dddddddda ddddddda", valid: func(v []byte) bool { return hasSpanishLetter(0, v) },
	},
	{
		name: "ES_NIE", description: "A Spanish foreigner's identity number: check letter", personal: true,
		cue: spanishCue, masks: "Xddddddda Yddddddda Zddddddda", layouts: "addddddda,a-ddddddd-a",
		valid: func(v []byte) bool { return hasSpanishLetter(int(v[0]-'X')*1e7, v[1:]) },
	},
	{
		name: "IT_FISCAL_CODE", description: "An Italian fiscal code: name, date of birth and check letter", personal: true,
		cue: hint.NewCue("codice fiscale", "fiscal code", "cod fisc").InKeys("codicefiscale", "cf"), masks: "aaaaaaxxaxxaxxxa",
		valid: isFiscalCode, layouts: "aaaaaaddaddaxxxa",
	},
	{
		name: "IT_VAT_CODE", description: "An Italian VAT number: Luhn check, with a cue",
		cue: hint.NewCue("partita iva", "p.iva", "piva").InKeys("partitaiva"), masks: "ddddddddddd", valid: checksum.Luhn,
	},
	{
		name: "IT_IDENTITY_CARD", description: "An Italian identity card number, with a cue",
		cue: hint.NewCue("carta d'identità", "carta d'identita", "carta di identità", "carta identita"), masks: "aaddddddd aadddddaa",
	},
	{
		name: "FR_NIR", description: "A French social security number: two check digits", personal: true,
		cue:   hint.NewCue("nir", "insee", "sécurité sociale", "securite sociale", "sécu", "secu", "carte vitale"),
		masks: "ddddddxdddddddd", valid: isNIR, layouts: "d dd dd dx ddd ddd dd",
	},
	{
		name: "DE_TAX_ID", description: "A German tax identification number: check digit, with a cue", personal: true,
		cue:   hint.NewCue("steuer id", "steuerid", "steueridentifikationsnummer", "identifikationsnummer", "idnr", "steuernummer"),
		masks: "ddddddddddd", valid: func(v []byte) bool { return v[0] != '0' && checksum.Mod11x10(v) },
	},
	{
		name: "DE_ID_CARD", description: "A German identity card number, with a cue",
		cue: hint.NewCue("personalausweis", "personalausweisnummer", "ausweisnummer", "ausweis"), masks: "axxxxxxxx axxxxxxxxd",
	},
	{
		name: "DE_SOCIAL_SECURITY", description: "A German pension insurance number: date of birth and check digit", personal: true,
		cue:   hint.NewCue("rentenversicherungsnummer", "sozialversicherungsnummer", "versicherungsnummer", "rvnr", "svnr", "sv nummer"),
		masks: "ddddddddaddd", valid: isPensionNumber, layouts: "dd dddddd a ddd",
	},
	{
		name: "NL_BSN", description: "A Dutch citizen service number: eleven test, with a cue", personal: true,
		cue: hint.NewCue("bsn", "burgerservicenummer", "sofinummer", "citizen service number"), masks: "ddddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 9, 8, 7, 6, 5, 4, 3, 2, -1)%11 == 0 },
	},
	{
		name: "BE_NATIONAL_NUMBER", description: "A Belgian national register number: two check digits", personal: true,
		cue: hint.NewCue("rijksregisternummer", "registre national", "numéro national", "niss", "insz"), masks: "ddddddddddd",
		valid: func(v []byte) bool { return checksum.Key97(0, v) || checksum.Key97(2, v) }, layouts: "dd.dd.dd-ddd.dd",
	},
	{
		name: "CH_AHV", description: "A Swiss social insurance number: prefix 756 and check digit", personal: true,
		cue: hint.NewCue("ahv", "avs"), masks: "756dddddddddd", layouts: "756.dddd.dddd.dd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1)%10 == 0 },
	},
	{
		name: "PL_PESEL", description: "A Polish PESEL: date of birth and check digit, with a cue", personal: true,
		cue: hint.NewCue("pesel"), masks: "ddddddddddd",
		valid: func(v []byte) bool {
			return isDay(number(v[2:4])%20, number(v[4:6])) && checksum.Weighted(v, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1)%10 == 0
		},
	},
	{
		name: "SE_PERSONNUMMER", description: "A Swedish personal identity number: date of birth and Luhn check, with a cue", personal: true,
		cue: nordicCue, masks: "dddddddddd 19dddddddddd 20dddddddddd",
		valid: func(v []byte) bool {
			v = v[len(v)-10:]
			return isDay(number(v[2:4]), number(v[4:6])%60) && checksum.Luhn(v) // a coordination number adds 60 to the day
		},
	},
	{
		name: "NO_FODSELSNUMMER", description: "A Norwegian birth number: two check digits, with a cue", personal: true,
		cue: nordicCue, masks: "ddddddddddd",
		valid: func(v []byte) bool {
			return checksum.Weighted(v, 3, 7, 6, 1, 8, 9, 4, 5, 2, 1)%11 == 0 && checksum.Weighted(v, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1)%11 == 0
		},
	},
	{
		name: "DK_CPR", description: "A Danish CPR number: date of birth, with a cue", // it has had no check digit since 2007
		cue: nordicCue, masks: "dddddddddd", valid: func(v []byte) bool { return isDay(number(v[2:4]), number(v[:2])) },
	},
	{
		name: "FI_PERSONAL_IDENTITY_CODE", description: "A Finnish personal identity code: date of birth and check character", personal: true,
		cue: hint.NewCue("henkilötunnus", "henkilotunnus", "henkilötunnukseni", "hetu", "personbeteckning"), masks: "dddddddddx ddddddadddx",
		valid: isFinnishCode, layouts: "dddddd-ddda,ddddddAdddx",
	},
	{
		name: "TR_NATIONAL_ID", description: "A Turkish identity number: two check digits, with a cue", personal: true,
		cue: hint.NewCue("kimlik", "tckn"), masks: "ddddddddddd",
		valid: func(v []byte) bool {
			return v[0] != '0' && checksum.Weighted(v, 7, 9, 7, 9, 7, 9, 7, 9, 7, -1)%10 == 0 &&
				checksum.Weighted(v, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1)%10 == 0
		},
	},
}

func isIssuedNINO(v []byte) bool {
	switch string(v[:2]) {
	case "BG", "GB", "KN", "NK", "NT", "TN", "ZZ":
		return false
	}
	return !scan.OneOf(v[0], "DFIQUV") && !scan.OneOf(v[1], "DFIOQUV")
}

func hasSpanishLetter(base int, v []byte) bool {
	last := len(v) - 1
	return v[last] == "TRWAGMYFPDXBNJZSQVHLCKE"[(base+number(v[:last]))%23]
}

func isFiscalCode(v []byte) bool {
	const oddPlaces = "BAFHJNPRTVCESULDGIMOQKWZYX" // what A to Z, or 0 to 9, count for in an odd place
	sum := 0
	for i, c := range v[:15] {
		if c <= '9' {
			c += 'A' - '0'
		}
		if i%2 == 0 {
			c = oddPlaces[c-'A']
		}
		sum += int(c - 'A')
	}
	return scan.OneOf(v[8], "ABCDEHLMPRST") && int(v[15]-'A') == sum%26
}

func isNIR(v []byte) bool {
	digits := [15]byte(v)
	switch string(v[5:7]) { // Corsica
	case "2A":
		copy(digits[5:], "19")
	case "2B":
		copy(digits[5:], "18")
	}
	return digits[6] <= '9' && scan.OneOf(v[0], "123478") && checksum.Key97(0, digits[:])
}

func isPensionNumber(v []byte) bool {
	letter := v[8] - 'A' + 1
	digits := [12]byte{8: '0' + letter/10, 9: '0' + letter%10, 10: v[9], 11: v[10]}
	copy(digits[:8], v)
	sum := 0
	for i, weight := range [...]int{2, 1, 2, 5, 7, 1, 2, 1, 2, 1, 2, 1} {
		product := weight * checksum.Value(digits[i])
		sum += product/10 + product%10
	}
	return isDay(number(v[4:6]), number(v[2:4])%50) && sum%10 == number(v[11:])
}

func isFinnishCode(v []byte) bool {
	serial := v[len(v)-4:]
	return isDay(number(v[2:4]), number(v[:2])) && serial[3] == "0123456789ABCDEFHJKLMNPRSTUVWXY"[(number(v[:6])*1000+number(serial[:3]))%31]
}
