package identity

import (
	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

var koreanCue = hint.NewCue("rrn", "frn", "resident registration", "foreigner registration", "alien registration", "주민등록", "주민번호", "외국인등록")

var asiaPacific = []scheme{
	{
		name: "AU_TFN", description: "An Australian tax file number: check digit, with a cue", personal: true,
		cue: hint.NewCue("tfn", "tax file"), masks: "d*8-9",
		valid: func(v []byte) bool {
			if len(v) == 8 { // older numbers, for which two sets of weights are published
				return checksum.Weighted(v, 10, 7, 8, 4, 6, 3, 5, 1)%11 == 0 || checksum.Weighted(v, 1, 4, 3, 7, 5, 8, 6, 9)%11 == 0
			}
			return checksum.Weighted(v, 1, 4, 3, 7, 5, 8, 6, 9, 10)%11 == 0
		},
	},
	{
		name: "AU_MEDICARE", description: "An Australian Medicare number: check digit, with a cue", cue: medicareCue, masks: "d*10-11",
		valid: func(v []byte) bool {
			return scan.OneOf(v[0], "23456") && checksum.Weighted(v, 1, 3, 7, 9, 1, 3, 7, 9, -1)%10 == 0
		},
	},
	{
		name: "AU_ABN", description: "An Australian Business Number: two check digits, with a cue",
		cue: hint.NewCue("abn", "australian business number"), masks: "ddddddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19)%89 == 10 },
	},
	{
		name: "AU_ACN", description: "An Australian Company Number: check digit, with a cue",
		cue: hint.NewCue("acn", "australian company number"), masks: "ddddddddd",
		valid: func(v []byte) bool { return checksum.Weighted(v, 8, 7, 6, 5, 4, 3, 2, 1, 1)%10 == 0 },
	},
	{
		name: "IN_AADHAAR", description: "An Indian Aadhaar number: Verhoeff check, with a cue", personal: true,
		cue: hint.NewCue("aadhaar", "aadhar", "adhaar", "adhar", "uidai", "आधार"), masks: "dddddddddddd",
		valid: func(v []byte) bool { return v[0] >= '2' && checksum.Verhoeff(v) },
	},
	{
		name: "IN_PAN", description: "An Indian Permanent Account Number; one that is not a person's needs a cue", personal: true,
		cue: hint.NewCue("pan", "permanent account number", "पैन").InKeys("pancard"), masks: "aaaaadddda",
		valid: func(v []byte) bool { return scan.OneOf(v[3], "ABCFGHJKLPT") }, layouts: "aaaPadddda",
	},
	{name: "IN_PASSPORT", description: "An Indian passport number, with a cue", cue: passportCue, masks: "addddddd"},
	{
		name: "IN_VOTER", description: "An Indian voter's card number, with a cue",
		cue: hint.NewCue("voter", "epic number", "epic no", "मतदाता"), masks: "aaaddddddd",
	},
	{
		name: "CN_RESIDENT_ID", description: "A Chinese resident identity number: province, date of birth and check character", personal: true,
		cue: hint.NewCue("身份证", "身份證", "身份号", "resident identity").InKeys("sfz", "shenfenzheng"), masks: "dddddddddddddddddd dddddddddddddddddX",
		valid:   func(v []byte) bool { return isMonthDay(v[10:]) && checksum.Mod11x2(v) },
		layouts: "dddddd19dddddddddz,dddddd20dddddddddz,dddddd dddddddd dddz", certain: isIssuedResidentID,
	},
	{
		name: "KR_RRN", description: "A Korean resident registration number: date of birth, and a check digit or a cue",
		cue: koreanCue, masks: "ddddddddddddd", valid: func(v []byte) bool { return isMonthDay(v[2:]) && scan.OneOf(v[6], "123490") },
		layouts: "dddddd-ddddddd", certain: hasKoreanCheckDigit, personal: true,
	},
	{
		name: "KR_FRN", description: "A Korean foreigner registration number: date of birth, with a cue",
		cue: koreanCue, masks: "ddddddddddddd", valid: func(v []byte) bool { return isMonthDay(v[2:]) && scan.OneOf(v[6], "5678") },
	},
	{
		name: "JP_MY_NUMBER", description: "A Japanese individual number: check digit, with a cue", personal: true,
		cue: hint.NewCue("マイナンバー", "個人番号", "mynumber", "individual number").InKeys("my number"), masks: "dddddddddddd",
		valid: func(v []byte) bool { return checksum.Mod11(v, 6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2) },
	},
	{
		name: "SG_NRIC_FIN", description: "A Singapore identity or foreigner's number: check letter", personal: true,
		cue: hint.NewCue("nric", "fin"), masks: "addddddda", valid: isNRIC, layouts: "addddddda",
	},
	{
		name: "TH_TNIN", description: "A Thai national identification number: check digit", personal: true,
		cue: hint.NewCue("tnin", "thai id", "ประชาชน"), masks: "ddddddddddddd", layouts: "d-dddd-ddddd-dd-d",
		valid: func(v []byte) bool {
			return v[0] != '0' && (11-checksum.Weighted(v, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)%11)%10 == number(v[12:])
		},
	},
}

func isIssuedResidentID(v []byte) bool {
	// Each region of China, 1 to 8, has this many provinces. Chongqing is 50, and 71 and 81 to 83 are residence permits.
	const provinces = "0537645130"
	year := number(v[6:10])
	return v[0] != '0' && v[1] <= provinces[v[0]-'0'] && (v[1] > '0' || v[0] == '5') && 1920 <= year && year < 2040
}

// hasKoreanCheckDigit holds for the numbers given out until October 2020.
func hasKoreanCheckDigit(v []byte) bool {
	return (11-checksum.Weighted(v, 2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5)%11)%10 == number(v[12:])
}

func isNRIC(v []byte) bool {
	const citizens, foreigners, since2022 = "JZIHGFEDCBA", "XWUTRQPNMLK", "XWUTRQPNJLK"
	sum := checksum.Weighted(v[1:], 2, 7, 6, 5, 4, 3, 2)
	switch v[0] {
	case 'S':
		return v[8] == citizens[sum%11]
	case 'T':
		return v[8] == citizens[(sum+4)%11]
	case 'F':
		return v[8] == foreigners[sum%11]
	case 'G':
		return v[8] == foreigners[(sum+4)%11]
	}
	return v[0] == 'M' && v[8] == since2022[(sum+3)%11]
}
