package hint

import (
	"slices"

	"github.com/scrim/scrim/redactor/internal/scan"
)

// ofWords reads a key from its end: the last word says what the value is, and
// the one before it says whose.
func ofWords(key []string) Hint {
	key = slices.DeleteFunc(key, func(word string) bool { return scan.IsDigit(word[0]) })
	if len(key) == 0 {
		return Part
	}
	if len(key) > 1 && key[len(key)-1] == "c" { // Salesforce's custom fields: First_Name__c
		key = key[:len(key)-1]
	}
	if isPartOfAddress(key) {
		return Address | Personal
	}
	hints := ofEnding(key)
	if len(key) == 1 && states.has(wordOf(key[0])) {
		return hints | Part | State
	}
	if hints&OfValue&^(Counter|Thing|Place) != 0 {
		return hints
	}
	// address.line1 and password.value are flattened objects.
	for i, word := range slices.Backward(key) {
		if !parts.has(wordOf(word)) {
			if i == len(key)-1 {
				return hints
			}
			return Key{Hint: hints | Part}.Under(Key{Hint: ofEnding(key[:i+1])}).Hint &^ Part
		}
	}
	return hints | Part
}

func ofEnding(key []string) Hint {
	last, before := wordOf(key[len(key)-1]), word{}
	if len(key) > 1 {
		before = wordOf(key[len(key)-2])
	}
	if last.lists == (listSet{}) && !last.hasKnownTail() {
		if personalFields.has(before) {
			return Personal
		}
		return 0
	}
	if secret := ofSecret(last, before); secret != 0 {
		return secret
	}
	return ofName(last, before) | ofAddress(last, before) | ofThing(last, before) | ofNeighbour(last, before) | ofMessage(last)
}

var (
	parts = words(`value val values text string line lines first last given family middle full formatted display raw home work
		primary number num no city town zip zipcode postcode postal code apt apartment unit suite house building year month day
		old new before after previous current s n eq ne in`)  // the last are DynamoDB's types and MongoDB's operators
	states = words(`from to old new before after previous current
		gt gte lt lte equals contains like ilike regex set`)  // the last are the operators of queries

	people = words(`customer customers client clients user users person people persons contact contacts patient patients employee
		employees member members guest guests passenger passengers recipient recipients sender owner holder cardholder accountholder
		applicant candidate student buyer payer payee beneficiary subscriber caller traveler traveller attendee attendees
		participant participants spouse guardian father mother doctor physician tenant driver requester reporter assignee manager
		signer billing shipping profile lead enduser kunde cliente usuario utilisateur`)
	// These own things other than people as often as not: client_name, driver_name.
	ambiguousPeople = words(`client clients user users member members sender owner candidate subscriber caller tenant driver
		reporter manager profile shipping lead participant signer`)
	nameKinds = words(`first last full given family middle maiden legal preferred sur fore birth real nick christian`)
	nameWords = words(`firstname lastname fullname surname forename givenname familyname middlename maidenname fname lname
		customername cardholder vorname nachname familienname prenom prénom apellido apellidos sobrenome cognome voornaam achternaam
		fornavn efternavn förnamn efternamn 姓名 氏名 名字 성명 고객명 联系人 收件人 收货人`)
	personEndings = endings("姓名")
	bareNames     = words(`name names nom nombre nome naam navn namn 이름 名前`)
	roles         = words(`author authors from to cc by attn attention signature displayname nickname username`)
)

func ofName(last, before word) Hint {
	switch {
	case nameWords.has(last), personEndings.has(last):
		return Person | Personal
	case !bareNames.has(last):
		if people.has(last) || roles.has(last) {
			return Name
		}
		return 0
	case before.text == "":
		return Name | BareName
	case nameKinds.has(before), people.has(before) && !ambiguousPeople.has(before):
		return Person | Personal
	case software.has(before), labels.has(before), machines.has(before):
		return Label
	case things.has(before):
		return Thing
	case people.has(before), roles.has(before), before.text == "display", before.text == "account", before.text == "my", before.text == "your":
		return Name
	}
	return 0
}

var (
	addressWords = words(`address addresses addr street streetaddress addressline adresse anschrift strasse straße direccion dirección
		domicilio endereco endereço indirizzo adres adress`)
	otherAddresses = words(`ip ipv v email mail e mac hw hardware client peer local remote source src destination dst dest wallet
		contract token memory mem bind listen network net base web url sock socket virtual physical return start end public private
		proxy from to reply sender bitcoin btc eth`)
	machines = words(`host hosts hostname server servers gateway dns nameserver resolver endpoint broker brokers node pod upstream
		backend cluster db database redis lb balancer bind listen`)
	addressEndings = endings("地址 住址 주소 住所")
	ipWords        = words("ip ips")
	clientSides    = words(`client remote user peer source src forwarded origin`)
)

