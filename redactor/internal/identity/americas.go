package identity

import (
	"bytes"

	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

var americas = []scheme{
	{
		name: "US_ITIN", description: "A US individual taxpayer identification number", personal: true,
		cue: hint.NewCue("itin", "individual taxpayer"), masks: "9dddddddd", valid: isITIN, layouts: "9dd-dd-dddd",
	},
	{
		name: "US_SSN", description: "A US Social Security number; bare digits need a cue", personal: true,
		cue: hint.NewCue("ssn", "ssns", "social security", "social sec", "soc sec", "ss", "social is", "social number",
			"seguro social").InKeys("socialsecuritynumber"),
		masks: "ddddddddd", valid: func(v []byte) bool { return !isITIN(v) && bytes.Count(v, v[:1]) < len(v) },
		layouts: "ddd-dd-dddd,ddd dd dddd,ddd.dd.dddd", certain: isIssuedSSN,
	},
	{name: "US_PASSPORT", description: "A US passport number, with a cue", cue: passportCue, masks: "ddddddddd adddddddd"},
	{
		name: "US_BANK_NUMBER", description: "A bank account number, with a cue", masks: "d*6-18", cue: bankCue,
	},
	{
		name: "ABA_ROUTING_NUMBER", description: "A US bank routing number: check digit, with a cue",
		cue: hint.NewCue("routing", "aba", "rtn").InKeys("routingnumber"), masks: "0dddddddd 1dddddddd 2dddddddd 3dddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 3, 7, 1, 3, 7, 1, 3, 7, 1)%10 == 0 },
	},
	{
		name: "US_NPI", description: "A US National Provider Identifier: Luhn check, with a cue",
		cue: hint.NewCue("npi", "national provider"), masks: "1ddddddddd 2ddddddddd", valid: isNPI,
	},
	{
		name: "US_MBI", description: "A US Medicare Beneficiary Identifier", cue: medicareCue, masks: "daxdaxdaadd",
		valid: func(v []byte) bool { return v[0] != '0' && !bytes.ContainsAny(v, "SLOIBZ") }, layouts: "daxd-axd-aadd",
	},
	{
		name: "MEDICAL_LICENSE", description: "A US DEA registration number: check digit, with a cue",
		cue: hint.NewCue("dea", "medical license", "medical licence"), masks: "axddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v[2:], 1, 2, 1, 2, 1, 2)%10 == number(v[8:]) },
	},
	{
		name: "CA_SIN", description: "A Canadian Social Insurance Number: Luhn check, with a cue", personal: true,
		cue: hint.NewCue("sin", "social insurance", "nas", "assurance sociale"), masks: "ddddddddd", valid: checksum.Luhn,
	},
	{
		name: "BR_CPF", description: "A Brazilian taxpayer number (CPF): two check digits", personal: true,
		cue: hint.NewCue("cpf", "cadastro de pessoas"), masks: "ddddddddddd", valid: isCPF, layouts: "ddd.ddd.ddd-dd",
	},
	{
		name: "BR_CNPJ", description: "A Brazilian company number (CNPJ): two check digits",
		cue: hint.NewCue("cnpj"), masks: "dddddddddddddd", layouts: "dd.ddd.ddd/dddd-dd",
		valid: func(v []byte) bool {
			return checksum.Mod11(v, 5, 4, 3, 2, 9, 8, 7, 6, 5, 4, 3, 2) && checksum.Mod11(v, 6, 5, 4, 3, 2, 9, 8, 7, 6, 5, 4, 3, 2)
		},
	},
	{
		name: "MX_CURP", description: "A Mexican population registry code (CURP): date of birth and check digit", personal: true,
		cue: hint.NewCue("curp"), masks: "aaaaddddddaaaaaaxd", valid: isCURP, layouts: "aaaaddddddaaaaaaxd",
	},
	{
		name: "MX_RFC", description: "A Mexican taxpayer code (RFC) of a person, with a cue", personal: true,
		cue: hint.NewCue("rfc", "registro federal"), masks: "aaaaddddddxxx", valid: func(v []byte) bool { return isMonthDay(v[6:]) },
	},
}

var (
	medicareCue = hint.NewCue("medicare", "mbi")
	bankCue     = hint.NewCue("bank account", "account number", "account no", "account num", "acct", "checking account", "savings account", "sort code",
		"kontonummer", "numéro de compte", "número de cuenta", "conta corrente", "clabe", "rekeningnummer", "银行账号", "银行账户", "口座番号", "계좌",
	).InKeys("a/c", "accountnumber", "bankaccount", "accountno")
	// partyKey counts as bankCue, unless the key goes on to name an id.
	partyKey = hint.NewCue().InKeys("from account", "to account")
	// accountCue counts as bankCue near a transferCue.
	accountCue  = hint.NewTextCue("account", "konto", "conta", "cuenta", "compte")
	transferCue = hint.NewTextCue("routing", "aba", "bsb", "ifsc", "swift", "bic", "blz", "agência")
)

// isIssuedSSN leaves out the areas, groups and serials that are never assigned.
func isIssuedSSN(v []byte) bool {
	area := number(v[:3])
	return area != 0 && area != 666 && area < 900 && number(v[3:5]) != 0 && number(v[5:]) != 0
}

func isITIN(v []byte) bool {
	group := number(v[3:5])
	return v[0] == '9' && (50 <= group && group <= 65 || group >= 70 && group != 89 && group != 93)
}

// isNPI checks the number as a card number with the issuer 80840.
func isNPI(v []byte) bool {
	card := [15]byte{'8', '0', '8', '4', '0'}
	copy(card[5:], v)
	return checksum.Luhn(card[:])
}

func isCPF(v []byte) bool {
	return bytes.Count(v, v[:1]) < len(v) && checksum.Mod11(v, 10, 9, 8, 7, 6, 5, 4, 3, 2) && checksum.Mod11(v, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)
}

func isCURP(v []byte) bool {
	sum := 0
	for i, c := range v {
		value := checksum.Value(c)
		if c > 'N' {
			value++ // Ñ comes between
		}
		sum += value * (len(v) - i)
	}
	return sum%10 == 0 && isMonthDay(v[6:]) && scan.OneOf(v[10], "HMX")
}
