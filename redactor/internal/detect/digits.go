package detect

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// startsRoutine has, for each byte that may follow the first word of a timestamp or a UUID, a bit for that word's length.
var startsRoutine = [256]uint16{':': 1 << 2, '/': 1 << 2, '-': 1<<4 | 1<<8}

// visitDigits visits each number, and each word that mixes letters and digits.
func (d *Detector) visitDigits() {
	blocks := d.Blocks
	for i, digits := uint(0), blocks[0].Digit; ; {
		for ; digits == 0; digits = blocks[i].Digit {
			if i++; i >= uint(len(blocks)) {
				return
			}
		}
		b := &blocks[i]
		end := uint(d.visitFrom(b.WordsBefore + bits.OnesCount64(b.First&(digits^(digits-1))) - 1))
		i = end / scan.BlockSize
		digits = blocks[i].Digit >> (end & 63) << (end & 63)
	}
}

// visitFrom visits what starts with a word that has a digit, and returns its end.
func (d *Detector) visitFrom(first int) int {
	words, lower := d.Words, d.Lower
	start, end := int(words[first].Start), int(words[first].End)
	if startsRoutine[lower[end]]>>((end-start)&15)&1 != 0 {
		if routine := routineEnd(&d.Text, start); routine > 0 {
			return routine
		}
	}
	if d.DigitsEnd(start) < end {
		d.atCode(first)
		return end
	}
	var number site.Number
	number.First, number.Last, number.Start, number.End, number.Digits = first, first, start, end, end-start
	if next := uint(first + 1); next < uint(len(words)) && scan.IsDigit(lower[words[next].Start]) {
		if d.addGroups(&number); end-start == len("200") && followsRequest(d.S[:start]) {
			return d.measuresEnd(&number)
		}
	} else {
		before := uint(first - 1)
		number.Isolated = before >= uint(len(words)) || !scan.IsDigit(lower[words[before].Start])
	}
	d.atNumber(&number)
	return number.End
}

// addGroups extends a number over the groups of digits that are joined to it.
func (d *Detector) addGroups(number *site.Number) {
	words, lower := d.Words[number.First+1:], d.Lower
	for i := range words {
		start, end := int(words[i].Start), int(words[i].End)
		if d.DigitsEnd(start) < end || (start-number.End != 1 || !digitJoiners.Has(lower[number.End])) && !d.bridges(number, start) {
			return
		}
		number.Last, number.End, number.Digits = number.Last+1, end, number.Digits+end-start
	}
}

// bridges reports whether a number goes on with the group at start, across more than one joiner.
func (d *Detector) bridges(number *site.Number, start int) bool {
	gap := d.S[number.End:start]
	if joinsDigits(gap) {
		return true
	}
	if number.Wrapped {
		return false
	}
	number.Wrapped = wrapsDigits(gap, number.Digits, d.Byte(number.Start-1), number.Last > number.First)
	return number.Wrapped
}

var digitJoiners = scan.SetOf(" -./()")

func joinsDigits(gap string) bool {
	if len(gap) == 3 {
		return gap == " - " || gap == " / "
	}
	return len(gap) > 0 && len(gap) <= 2 && digitJoiners.Has(gap[0]) && digitJoiners.Has(gap[len(gap)-1])
}

// wrapsDigits reports whether gap breaks a line in a number that is plainly unfinished after
// so many digits, which follow the byte lead. A line break alone more often parts the rows of a table.
func wrapsDigits(gap string, digits int, lead byte, grouped bool) bool {
	international := lead == '+' && grouped
	const longestGap, longestAreaCode, fewestComplete = 12, 5, 10
	if gap == "" || len(gap) > longestGap || gap[0] != '-' && gap[0] != ')' && !international || strings.Count(gap, "\n") != 1 {
		return false
	}
	switch strings.TrimSpace(gap) {
	case "-":
		return true
	case ")":
		return lead == '(' && digits <= longestAreaCode || international && digits < fewestComplete
	case "":
		return digits < fewestComplete
	}
	return false
}
