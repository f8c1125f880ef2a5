// Package birthdate finds dates of birth: dates that a cue or a key calls so.
package birthdate

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Entity is DATE_OF_BIRTH.
var Entity = site.NewEntity("DATE_OF_BIRTH", "Dates that a word or a key nearby calls a date of birth", site.Code)

var (
	cueRule = site.NewRule(Entity, "birth-date-with-cue", 0.85, maxDateWords+2)
	keyRule = site.NewRule(Entity, "birth-date-key", 0.9, maxDateWords)

	birth = hint.NewCue("born", "dob", "d.o.b", "birth", "birthdate", "birthday", "bday", "b-day", "dateofbirth",
		"geboren", "geb", "geburtsdatum", "geburtstag", "naissance", "né", "née", "anniversaire", "nacimiento", "nacido", "nacida", "nací",
		"nació", "cumpleaños", "nascimento", "nascido", "nascida", "nasci", "nasceu", "aniversário", "geboortedatum", "verjaardag",
		"født", "fødselsdato", "fødselsdag", "född", "föddes", "födelsedatum", "födelsedag", "nascita", "nato il", "nata il", "nato a", "nata a",
		"рождения", "родился", "родилась", "urodzenia", "urodzony", "urodzona", "narození", "doğum", "syntymäaika", "tanggal lahir", "ngày sinh",
		"出生", "生日", "生于", "生於", "生年月日", "생년월일", "생일", "출생", "태어",
	).InKeys("birthdates", "birthdays", "birthyear", "birthdt", "bdate", "yob", "fechanacimiento", "datanascimento")
	// bornThen follows the date: 1990年3月5日出生, 1990년 3월 5일생.
	bornThen = hint.NewTextCue("出生", "日生", "일생", "출생", "태어", "geboren")
	// otherField makes a key hold something else about a birth.
	otherField = hint.NewCue().InKeys("place", "city", "country", "weight", "rate", "certificate", "verified", "updated", "format",
		"discount", "offer", "party", "reminder", "min", "max")
)

// AtMention looks for a date after a cue, or before one that follows its date.
func AtMention(in *site.Input, mention *hint.Mention) {
	if mention.Cues.Has(birth) && !occurred(in, mention.Start) {
		findAfter(in, in.WordAt(mention.End-1))
		// Not a phrase of bornThen, as one that starts with "is" would slow every scan.
		before := strings.TrimSuffix(in.S[:mention.Start], "date of ")
		if lead, ok := strings.CutSuffix(before, "is my "); ok {
			findBefore(in, in.WordAt(len(lead)))
		} else if lead, ok := strings.CutSuffix(before, "your "); ok && in.Byte(mention.End) == '?' {
			findBefore(in, in.WordAt(len(lead)))
		}
	}
	if mention.Cues.Has(bornThen) {
		findBefore(in, in.WordAt(mention.Start))
	}
}

// occurred is true of the 生于 in 发生于, "took place on".
func occurred(in *site.Input, pos int) bool {
	return in.IsWide(pos) && pos >= len("发") && strings.Contains("发發产產", in.S[pos-len("发"):pos]) && strings.HasPrefix(in.S[pos:], "生")
}

// findAfter skips what may come first: "born in Leeds on", "date of birth for Ann Lee is", "DOB (DD/MM/YYYY):".
func findAfter(in *site.Input, cue int) {
	const mostWords, longestGap = 8, 32
	end := min(len(in.Words), cue+1+mostWords)
	if later := in.MentionsFrom(int(in.Words[cue].End)); len(later) > 1 && later[0].Cues.Has(birth) && later[1].Cues.Has(birth) {
		end = min(end, in.WordAt(later[1].Start)) // those take over
	}
	for i := cue + 1; i < end; i++ {
		gap := in.Gap(i)
		if len(gap) > longestGap || len(gap) > 0 && gap != " " && strings.ContainsAny(gap, ";!。") ||
			i > cue+1 && (strings.HasPrefix(gap, ". ") && in.Words[i-1].Len() > 3 || strings.HasPrefix(gap, "\n")) {
			return
		}
		if date := readDate(in, i); date.isWhole() || (date.isPartial() || isDayAndMonth(in, date) && kindOf(in, i-1) == link) &&
			(i <= cue+3 || kindOf(in, i-1) == link || kindOf(in, i-1) == filler) {
			in.Add(cueRule, date.start, date.end)
			findYearAfterTime(in, date)
			if in.Word(i-1) == "from" && strings.HasPrefix(in.S[date.end:], " to ") { // a correction
				if next := readDate(in, in.WordAt(date.end-1)+2); next.isWhole() {
					in.Add(cueRule, next.start, next.end)
				}
			}
			return
		}
		if i == cue+1 && gap == "_" && in.Words[i].Len() == 1 { // SQLAlchemy's dob_1
			continue
		}
		if i <= cue+2 && isCompact(in.Word(i)) {
			in.Add(cueRule, int(in.Words[i].Start), int(in.Words[i].End))
			return
		}
		if kindOf(in, i) == otherEvent || scan.IsDigit(in.S[in.Words[i].Start]) || in.WasTaken(cueRule.Entity, i) {
			return
		}
	}
}

