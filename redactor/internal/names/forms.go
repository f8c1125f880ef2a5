package names

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file finds the names that a fixed form gives away, and that the model misses.

var ticketTitle = hint.NewMarkedCue("mr", "mrs", "ms", "miss", "mstr")

// findOnTickets reports the passenger in SMITH/JOHN MR, which the model reads as a path.
func findOnTickets(in *site.Input) {
	const mostGivenNames = 3
	inCapitals := func(word int) bool {
		return feature.ShapeOf(&in.Text, word) >= feature.Initial && in.IsUpper(int(in.Words[word].End)-1)
	}
	for _, mention := range in.Mentions.List {
		if !mention.Cues.Has(ticketTitle) {
			continue
		}
		title := in.WordAt(mention.Start)
		for given := title - 1; given > max(0, title-1-mostGivenNames) && in.Gap(given+1) == " " && inCapitals(given); given-- {
			if surname := given - 1; in.Gap(given) == "/" && inCapitals(surname) && isPassenger(in, surname, title) {
				in.Add(byTicket, int(in.Words[surname].Start), int(in.Words[title-1].End))
			}
		}
	}
}

// isPassenger tells SMITH/JOHN MS from READ/WRITE MS, where the last word is a unit.
func isPassenger(in *site.Input, surname, title int) bool {
	last, first := entryOf(in.Words[surname]), entryOf(in.Words[surname+1])
	if in.Words[surname].Len() < 2 || in.Words[surname+1].Len() < 2 {
		return false
	}
	return first.Given() >= commonGivenName-1 && !isOrdinary(first) || last.Surname() >= 4 && first.Given() > 0 ||
		in.Word(title) != "MS" && in.Word(title) != "MISS" && !isOrdinary(last)
}

// findBeforeAddresses reports the name in "Bright, Will" <wb@example.com>, which the model misses if its words are ordinary.
func findBeforeAddresses(in *site.Input) {
	for _, match := range in.Matches {
		if in.Byte(match.Start-1) != '<' || in.Byte(match.End) != '>' || !strings.Contains(in.S[match.Start:match.End], "@") {
			continue
		}
		last := in.WordAt(match.Start) - 1
		if last < 1 || in.Gap(last+1) != " <" && in.Gap(last+1) != `" <` || in.Gap(last) != " " && in.Gap(last) != ", " {
			continue
		}
		given, surname := in.Words[last-1], in.Words[last]
		start, end := int(given.Start), int(surname.End)
		if in.Gap(last) == ", " {
			given, surname = surname, given
		}
		before := strings.TrimRight(in.S[max(0, start-len(": ")):start], " ")
		opens := start == 0 || before != "" && scan.OneOf(before[len(before)-1], ":,;\"\n")
		if opens && entryOf(given).Given() >= commonGivenName-1 && entryOf(surname).Surname() >= 5 {
			in.Add(byKey, start, end)
		}
	}
}
