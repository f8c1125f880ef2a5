package address

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
)

// class is a set of the parts that a word can play in an address.
type class uint32

const (
	// The kinds of street that follow its name, by how seldom the word means anything else.
	sureType class = 1 << iota
	likelyType
	vagueType
	// The kinds of street that come before its name: rue, calle, via.
	sureLeading
	vagueLeading
	// trailingType follows the name and comes before the number: Berliner Straße 5.
	trailingType
	sureTrailing

	unit        // apartment, suite
	floor       // follows its ordinal: 2nd floor
	direction   // north, SE
	particle    // de, la, van
	epithet     // Alte, Nieuwe
	region      // a word of a country's or a state's name
	stateCode   // CA, NSW
	numberMark  // no, nr, n°
	ordinary    // cannot be in a street's name or a town's
	measure     // makes the number before it a quantity
	preposition // may lead to an address
	counted     // makes the number after it something else: page 3
	link        // leads from a cue to the address: ist, é
	machine     // next to "address", makes it no postal one
	forces      // starts a military address
	aboutField  // is in a schema's or a form's words about an address
	lookalike   // only ends like a street
	dwells      // live, resides
	month       // is also a name, so not a measure
	gadget      // makes another thing of a kind of street: hard drive
	short       // may end in a full stop

	englishType = sureType | likelyType | vagueType
	leadingType = sureLeading | vagueLeading
)

const (
	sureTypes   = `street st avenue ave road rd boulevard blvd parkway pkwy crescent cres expressway expy turnpike tpke mews`
	likelyTypes = `drive dr lane ln way court ct place pl terrace ter terr circle cir plaza plz highway hwy square sq close gardens
		gdns grove trail trl alley esplanade parade quay wharf freeway fwy av broadway causeway promenade pike str marg nagar chowk`
	vagueTypes = `loop row walk path hill hills park green common commons mall center centre crossing cove ridge heights point run pass
		bend creek landing yard rise view vale gate meadow meadows hollow trace bypass circus embankment estate estates manor
		harbor harbour station junction glen knoll vista oval route`
	sureLeadings = `rue impasse chemin allée allee quai calle avenida avda paseo carretera camino calzada rua travessa
		alameda estrada rodovia praça praca viale piazza piazzale vicolo ulica ul aleja jalan carrer avinguda passeig rambla
		ул улица проспект переулок бульвар`
	vagueLeadings = `avenue av ave boulevard bd blvd place route cours passage square plaza pza ronda via corso largo strada
		plac highway hwy`
	trailingTypes = `straße strasse str weg allee platz gasse ring damm ufer chaussee landstraße straat laan plein gracht kade
		vej gade allé alle plads gata gatan gate väg vägen vei veien torg utca út útja tér körút tee`
	units = `apt apartment appt suite ste unit flat floor fl level room rm building bldg block lot box pmb sector tower
		wohnung whg etage stock appartement bâtiment bat étage piso planta puerta depto dpto apto apartamento andar sala bloco
		interno scala lgh bus bât lok кв корп studio piano appartamento edif`
)

