package names

import (
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/site"
)

// Airlines write a passenger as SMITH/JOHN MR, which the model reads as a path.

var ticketTitle = hint.NewMarkedCue("mr", "mrs", "ms", "miss", "mstr")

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
