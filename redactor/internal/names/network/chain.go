package network

import "math"

// The labels that have a score. A word that is in no entity scores 0.
const (
	BeginPerson = iota
	InsidePerson
	// BeginOther and InsideOther are places and firms. Knowing them keeps
	// "Ada Lovelace Institute" from being a person.
	BeginOther
	InsideOther
	Outputs
)

// Scores holds a word's log-odds for each label against none.
type Scores [Outputs]float32

// Odds holds a word's weight or probability for each label, and last for none.
type Odds [Outputs + 1]float32

// None is the index in Odds of a word in no entity.
const None = Outputs

// Odds returns the weights that the scores stand for.
func (s Scores) Odds() Odds { return Odds{exp(s[0]), exp(s[1]), exp(s[2]), exp(s[3]), 1} }

// Person returns the probability of being in a name.
func (o *Odds) Person() float32 { return o[BeginPerson] + o[InsidePerson] }

// PersonCeiling returns a quick upper bound on the probability that a run holds a name.
func PersonCeiling(run []Scores) float32 {
	var ending, all float32 // the weights of the names that end at this word, and of all so far
	for i := range run {
		ending = exp(run[i][BeginPerson]) + ending*exp(run[i][InsidePerson])
		if all += ending; all >= 1 {
			return 1
		}
	}
	return all
}

// MaxRun is the most words that Normalize takes.
const MaxRun = 48

// Normalize turns the weights of a run of words into probabilities, over all
// the labellings in which each Inside follows a word of the same entity.
func Normalize(run []Odds, scratch *[MaxRun]Odds) {
	var person, other float32 // the chance that the word before is in each
	for i := range run {
		o := run[i]
		o[InsidePerson] *= person
		o[InsideOther] *= other
		o.scale()
		person, other, scratch[i] = o.Person(), o[BeginOther]+o[InsideOther], o
	}
	person, other = 1, 1 // now the weight of the words after, relative to that after None
	for i := len(run) - 1; i >= 0; i-- {
		o, f := run[i], &scratch[i]
		run[i] = Odds{f[0] * person, f[1] * person, f[2] * other, f[3] * other, f[None]}
		run[i].scale()
		free := 1 / (o[None] + o[BeginPerson]*person + o[BeginOther]*other + tiny)
		person, other = min(1+o[InsidePerson]*person*free, huge), min(1+o[InsideOther]*other*free, huge)
	}
}

// These keep products of weights within a float32.
const tiny, huge = 1e-15, 1e15

func (o *Odds) scale() {
	k := 1 / (o[0] + o[1] + o[2] + o[3] + o[None] + tiny)
	*o = Odds{o[0] * k, o[1] * k, o[2] * k, o[3] * k, o[None] * k}
}

// exp is e to the x within 0.5%, for x clipped to ±20.
func exp(x float32) float32 {
	const mantissa = 1 << 23
	fixed := min(max(int32(x*(math.Log2E*mantissa/4)), -29*mantissa/4), 29*mantissa/4) * 4
	fraction := float32(fixed&(mantissa-1)) * (1.0 / mantissa)
	return math.Float32frombits(uint32(fixed>>23+127)<<23) * (1 + fraction*(0.6565+0.3435*fraction))
}
