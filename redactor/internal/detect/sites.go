package detect

import (
	"cmp"

	"github.com/scrim/scrim/redactor/internal/address"
	"github.com/scrim/scrim/redactor/internal/birthdate"
	"github.com/scrim/scrim/redactor/internal/email"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/identity"
	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/network"
	"github.com/scrim/scrim/redactor/internal/payment"
	"github.com/scrim/scrim/redactor/internal/phone"
	"github.com/scrim/scrim/redactor/internal/secret"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file says which detectors read which kind of site.

// atPair is called for each value whose key announces something.
func (d *Detector) atPair(pair *site.Pair) {
	secret.AtPair(&d.Input, pair)
	address.AtPair(&d.Input, pair)
	birthdate.AtPair(&d.Input, pair)
	identity.AtPair(&d.Input, pair)
}

// atMention is called for each cue in the text.
func (d *Detector) atMention(mention *hint.Mention) {
	secret.AtMention(&d.Input, mention)
	address.AtMention(&d.Input, mention)
	birthdate.AtMention(&d.Input, mention)
	identity.AtMention(&d.Input, mention)
	email.AtMention(&d.Input, mention)
}

// atMark is called for each @ and :.
func (d *Detector) atMark(pos int) {
	secret.AtMark(&d.Input, pos)
	switch d.S[pos] {
	case '@':
		email.AtMark(&d.Input, pos)
	case ':':
		network.AtMark(&d.Input, pos)
	}
}

// atToken is called for each long run of letters, digits and _ - + /.
func (d *Detector) atToken(start, end int) {
	secret.AtToken(&d.Input, start, end)
	network.AtToken(&d.Input, start, end)
}

// atNumber is called for each run of digit groups. Detectors turn most of them
// away in a function that is short enough to be inlined.
func (d *Detector) atNumber(number *site.Number) {
	if address.MayHaveNumberAt(&d.Input, number.First, number.Start) {
		address.AtNumber(&d.Input, number.First)
	}
	if network.IsDottedQuad(&d.Input, number) {
		network.AtNumber(&d.Input, number)
		return
	}
	if payment.MayBeIn(&d.Input, number) {
		payment.AtNumber(&d.Input, number)
	}
	if number.Digits > 2 { // most numbers in prose and code have fewer
		identity.AtNumber(&d.Input, number)
		phone.AtNumber(&d.Input, d.Settings.Phones, number)
		network.AtNumber(&d.Input, number)
	}
}

// atCode is called for each word that mixes letters and digits.
func (d *Detector) atCode(word int) {
	secret.AtCode(&d.Input, word)
	if address.MayHaveNumberAt(&d.Input, word, int(d.Words[word].Start)) {
		address.AtNumber(&d.Input, word)
	}
	identity.AtCode(&d.Input, word)
	phone.AtCode(&d.Input, d.Settings.Phones, word)
	payment.AtCode(&d.Input, word)
	network.AtCode(&d.Input, word)
}

// atText is called last, once.
func (d *Detector) atText() {
	d.tagger.Find(&d.Input, cmp.Or(d.Settings.NameThreshold, names.DefaultThreshold))
}