var lexicon = func() map[string]class {
	table := map[string]class{}
	for c, list := range map[class]string{
		sureType: sureTypes, likelyType: likelyTypes, vagueType: vagueTypes,
		sureLeading: sureLeadings, vagueLeading: vagueLeadings, trailingType: trailingTypes, unit: units,
		sureTrailing: `straße strasse str allee gasse chaussee landstraße straat laan plein gracht vej gade allé gata gatan väg vägen vei veien utca u út útja tér körút`,
		epithet:      `alte alter neue neuer große grosse kleine obere untere lange nieuwe oude korte grote eerste tweede store lille gamle nørre søndre vester øster stora lilla norra södra östra västra sankt sint`,
		floor:        `floor fl étage etage stock og piso andar sal tr th tv mf izq izda dcha der esq dto`,
		direction:    `n s e w ne nw se sw north south east west northeast northwest southeast southwest`,
		particle:     `de del della delle dei degli di da do dos das du des d l la le les las los el van von der den am an im upon of y sur en`,
		numberMark:   `no nr n nº num número numero д дом`,
		short: `st ave av rd blvd dr ln ct pl ter cir hwy pkwy sq str ul al avda bd pza apt ste fl rm bldg no nr n s e w ne nw se sw mt ft jr u c r gen dra prof sta
			col edif depto bât lok ул д кв корп`,
		region: `usa us uk states america kingdom england scotland wales ireland canada australia zealand germany deutschland france
			spain españa portugal italy italia netherlands nederland belgium denmark danmark sweden sverige norway finland iceland
			austria österreich switzerland schweiz poland polska hungary estonia slovenia cyprus greece republic brazil brasil mexico
			méxico uruguay argentina india africa tunisia malaysia singapore japan china korea
			alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois indiana iowa
			kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada
			hampshire jersey york carolina dakota ohio oklahoma oregon pennsylvania tennessee texas utah vermont virginia washington
			wisconsin wyoming columbia ontario quebec alberta manitoba victoria queensland
			london manchester birmingham leeds glasgow edinburgh bristol dublin paris berlin madrid amsterdam sydney melbourne toronto
			vancouver delhi brooklyn manhattan queens bronx chicago boston seattle portland denver austin houston dallas atlanta miami
			phoenix philadelphia francisco angeles diego`,
		stateCode: `al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa
			pr ri sc sd tn tx ut vt va wa wv wi wy on bc ab qc mb sk ns nb nsw vic qld tas act nt sa vi gu aa ae ap`,
		ordinary: `a an the this that these those it its i you he she we they my your our his her their me him us them and or but if so
			to of for in on at by with from as into onto per via than then is are was were be been has have had do does did can could will
			would should must not no yes there here what which who how why when where while some any all both each every only just
			also too very more most less other another same different such about after before between during over under up down out
			off near along across through around please thanks thank thx regards call phone tel fax email mobile contact note dear hi
			hello best sincerely cheers again however because since until now today tomorrow yesterday tonight asap instead
			monday tuesday wednesday thursday friday saturday sunday`,
		measure: `am pm oclock second seconds sec minute minutes min mins hour hours hr hrs day days week weeks month months year years
			mile miles km kilometer kilometers kilometre kilometres meter meters metre metres foot feet ft inch inches yards mph
			block blocks times percent dollars euros usd people cars kids students men women points stars star bed beds bedroom bedrooms
			bath baths rooms gb tb mb kb ms bit byte bytes wheel lane lanes way ways million billion thousand hundred x items steps
			ok error errors tickets seats guests january february september october november december jan feb apr aug sep sept oct nov dec`,
		link: `ist lautet est es é er är in der au`,
		machine: `ip ipv4 ipv6 mac email mail memory web wallet server base virtual network bar space bus book please will should must
			gettysburg keynote inaugural`,
		forces:     `psc cmr unit uss usns usnv uscgc`,
		aboutField: `address required invalid must enter provided missing your not string field`,
		lookalike: `brigade renegade blockade blokkade arkade dekade kaskade supermarkt arbeitsmarkt arbeitsplatz parkplatz sitzplatz
			stellplatz listenplatz startplatz tabellenplatz speicherplatz steckplatz halfweg onderweg vorweg hinweg umweg surrogata
			bundesstraße landesstraße staatsstraße kreisstraße nationalstraße europastraße riksväg länsväg rijksweg`,
		dwells:      `live lives living lived reside resides residing`,
		month:       `march april may june july august`,
		gadget:      `hard google flash usb disk test event data connection supreme`,
		preposition: `at to on is from into s near`,
		counted: `the a an page chapter step version v top line error code port figure table section item level round season episode
			windows iphone day week rule question option part act since until of`,
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] |= c
		}
	}
	return table
}()

// compoundEndings end the one-word street names of German, Dutch and the Nordic languages.
var compoundEndings = strings.Fields(`straße strasse str weg allee platz gasse damm ufer chaussee graben markt steig pfad
	straat laan plein gracht kade singel dijk dreef steeg vej gade stræde allé vænget plads torv
	gatan gata vägen väg gränd torget stigen backen veien vegen vei katu kuja polku braut`)

const shortestCompound = 6

var compoundTails = func() (table hint.Tails) {
	for _, ending := range compoundEndings {
		table[hint.TailOf(ending)] = true
	}
	return table
}()

func mayEndCompound(text []byte) bool { return compoundTails[hint.TailOf(text)] }

var (
	streetType = hint.NewTextCue(strings.Fields(strings.Join([]string{sureTypes, likelyTypes, vagueTypes, sureLeadings, vagueLeadings, trailingTypes}, " "))...)
	calle      = hint.NewTextCue("c") // C/ Mayor 5
	dwelling   = hint.NewTextCue("apt", "apartment", "suite", "ste")
	postBox    = hint.NewTextCue("po box", "p.o. box", "post office box", "pobox", "postfach", "postbus", "boîte postale", "apartado",
		"caixa postal", "postboks", "locked bag")
	military  = hint.NewTextCue("apo", "fpo", "dpo")
	corner    = hint.NewTextCue("corner of", "intersection of")
	koreanCue = hint.NewTextCue("주소", "배송지", "거주지")

	// announcement is followed by an address, sooner or later.
	announcement = hint.NewTextCue(
		"address", "adresse", "anschrift", "wohne", "wohnt", "wohnhaft", "habite", "dirección", "domicilio", "endereço", "morada",
		"adres", "adress", "indirizzo", "адрес",
		"located at", "located on", "situated at", "live at", "lives at", "living at", "lived at", "live on", "lives on", "living on",
		"reside at", "resides at", "residing at", "moved to", "moving to", "ship to", "shipped to", "ship it to", "deliver to",
		"delivered to", "deliver it to", "mail it to", "mailed to", "office is at", "house at", "apartment at", "property at",
		"vivo en", "moro na", "moro no", "woon op", "woon aan", "bor på",
	)
)
