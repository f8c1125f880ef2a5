package secret

import (
	"strings"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	proseRule = site.NewRule(Entity, "password-in-prose", 0.75, site.RestOfLine)

	copulas = site.NewWords(`is was s be to as remains ist lautet war auf est c es era é foi er var är naar til till è 是 为 為 成 は 는 은 가 это`)
	// asides may stand between the copula and the password.
	asides      = site.NewWords(`now still just simply currently actually literally set changed reset to something like probably either jetzt maintenant ahora agora nu`)
	possessives = site.NewWords(`my our his her their the wifi admin root new temporary current default mein unser das mon notre le mi la
		minha a mijn het min mit mitt vores vårt`)

	// subjects after a keyword are what the sentence is about: the password policy is.
	subjects = site.NewWords("policy policies standard algorithm manager format length rule rules requirement requirements scheme provider")

	// ordinary holds the words that say something of a password, or lead on to more.
	ordinary = site.NewWords(`a an the this that these those it its i you we they my your our his her their and or but if so to of for in on
		at by with from as is are was be been has have had do does did can will would should must may not no too very also still now
		here there what which who how why when where one some any all both only just again always never once above below same different
		correct incorrect right wrong bad good fine great okay weak strong short long simple easy hard complex safe unsafe secure insecure
		secret private public confidential unique random old new gone lost stolen broken forgotten known unknown hidden shown given sent
		reset case mandatory necessary important critical essential ready active dead due out over up down better best worse enough
		please try use see check enter type click read cannot unable mismatch failure success timeout flag option argument parameter
		field file prompt policy manager hash plaintext plain clear cleartext default something nothing anything whatever like about
		every single time times since after before because though even yet today yesterday last need help than then
		nicht falsch abgelaufen ungültig sicher korrekt richtig weg zu sehr leer erforderlich schwach vergessen gesperrt
		pas incorrecte invalide expiré faux trop requis obligatoire faible perdu oublié bloqué
		incorrecta incorrecto inválida inválido muy segura débil correcta obligatoria incorreta errada fraca forte muito obrigatória
		niet fout verlopen onjuist ongeldig verkeerd vergeten verplicht kwijt ikke forkert udløbet ugyldig glemt
		inte fel felaktigt ogiltigt utgånget glömt`)
	adjectiveEndings = []string{"ed", "ing", "ly", "able", "ible", "ive", "ous", "less", "ful", "tion", "ment", "n't"}
)

// describes reports whether a plain word says something of a secret instead of being one.
func describes(in *site.Input, start, end int) bool {
	if ordinary.Spells(in, start, end) || noValue.Spells(in, start, end) {
		return true
	}
	for _, ending := range adjectiveEndings {
		if hasSuffix(in.Lower[start:end], ending) && plainWord.HasAll(in.S[start:end]) {
			return true
		}
	}
	return false
}

var (
	leadIn     = scan.SetOf(" \t:=-|")
	leaders    = scan.SetOf(" .")
	clauseEnds = scan.SetOf("\n?!;=(")
)

// findInProse finds the secret in "my password is x", "the PIN for the card is 1234" and "with password x1y2z3".
func findInProse(in *site.Input, mention *hint.Mention) {
	const mostWords, mostTries = 7, 2
	last := in.WordAt(mention.End - 1)
	if mention.Cues.Has(password) || mention.Cues.Has(code) {
		findNamedAfter(in, mention)
	}
	after := in.Byte(mention.End)
	judged := after == ':' && (isJudgedAsPair(in, mention) || strings.HasPrefix(in.S[mention.End:], "://"))
	if judged && in.Byte(mention.End+1) != ' ' {
		return
	}
	label := labelEnd(in, mention.End)
	if after = in.Byte(label); !judged && (after == ' ' || after == ':' || after == '\t' || in.IsWide(mention.Start)) {
		start := leadIn.Skip(near(in, label), label)
		if strings.HasPrefix(in.S[start-1:], "-> ") {
			start += len("> ")
		}
		if after == ':' {
			start = blockLead.Skip(near(in, start), start)
		}
		if after == ' ' && mention.Cues.Has(code) && hasPrefix(in.Lower[start:], "code ") { // CVC code 123
			start += len("code ")
		}
		if (mention.Cues.Has(password) || mention.Cues.Has(code)) && takeSpoken(in, mention, start, false, false) {
			return
		}
	}
	if !mention.Cues.Has(keyword) && !in.IsWide(mention.Start) && !copulas.Has(in, last+1) && !afterCode.Has(in, last+1) {
		return // pin the version to 2024
	}
	if subjects.Has(in, last+1) && copulas.Has(in, last+2) {
		return
	}
	limit, tries := takenOver(in, mention), 0
	for i := last + 1; i < min(len(in.Words), last+1+mostWords) && tries < mostTries; i++ {
		if gap := in.Gap(i); len(gap) > 3 || int(in.Words[i].Start) >= limit || clauseEnds.HasAny(gap) ||
			len(gap) > 1 && scan.OneOf(gap[0], ".,") && (i > last+1 || in.Word(i) != "it" && in.Word(i) != "It") || i == last+1 && gap == "_" {
			return
		}
		if in.WasTaken(Entity, i) {
			return
		}
		end := int(in.Words[i].End)
		labelled := in.Byte(end) == ':' && in.Byte(end+1) == ' ' && prepositions.Has(in, last+1) && (i > last+2 || !idWords.Has(in, i))
		if in.Word(i) == "to" && delivered.Has(in, i-1) {
			continue
		}
		if start := int(in.Words[i].Start); !labelled && (!copulas.Has(in, i) || !scan.OneOf(in.S[start-1], " '") && in.S[start-1] < utf8.RuneSelf && !in.IsWide(start)) {
			continue
		}
		tries++
		stated := i == last+1 && in.Word(i) != "to" && in.Word(i) != "as" && in.Word(i) != "s" && mention.Cues.Has(password)
		for n := 0; n < 2 && asides.Has(in, i+1) && in.Gap(i+1) == " "; n++ {
			i++
			end = int(in.Words[i].End)
		}
		if start := leadIn.Skip(near(in, end), end); (start > end || in.IsWide(int(in.Words[i].Start))) &&
			takeSpoken(in, mention, start, true, stated) {
			findSecond(in, mention)
			return
		}
	}
}

