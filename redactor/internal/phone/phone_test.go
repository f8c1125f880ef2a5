package phone_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

const entity = "PHONE_NUMBER"

func TestInternational(t *testing.T) {
	detecttest.Check(t, entity,
		"https://wa.me/«447700900123»", "call «4155550132» or «2025550164»", "phone LIKE '%«4155550132»%'",
		"It is «+44 20 7946 0813» when it ships.",
		"«+14155550132», «+1 (415) 555-0132», «+1.415.555.0132», «+1.4155550132»",
		"«(+44) 20 7946 0813» or «+41 (0)69 979 80 58» or «+(49) 30 901820»",
		"«+33 6 12 34 56 78» 24 hours a day",
		"«+49 30 90182012» «+91 98765 43210»/«+86 138 0013 8000»",
		"«+1 555 123 4567»", "«+98 201 2357 5612»", "«+5215512345678»",
		"«0044 20 7946 0813» and «001-415-555-0132»",
		"«+1-415-555-0132x204», «+14155550132 ext. 7»",
		"order_id⇒«+14155550132»",
	)
}

func TestNational(t *testing.T) {
	detecttest.Check(t, entity,
		"«415-555-0132», «(415) 555-0132», «(415)555-0132», «415.555.0132», «415 555 0132», «1-800-555-0199», «1 (416) 555-0132»",
		"«(555) 123-4567»", "«415 - 555 - 0132»", "(«415-555-0132»)",
		"«020 7946 0813», «07700 123456», «07911 123 456», «(0161) 496 0123»",
		"call «030 901820» / «01 42 68 53 00»", "«030 12345678», «030 1234 5678», «0171/1234567», «089 / 123456-78»",
		"«06 12 34 56 78», «01.42.68.53.00»",
		"«98765 43210», «098765-43210», «011 2345 6789»",
		"«138 0013 8000», «010-1234-5678», «03-1234-5678», «090-1234-5678»",
		"«(11) 91234-5678», «11 2345-6789», «0412 345 678», «612 34 56 78»",
		"«415-555-0132» «415-555-0133» 12 times",
		"«06 12 34 56 78» «06 12 34 56 79»",
		"«713/853-5984», «555-123-4567», «07700 900123»", "It is «20 7946 0813».", "Pager «1 800 451 0491» (0448)",
		"Booking: «415-555-0132»", "«415 555 0132» 24/7", "2024-01-15 «0412 345 678»",
		"Suite 282 «020 7946 0813»",
		"2024-01-15 10:22:33 «415-555-0132» 10:23",
		"«415-555-0132x204» and «415-555-0132, extension 12»",
	)
}

func TestAnnounced(t *testing.T) {
	detecttest.Check(t, entity,
		"Call my mobile «2025550164», then close the ticket.",
		"call me on «0494 92 82 32»", "Phone: «451 5986»", "Tel.«5551234567»", "my number is «5551234567»",
		"My phone number for the order is «4155550132».",
		"Please call «4155550132».", "call «415-555-0132». 12 parcels are left", "«4155550132» is my number", "«(37) 788-063»-Office, «3660170548»-Fax",
		"Phone number: «415 555 0132» 4 people",
		"Telephone (home): «451 5986» (24 hours)", "send the texts to «4155550132»",
		"phone «4155550132x204»", "phones: «4155550132» / «4155550133»",
		"phoneNumber⇒«4155550132»", "user.mobile⇒«4155550132».0", "caller_id⇒«4155550132»",
		"id=4155550131 phone=«4155550132» seq=4155550133",
		"有事找«13800138000»就行", "«01012345678»로 보내주세요", "こちら«09012345678»まで", "मुझे «9876543210» पर",
	)
}

func TestNotPhoneNumbers(t *testing.T) {
	detecttest.Check(t, entity,
		"4155550132", "zone serial 2026110301 refresh 7200", // bare digits
		"frameId⇒7318264059", "mobile_app_downloads⇒12345678", "phone_verified_at⇒1700000000", // the key says otherwise
		"My phone broke, and the order number is 4155550132",  // the nearer label wins
		"订单号是13800138000",                                     // an order number
		"order 415-555-0132, ORD-415-555-0132",                // labelled as something else
		"the mobile app has 25000000 users",                   // a quantity
		"tool call 1700000000 failed",                         // a timestamp
		"call me on 2024-01-15 or phone 15.01.2024",           // dates
		"phone 192.168.100.200",                               // an IP address
		"123-456-7890",                                        // valid nowhere
		"41-55550-132",                                        // grouped as nowhere
		"Boston, MA 02134-5678",                               // a ZIP+4 code
		"lat +37.7749295, 98765.43210",                        // decimals
		"1.0.0+20130313144700 +0530 +1 000 000 +999 12345678", // a build, a zone, an amount, no country
		"Thu Feb 04 21:00:57 +1130 2010",                      // a time zone and a year
		"Milan, 86 2020-2021",                                 // points and a season
		"poly 352 215 400",                                    // thousands, or a list
		"0000170 02 14 00 14 00 00 00 08 00 08 03",            // a hex dump
		"tool call 4155550132 returned",                       // a program's call
		"mobile 1700000000000",                                // a timestamp
		"bytes 65536-98303, 84939 - 48316",                    // a range, a difference
		"03.03.02 16.00, 06/26/06 0103, Mar 03 2024 06 07 14", // dates with times
		"0.5362 25.08 0.93 and +141.43882829",                 // decimals
		`"GET /" 404 570 8201`, "80534  57490",                // columns
		"ports 70000-80000",    // a range
		"12 415 555 1024 77 3", // a row of a table
		"0a 01 23 45 67 89 ff", // a hex dump
	)
}

func TestCuesAtADistance(t *testing.T) {
	detecttest.Check(t, entity,
		"Call Ann Lee at «6175550148» tomorrow", `<input name="phone" value="«6175550148»">`, "«6175550148» is not a valid phone number",
		"Duplicate entry '«6175550148»' for key 'users.phone'", "Rückruf unter «01712345678»", "мой номер «89161234567»", "Ring mig på «070-123 45 67»",

		"Is «6175550148» still your phone number?", "phone eq '«6175550148»'", "my number is «6 1 7 5 5 5 0 1 4 8»",

		"digits 6 1 7 5 5 5 0 1 4 8", "Work Item at 6175550148", "call failed at 6175550148", "Contact ID 6175550148", "Duplicate entry '6175550148' for key 'users.PRIMARY'",
	)
}
