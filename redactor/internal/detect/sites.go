package detect

import (
	"cmp"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/names"
	"github.com/scrim/scrim/redactor/internal/site"
)

// This file says which detectors read which kind of site.

// atPair is called for each value whose key says something.
func (d *Detector) atPair(pair *site.Pair) {
}

// atMention is called for each cue in the text.
func (d *Detector) atMention(mention *hint.Mention) {
}

// atMark is called for each @, : and =.
func (d *Detector) atMark(pos int) {
}

// atToken is called for each long run of letters, digits and _ - + /.
func (d *Detector) atToken(start, end int) {
}

// atNumber is called for each run of digit groups.
func (d *Detector) atNumber(number site.Number) {
}

// atCode is called for each word that mixes letters and digits.
func (d *Detector) atCode(word int) {
}

// atText is called last, once.
func (d *Detector) atText() {
	d.tagger.Find(&d.Input, cmp.Or(d.Settings.NameThreshold, names.DefaultThreshold))
}