var (
	addressKinds = words("mailing billing shipping delivery home")
	localities   = words("city town zip zipcode postcode postal")
)

// isPartOfAddress is true of the keys that a flat record has beside a street: BillingCity, shipping_postal_code.
func isPartOfAddress(key []string) bool {
	n := len(key)
	if key[n-1] == "code" {
		n--
	}
	return n > 1 && localities.has(wordOf(key[n-1])) && addressKinds.has(wordOf(key[n-2]))
}

func ofAddress(last, before word) Hint {
	isAddress := addressWords.has(last) || addressEndings.has(last)
	switch {
	case machines.has(last) && !clientSides.has(before), machines.has(before) && (isAddress || ipWords.has(last)):
		return Infrastructure | Label
	case isAddress && !otherAddresses.has(before):
		return Address | Personal
	}
	return 0
}

var (
	counters = words(`id ids uuid guid count tokens size bytes length len time timestamp ts epoch unix ms millis micros ns nano nanos
		seconds duration elapsed latency port pid seq sequence offset index idx serial amount total price balance cost limit
		ref reference sku ean upc isbn gtin created updated modified expires exp iat at seed nonce hash checksum crc commit sha digest etag
		order invoice tracking ticket transaction txn build revision`)
	versions    = words("version ver versions release firmware build")
	numberWords = words(`number num no nr`)
	labels      = words(`model role type kind status state method class function func fn tool agent service app application namespace
		module package library provider vendor operation op event level severity logger component system framework engine format
		encoding lang language locale region zone env environment reason scheme protocol queue topic table index metric job task
		branch image bucket step stage workflow skill plugin algorithm`)
	// A merchant or an employer is left out, as it is often one person.
	things = words(`company organization organisation brand manufacturer product products hotel airline airport school
		city country medication drug color colour repository repo restaurant
		companies brands hotels airlines restaurants cities countries medications`)
	thingKinds = kinds(map[string]list{"items": words("line menu cart")})
	places     = words("location destination origin")
)

func ofThing(last, before word) Hint {
	switch {
	case versions.has(last):
		return Version | Counter | Label
	case counters.has(last), numberWords.has(last) && counters.has(before) && before.text != "id":
		return Counter
	case labels.has(last):
		return Label
	case things.has(last) && before.text != "by" && before.text != "per", thingKinds.has(before, last):
		return Thing
	case places.has(last):
		return Place
	}
	return 0
}

var (
	personalFields = words(`email mail phone mobile telephone tel dob birthdate birthday birth ssn age gender passport iban`)
	goods          = words("sku upc gtin ean asin")
	accounts       = words("account")
	transfers      = words("routing aba bsb ifsc swift bic sortcode blz")
	actorKinds     = kinds(map[string]list{
		"by": words("created updated modified assigned approved reviewed requested submitted signed reported opened closed resolved"),
		"to": words("assigned"),
	})
	rosters  = words(`users members customers clients employees attendees participants owner billing shipping`)
	software = words(`function functions tool tools call calls declarations schema properties agent agents model models service
		services container containers package packages dependencies header headers env column columns scope`)
	blobs          = words(`data content audio image images video file blob b base delta`)
	blobKinds      = kinds(map[string]list{"json": words("b")})
	softwareFields = words(`arguments args parameters params schema input response signature namespace version`)
)

var (
	utterances = words("content text question answer reply")
	parameters = words("parameter parameters params bindings binds replacements")
)

func ofMessage(last word) Hint {
	switch {
	case utterances.has(last):
		return Utterance
	case parameters.has(last):
		return Parameters
	}
	return 0
}

func ofNeighbour(last, before word) Hint {
	switch {
	case blobs.has(last), blobKinds.has(before, last):
		return Blob
	case goods.has(last):
		return Goods
	case accounts.has(last):
		return BareAccount
	case transfers.has(last), transfers.has(before) && (numberWords.has(last) || last.text == "code"):
		return Transfer
	case actorKinds.has(before, last):
		return Roster
	case rosters.has(last):
		return Roster
	case personalFields.has(last), personalFields.has(before), people.has(last):
		return Personal
	case software.has(last), softwareFields.has(last) && (before.text == "" || before.text == "input"):
		return Software
	}
	return 0
}
