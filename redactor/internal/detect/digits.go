package detect

import (
	"math/bits"
	"strings"

	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

// visitDigits visits each number, and each word that mixes letters and digits.
func (d *Detector) visitDigits() {
	for i, done := 0, 0; i < len(d.Blocks); i = max(i+1, done>>6) {
		b := &d.Blocks[i]
		for base := i * scan.BlockSize; done < base+scan.BlockSize; {
			rest := b.Digit & (^uint64(0) << (max(done-base, 0) & 63))
			if rest == 0 {
				break
			}
			bit := bits.TrailingZeros64(rest)
			done = d.visitFrom(b.WordsBefore + bits.OnesCount64(b.First<<(^bit&63)) - 1)
		}
	}
}

// startsRoutine has, for each length, the byte that follows the first word of a timestamp or a UUID.
var startsRoutine = [16]byte{2: ':', 4: '-', 8: '-'}

// visitFrom visits what starts with a word that has a digit, and returns its end.
func (d *Detector) visitFrom(first int) int {
	in := &d.Input
	start, end := int(in.Words[first].Start), int(in.Words[first].End)
	if next := in.Lower[end]; next == startsRoutine[(end-start)&15] && next != 0 {
		if routine := routineEnd(&in.Text, start); routine > 0 {
			return routine
		}
	}
	if in.DigitsEnd(start) < end {
		d.atCode(first)
		return end
	}
	var number site.Number
	number.First, number.Last, number.Start, number.End, number.Digits = first, first, start, end, end-start
	number.Isolated = first == 0 || !scan.IsDigit(in.S[in.Words[first-1].Start])
	for _, next := range in.Words[first+1:] {
		nextStart, nextEnd := int(next.Start), int(next.End)
		if !scan.IsDigit(in.S[nextStart]) {
			break
		}
		number.Isolated = false
		gap := in.S[number.End:nextStart]
		wraps := !joinsDigits(gap)
		if wraps && (number.Wrapped || !wrapsDigits(gap, number.Digits, in.Byte(start-1), number.Last > first)) || in.DigitsEnd(nextStart) < nextEnd {
			break
		}
		number.Last, number.End, number.Digits, number.Wrapped = number.Last+1, nextEnd, number.Digits+nextEnd-nextStart, number.Wrapped || wraps
	}
	d.atNumber(&number)
	return number.End
}

var digitJoiners = scan.NewSet(" -./()", false)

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
