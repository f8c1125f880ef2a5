package address_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func check(t *testing.T, examples ...string) {
	t.Helper()
	detecttest.Check(t, "STREET_ADDRESS", examples...)
}

func TestNumberFirst(t *testing.T) {
	check(t,
		"Send it to «4410 Quarry Hollow Drive» by Friday.", "«221B Alder Street, London NW1 6XE». Thanks", "«18 W 42nd St, Apt. 4B, New York, NY 10036-1234, USA»",
		"«Flat 2, 10-12 High Road, Leeds» is mine", "at «75 Fern Close» and then", "«900 N. St. Mary's Ave. #12» is empty",
		"«12 Elm St\nSpringfield, IL 62704»\nPhone: none", "«12 Elm St»\nKind Regards", "«12 Elm Street», 415-555-0132",
		"i live at «42 maple drive, springfield» and work nearby", "ship to «7 oak lane apt 3» thanks", "«310 Broadway»",
		"«PO Box 41, Reno, NV 89501»", "«PSC 12, Box 345\nAPO AE 09012»", "at «the corner of Fifth Avenue and Pine»",
		"«12 Kingsway, London WC2B 6LH»", "«Mill Lane, Little Wick, OX7 3AB»", "«4500 County Road 12, Ames, IA»", "I live on «Maple Street».",
		"My address is «twelve Oak Street»",
		"My address is «1433 Taraval».", "«88 Larkmead, Fresno, CA 93650»",

		"3 miles down the road", "a 10 minute drive", "a 2 lane road", "2 trucks drive north", "a 4 TB hard drive", "2 Google Drive accounts", // quantities
		"the 2008 Wall Street crash", "in 1973 Supreme Court judges", "their 1969 album Abbey Road", // years
		"top 10 Wall Street Firms", "he took 2 first place medals", "$5 Main Street special", // ranks and prices
		"we moved to Windows 11", "Please address 3 Issues", "the IP address is 10 Gbps", // no street after the cue
	)
}

func TestEuropean(t *testing.T) {
	check(t,
		"Ich wohne in der «Lindenstraße 12a, 10969 Berlin» und", "«Berliner Str. 5»", "«Karl-Marx-Allee 90»", "«hauptstr. 7»",
		"au «19 rue de la Paix, 75002 Paris».", "«28 bis avenue Victor Hugo»", "«Calle Mayor, 5, 28013 Madrid»", "«Rua das Flores, nº 120»",
		"«Via Roma 131»", "«Av. Insurgentes Sur 1602»", "«Kerkstraat 14, 1017 GC Amsterdam»", "«Nørregade 7, 2. th, 1165 København»", "«Storgatan 3, 114 51 Stockholm»",
		"«ul. Polna 53»", "«Am Markt 5, 23966 Wismar»", "«C/ Mayor 5, Madrid»", "«Király u. 15»", "«Postfach 1020»", "«Tylova 285, Apt. 5»",

		"sent via Slack 3 times", "routed via Gateway 2", "auf Platz 3", "toStr 5", "the brigade 4", "place 3 eggs", "Windows 10, 8192 MB", "March 5, 2019 Apple", "April 6, 1520 Good Friday", "die Bundesstraße 11", // other meanings
	)
}

func TestChineseAndKorean(t *testing.T) {
	check(t,
		"我住在«北京市朝阳区建国路88号3号楼502室»,谢谢", "请寄到«中山路12号»", "«深圳市南山区科技园8栋301室»", "«台北市大安區忠孝東路四段45號»",
		"주소는 «서울시 강남구 테헤란로 152, 3층»입니다", "«경기도 성남시 분당구 판교로 256번길 25»에", "«서울 강남구 역삼동 123-45»",

		"住所は«東京都渋谷区神南1-2-3»です", "«大阪市北区梅田3丁目1番1号»まで",

		"市区町村は1-2件", "全市人口2019-2020年", // ranges
		"我知道5号是周末", "地铁2号线", // a date, a line
		"차로 30분 걸립니다", "처음으로 3위", // particles
	)
}

func TestKeys(t *testing.T) {
	check(t,
		"shipping_address⇒«Rose Cottage, Little Wick»", "street⇒«Elm»", "<street>«Elm»</street>", "address.zip⇒«94116»", "地址⇒«朝阳区幸福小区»",
		"Address: «Tylova 285, Brno»\nPhone: none", `address="«The Old Mill»" id=3`,

		"address⇒10.0.0.1:80", "address⇒ann@example.com", "address⇒https://example.com", "address⇒0x7ffd5e8c", "addr⇒db-1", // machines
		"address⇒The user's street address", "address⇒string", "address⇒{address}", // schemas
		"bad address: connection refused", "address = user.address", "addr=localhost port=80", // messages and code
	)
}

func TestHostUnderAnAddressKey(t *testing.T) {
	detecttest.Check(t, "STREET_ADDRESS", "address⇒redis", `address: "payments"`, "address.city⇒«Leeds»")
}

func TestWholeAddresses(t *testing.T) {
	check(t,
		"«Flat 1, Butler Union, Leith, EH3 0SN»", "«12 Kingsway, London WC2B6LH»", "«98 Larkmead, Regina, SK S4P3Y2»", "«4 Kathryn Ramp, Berala, NSW 2141»",
		"«21, Pant Marg, Pune-411045»", "«4500 W 3500 S, Magna, UT 84044»", "my address is «flat 302, green park, pune 411045»",
		"«Goethestraße 12 in 60313 Frankfurt am Main».", "«Bahnhofstrasse 10, CH-8001 Zürich»", "«Mariahilfer Straße 45/2/14, 1060 Wien»",
		"«12 av. du Parc, Bât. B, 92100 Boulogne»", "«ул. Тверская, д. 12, кв. 34»", "Bitte an «Karl-Marx-Allee 90, 10243 Berlin»",
		"Delivery address - «B-204, Shanti Apartments, Andheri West, Mumbai 400058»", "I live at «Rose Cottage, Little Wick, Norfolk NR21 0HP». Thanks",
		"user:\n  address: «Rose Cottage, Little Wick»\n  plan: gold",
		"Address: «23/286, Vale Silva, S/N, Ourém / BA»\nPlan: gold", "地址:«杭州市文三路259号»,手机没电",

		"«10 Wall Street» banks in 2024",                    // a year is no postcode
		"  address: SocketAddr,\n", "Address: Not Provided", // a type, a gap
		"shipped to Germany, France, Italy 12000 units", "moved to Backlog, Sprint 12, Ticket 48291", // lists
		"100 Square Feet", "the Privacy ACT 1988", // a measure, a law
		"the address is wrong, broken, and costs 12000", // no list
	)
}
