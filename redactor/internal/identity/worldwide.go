package identity

import (
	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
)

var (
	// generalCue names a person's number without saying whose scheme it is. Forms
	// the world over call theirs "SSN".
	generalCue = hint.NewCue("ssn", "ssns", "social security", "national id", "national identity", "national identification",
		"national number", "identity number", "identity card", "id card", "personal id", "personal identity", "personal number",
		"citizen id", "resident id", "government id", "tax id", "tax number", "tax identification", "taxpayer id", "taxpayer number",
		"taxpayer identification", "cédula", "cedula", "documento de identidad", "emirates id", "cnic", "cuil", "rut", "证件号", "身分證",
	).InKeys("nationalid", "taxid", "idcard", "id number", "idnumber", "tin", "govt id", "gov id", "socialsecuritynumber")

	passportCue = hint.NewCue("passport", "passports", "reisepass", "passnummer", "reisepassnummer", "passeport", "pasaporte",
		"passaporte", "passaporto", "paspoort", "paspoortnummer", "paszport", "паспорт", "护照", "護照", "パスポート", "旅券", "여권",
	).InKeys("passportnumber", "passportno")

	drivingCue = hint.NewCue("driver license", "driver licence", "drivers license", "drivers licence", "driver's license",
		"driver's licence", "driving license", "driving licence", "driver's lic", "license number", "licence number", "dl",
		"dln", "dvla", "führerschein", "führerscheinnummer", "permis de conduire", "licencia de conducir", "rijbewijs",
		"驾驶证", "驾照", "運転免許", "운전면허",
	).InKeys("driverslicense", "driverlicense", "drivinglicence", "drivinglicense")
)

// worldwide comes last, so that its catch-alls take only what no country's scheme does.
var worldwide = []scheme{
	{
		name: "IMEI", description: "A mobile phone's equipment identity: Luhn check, with a cue",
		cue: hint.NewCue("imei", "imeis", "imei1", "imei2"), masks: "d*15-15", valid: checksum.Luhn, layouts: "dd-dddddd-dddddd-d",
	},
	{name: "PASSPORT", description: "A passport number of any other form, with a cue", cue: passportCue, masks: "x*6-10"},
	{name: "US_DRIVER_LICENSE", description: "A driving licence number of a US state, or of any other form, with a cue", cue: drivingCue, masks: "x*5-18"},
	{name: "NATIONAL_ID", description: "Any other number that is called a national, tax or social security id", cue: generalCue, masks: "x*7-18"},
}
