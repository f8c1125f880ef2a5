package birthdate

import (
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// kind is the part that a word plays in or near a date.
type kind uint8

const (
	month      kind = iota + 1
	dayName         // first, twentieth
	numeral         // 一
	tens            // the twenty of twenty-first
	filler          // of, de, 年
	link            // is, on
	otherEvent      // gives the date after it another meaning
)

var kinds = func() map[string]kind {
	table := map[string]kind{}
	for k, list := range map[kind]string{
		month: `january february march april may june july august september october november december
			jan feb mar apr jun jul aug sep sept oct nov dec
			januar jänner februar märz maerz mär mrz mai juni juli oktober okt dezember dez
			janvier janv février fevrier févr fév mars avril avr juin juillet juil août aout septembre octobre novembre décembre decembre déc
			enero ene febrero marzo abril abr mayo junio julio agosto ago septiembre setiembre octubre noviembre diciembre dic
			janeiro fevereiro fev março marco maio junho julho setembro set outubro out novembro dezembro
			januari februari maart mrt mei augustus marts maj augusti
			gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
			января февраля марта апреля мая июня июля августа сентября октября ноября декабря
			stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
			ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık`,
		dayName: `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
			sixteenth seventeenth eighteenth nineteenth twentieth thirtieth premier primero primeiro`,
		numeral: "〇 零 一 二 三 四 五 六 七 八 九 十",
		tens:    "twenty thirty",
		filler:  "of the de del 年 月 년 월",
		link:    "is on was ist am est le es el é em op er är den 是 은 는",
		otherEvent: `died death dead d until married joined hired moved admitted since party sale gift present dinner celebration
			certificate control rate appointment expires expiry issued created updated today released published founded campaign starts ends see
			gestorben starb mort décédé murió
			faleceu overleden død död`,
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] = k
		}
	}
	return table
}()

var kindsByWord = scan.NewWordMap(kinds)

func kindOf(in *site.Input, i int) kind { return kindsByWord.At(&in.Text, i) }

// mayBeInDate reports whether there is a word i, and it is a number or the name of a day or a month.
func mayBeInDate(in *site.Input, i int) bool {
	k := kindOf(in, i)
	return month <= k && k <= tens || i >= 0 && i < len(in.Words) && scan.IsDigit(in.S[in.Words[i].Start])
}

// maxDateWords is the most words in a date: 一九八五年十二月二十五日.
const maxDateWords = 12

// date is the parts of a date, in any order.
type date struct {
	start, end int
	parts      int
	// named says that the month is a name, or is marked 月.
	named, day, year bool
}

func (d date) isWhole() bool { return d.parts == 3 }

// isPartial is true of "5 March" and "March 1985".
func (d date) isPartial() bool { return d.parts == 2 && d.named }

// readDate reads as much of a date as starts at word first.
func readDate(in *site.Input, first int) (d date) {
	if !mayBeInDate(in, first) {
		return d
	}
	d.start = int(in.Words[first].Start)
	var small [3]int // the numbers that may be a day or a month
	smalls := 0
	for i := first; i < min(len(in.Words), first+maxDateWords) && d.parts < 3; i++ {
		if gap := in.Gap(i); i > first && (len(gap) > 3 || gap != "" && gap != " " && strings.Trim(gap, " .,/-'°") != "" || startsCell(in, i)) {
			break
		}
		word, end := in.Word(i), int(in.Words[i].End)
		digits := min(in.DigitsEnd(int(in.Words[i].Start)), end) - int(in.Words[i].Start)
		switch k := kindOf(in, i); {
		case i == first && isGlued(in, i, digits):
			return date{start: d.start, end: end, parts: 3}
		case k == filler && i > first, k == tens && kindOf(in, i+1) == dayName:
			continue
		case k == month && !d.named:
			if d.year && !in.IsUpper(int(in.Words[i].Start)) && in.Gap(i) == " " && !mayBeInDate(in, i+1) {
				return d // born in 2009 out of need
			}
			d.named = true
		case k == dayName && !d.day:
			d.day = true
		case k == numeral:
			for i+1 < min(len(in.Words), first+maxDateWords) && kindOf(in, i+1) == numeral {
				i++
			}
			if markAfter(in, i) == "" {
				return d
			}
		case digits == len("1985") && digits == len(word) && !d.year && word >= "1000" && word < "2200":
			d.year = true
		case digits > 0 && digits <= 2 && isDaySuffix(word[digits:], d.parts) && (in.Byte(end) != ':' || len(word) > digits):
			small[smalls], _ = strconv.Atoi(word[:digits])
			smalls++
			d.day = true
			if strings.HasPrefix(word[digits:], "T") {
				end = int(in.Words[i].Start) + digits // the time stays
			}
		default:
			return d.checked(small[:smalls])
		}
		if mark := markAfter(in, i); mark != "" {
			d.named = d.named || mark == "月" || mark == "월"
			i++
			end = int(in.Words[i].End)
		}
		d.parts++
		d.end = end
	}
	return d.checked(small[:smalls])
}

// startsCell reports whether word i starts a date of its own after a comma, as in the row 7,1985-03-14.
func startsCell(in *site.Input, i int) bool {
	end := int(in.Words[i].End)
	return strings.HasPrefix(in.Gap(i), ",") && scan.OneOf(in.Byte(end), "-/.") && scan.IsDigit(in.Byte(end+1))
}

// checked empties a date whose numbers fit no day and month.
func (d date) checked(small []int) date {
	const months, days = 12, 31
	var canBeMonth, canBeDay int
	for _, n := range small {
		if n >= 1 && n <= months {
			canBeMonth++
		}
		if n >= 1 && n <= days {
			canBeDay++
		}
	}
	if len(small) >= 2 && !d.named && (canBeMonth == 0 || canBeDay < 2) {
		return date{}
	}
	return d
}

func isDaySuffix(suffix string, parts int) bool {
	switch suffix {
	case "", "st", "nd", "rd", "th", "ST", "ND", "RD", "TH", "er", "e", "ste", "de", "º", "o":
		return true
	}
	return parts == 2 && suffix[0] == 'T'
}

// markAfter returns the character for year, month or day that follows word i.
func markAfter(in *site.Input, i int) string {
	if i+1 < len(in.Words) && in.IsWide(int(in.Words[i+1].Start)) && len(in.Gap(i+1)) <= 1 && strings.Contains("年月日号號년월일", in.Word(i+1)) {
		return in.Word(i + 1)
	}
	return ""
}

// isGlued is true of 05MAR1985.
func isGlued(in *site.Input, i, digits int) bool {
	const name = len("mar")
	word := in.Lower[in.Words[i].Start:in.Words[i].End]
	year := len(word) - digits - name
	return digits > 0 && digits <= 2 && (year == 2 || year == 4) && kinds[string(word[digits:digits+name])] == month &&
		scan.IsDigit(word[len(word)-1])
}

// isCompact is true of 19850305, 05031985 and 850305, with the day and the month in either order.
func isCompact(word string) bool {
	if len(word) != len("850305") && len(word) != len("19850305") || !scan.Digits.HasAll(word) {
		return false
	}
	dayAndMonth := func(s string) bool {
		low, high := min(s[:2], s[2:]), max(s[:2], s[2:])
		return low >= "01" && low <= "12" && high <= "31"
	}
	year := func(s string) bool { return len(s) == 2 || s >= "1900" && s < "2100" }
	split := len(word) - 4
	return year(word[:split]) && dayAndMonth(word[split:]) || dayAndMonth(word[:4]) && year(word[4:])
}