// findYearAfterTime finds the rest of Java's and Unix's Tue Mar 14 00:00:00 UTC 1985.
func findYearAfterTime(in *site.Input, d date) {
	const timeAndZone = 4
	year := in.WordAt(d.end-1) + timeAndZone + 1
	if !d.year && in.Byte(d.end+len(" 00")) == ':' && year < len(in.Words) && in.Gap(year) == " " && readDate(in, year).year {
		in.Add(cueRule, int(in.Words[year].Start), int(in.Words[year].End))
	}
}

// isDayAndMonth is true of 7/4.
func isDayAndMonth(in *site.Input, d date) bool {
	return d.parts == 2 && !d.year && d.end-d.start <= len("12/31") && strings.Contains(in.S[d.start:d.end], "/")
}

func findBefore(in *site.Input, cue int) {
	const mostBetween = 3 // 에, "in Berlin"
	last := cue - 1
	for ; last >= cue-2-mostBetween && !mayBeInDate(in, last); last-- {
		if last < 0 {
			return
		}
	}
	if last < cue-2-mostBetween {
		return
	}
	first := last
	for first > last-maxDateWords && (mayBeInDate(in, first-1) || kindOf(in, first-1) == filler) {
		first--
	}
	for i := first; i <= last; i++ {
		if date := readDate(in, i); date.isWhole() && in.WordAt(date.end-1) >= cue-1-mostBetween &&
			!strings.ContainsAny(in.S[min(date.end, int(in.Words[cue].Start)):in.Words[cue].Start], ".,;:。\n") {
			in.Add(cueRule, date.start, date.end)
			return
		}
	}
}

// AtPair looks at a value under a key such as dob.
func AtPair(in *site.Input, pair *site.Pair) {
	key := pair.Key
	if !key.Cues.Has(birth) || key.Cues.Has(otherField) || key.Has(hint.Counter) && !key.Cues.Has(moment) || pair.Start == pair.End {
		return
	}
	first := in.WordAt(pair.Start)
	if first < 0 || int(in.Words[first].End) <= pair.Start {
		first++
	}
	if first == len(in.Words) || int(in.Words[first].Start) >= pair.End {
		return
	}
	const longestValue = 40 // with a weekday, a time and a zone
	word := in.Words[first]
	date := readDate(in, first)
	whole := pair.Closed && pair.End-pair.Start <= longestValue
	switch {
	case date.isWhole() || date.isPartial() || pair.Closed && date.day && date.parts == 2:
		in.Add(keyRule, date.start, date.end)
	case whole && int(word.End) == pair.End && (isBareValue(in.Word(first)) || kindOf(in, first) == month):
		in.Add(keyRule, pair.Start, pair.End)
	case !pair.Closed && len(in.Word(first)) >= len("1985") && isBareValue(in.Word(first)) &&
		(pair.Mark == '=' || word.Len() > len("1985")):
		in.Add(keyRule, pair.Start, int(word.End))
	case whole && !in.WasTaken(Entity, first):
		findAfter(in, first) // Tue, 5 Mar 1985; datetime.date(1985, 3, 5)
	}
}

// moment marks the keys that give a birth as a time.
var moment = hint.NewCue().InKeys("time", "timestamp", "ts", "epoch", "ms", "at")

// isBareValue is true of a year, a month or a day by itself, of a compact date and of a Unix time.
func isBareValue(word string) bool {
	const longestTime = 13
	return len(word) <= longestTime && len(word) != len("500") && scan.Digits.HasAll(word) && strings.Trim(word, "0") != "" || isCompact(word)
}