// findSecond reads on from the password that was found last: "... or x1y2z3", "... and the new one is x1y2z3".
func findSecond(in *site.Input, mention *hint.Mention) {
	if len(in.Matches) == 0 || !mention.Cues.Has(password) {
		return
	}
	end := in.Matches[len(in.Matches)-1].End
	rest := strings.TrimLeft(near(in, end)[end:], quotes+",.")
	rest = rest[:min(len(rest), len(" and I changed the new one to "))]
	for _, link := range [...]string{" or ", " one is ", " one was ", " it to "} {
		if at := strings.Index(rest, link); at == 0 || at > 0 && link != " or " && spokenText.HasAll(rest[:at]) {
			start := end + strings.Index(in.S[end:], link) + len(link)
			if value := in.S[start:symbolic.Skip(near(in, start), start)]; hasDigit(value) && looksChosen(value) {
				takeSpoken(in, mention, start, true, false)
			}
			return
		}
	}
}

// labelEnd returns where the colon is in "Password (again):" and "Password....:", or else pos.
func labelEnd(in *site.Input, pos int) int {
	const longest = 32
	s := in.S[:min(len(in.S), pos+longest)]
	end := leaders.Skip(s, pos)
	if in.Byte(end) == '(' {
		end = closingBrackets.Next(s, end) + 1
	}
	if end < len(s) && s[end] == ':' && in.Byte(end+1) == ' ' && in.Byte(pos) != '(' {
		return end
	}
	return pos
}

// takenOver returns where a later keyword of the same kind starts, which speaks for the words after it.
func takenOver(in *site.Input, mention *hint.Mention) int {
	const farthest = 64
	kind := keyword
	if mention.Cues.Has(password) {
		kind = password
	} else if mention.Cues.Has(code) {
		kind = code
	}
	if start, ok := in.CueAfter(kind, mention.End, farthest); ok {
		return start
	}
	return len(in.S)
}

// isJudgedAsPair is true of the keyword in "password: x", whose value AtPair has read, unless Markdown or YAML marks lead to it.
func isJudgedAsPair(in *site.Input, mention *hint.Mention) bool {
	later := in.PairsFrom(mention.End)
	if len(later) == 0 || later[0].Start > mention.End+len(`: "`) || !later[0].Key.Has(hint.Secret) {
		return false
	}
	first := in.S[later[0].Start]
	return first < utf8.RuneSelf && (!scan.OneOf(first, "*|-=>") || !scan.IsSpace(in.Byte(later[0].End)))
}

// findNamedAfter finds the secret in "x1y2z3 is my password" and "482913 is your verification code".
func findNamedAfter(in *site.Input, mention *hint.Mention) {
	keyword := in.WordAt(mention.Start)
	const mostBetween = 3 // "a good"
	for is := keyword - 2; is > 0 && is >= keyword-mostBetween && in.Gap(is+1) == " " && in.Gap(is+2) == " "; is-- {
		end := int(in.Words[is].Start) - 1
		if word := in.Word(is); word != "is" && word != "as" && word != "into" && (word != "for" || !owners.Has(in, is+1)) || in.S[end] != ' ' {
			continue
		}
		start := skipBack(printable, in.S, end, maxLead)
		if from, to, ok := quoted(in, start); ok && to < end {
			start, end = from, to
		}
		value := in.S[start:end]
		if decimal.HasAll(value) && owners.Has(in, is+1) && isSpokenNumber(in, mention, start, end, true) ||
			mention.Cues.Has(password) && looksChosen(value) && !isStandIn(in, start, end) && !isCode(in, start, end) &&
				!isTerm(in, start, end) && !strings.ContainsAny(value, "_=,()") {
			in.Add(proseRule, start, end)
		}
		return
	}
}

// findOneTimeCode finds the digits in "your code is 482913".
func findOneTimeCode(in *site.Input, mention *hint.Mention) {
	start := leadIn.Skip(near(in, mention.End), mention.End)
	end, before := min(in.DigitsEnd(start), len(in.S)), in.WordAt(mention.Start)-1
	if end-start == len("482913") && !in.IsWord(end) && before >= 0 && (owners.Has(in, before) || strings.EqualFold(in.Word(before), "the")) {
		in.Add(proseRule, start, end)
	}
}

var (
	printable    = scan.SetOf(digits + letters + quotes + "!#$%&()*+,-./:;<=>?@[]^_{|}~")
	adjectives   = site.NewWords("correct good great strong long simple old new secret random")
	owners       = site.NewWords("my your")
	afterCode    = site.NewWords("for on of number code changed set should will must i you we")
	delivered    = site.NewWords("sent emailed mailed texted link")
	prepositions = site.NewWords("for to of on für pour para voor til för")
	blockLead    = scan.SetOf(blanks + "|>-")
)
