package network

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
func (s Scores) Odds() Odds {
	weight := func(score float32) float32 { return exp(int32(score * sumScale)) }
	return Odds{weight(s[0]), weight(s[1]), weight(s[2]), weight(s[3]), 1}
}

// Person returns the probability of being in a name.
func (o *Odds) Person() float32 { return o[BeginPerson] + o[InsidePerson] }

// Normalize turns the weights of a row of words into probabilities, over all
// the labellings in which each Inside follows a word of the same entity.
func Normalize(words []Odds) {
	// These keep products of weights finite.
	const tiny, huge = 1e-30, 1e200
	// Going back, each weight becomes a probability given the word before. That of an Inside is given that the
	// entity is open, and the others are given that it does not go on.
	person, other := 1.0, 1.0 // the weight of the words after each entity, relative to that after None
	for i := len(words) - 1; i >= 0; i-- {
		o := &words[i]
		none, beginPerson, beginOther := float64(o[None]), float64(o[BeginPerson])*person, float64(o[BeginOther])*other
		free := 1 / (none + tiny + beginPerson + beginOther)
		person, other = 1+float64(o[InsidePerson])*person*free, 1+float64(o[InsideOther])*other*free
		if person+other > huge {
			person, other = min(person, huge), min(other, huge)
		}
		o[BeginPerson], o[BeginOther], o[None] = float32(beginPerson*free), float32(beginOther*free), float32(none*free)
		o[InsidePerson], o[InsideOther] = float32(1-1/person), float32(1-1/other)
	}
	var inPerson, inOther float32
	for i := range words {
		o := &words[i]
		inPerson, inOther = inPerson*o[InsidePerson], inOther*o[InsideOther]
		rest := 1 - inPerson - inOther
		beginPerson, beginOther := o[BeginPerson]*rest, o[BeginOther]*rest
		o[BeginPerson], o[InsidePerson], o[BeginOther], o[InsideOther], o[None] = beginPerson, inPerson, beginOther, inOther, o[None]*rest
		inPerson, inOther = inPerson+beginPerson, inOther+beginOther
	}
}
