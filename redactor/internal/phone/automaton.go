package phone

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// automaton matches a string of digits against up to 64 patterns at once, in
// one table look-up a digit.
type automaton struct {
	next    [][10]uint16 // state 0 is dead and state 1 is the start
	matched []uint64
}

// match returns one bit for each pattern that matches the whole of digits.
func (a *automaton) match(digits []byte) uint64 {
	state := uint16(1)
	for _, c := range digits {
		if state = a.next[state][c-'0']; state == 0 {
			break
		}
	}
	return a.matched[state]
}

// newAutomaton builds the automaton by subset construction.
func newAutomaton(patterns []string) *automaton {
	var program []syntax.Inst
	var start []uint32
	for bit, pattern := range patterns {
		compiled, err := syntax.Compile(mustParse(pattern).Simplify())
		if err != nil {
			panic(err)
		}
		base := uint32(len(program))
		for _, inst := range compiled.Inst {
			inst.Out += base
			if inst.Arg += base; inst.Op == syntax.InstMatch {
				inst.Arg = uint32(bit)
			} else if len(inst.Rune) > 0 {
				inst.Arg = 0 // flags
			}
			program = append(program, inst)
		}
		start = follow(program, start, base+uint32(compiled.Start))
	}

	a := new(automaton)
	sets := [][]uint32{nil, start}
	states := map[string]uint16{"": 0}
	var key []byte
	var targets []uint32
	for state := 0; state < len(sets); state++ {
		var row [10]uint16
		var matched uint64
		for digit := range row {
			targets, key = targets[:0], key[:0]
			for _, pc := range sets[state] {
				if inst := &program[pc]; inst.Op == syntax.InstMatch {
					matched |= 1 << inst.Arg
				} else if inst.MatchRune(rune('0' + digit)) {
					targets = follow(program, targets, inst.Out)
				}
			}
			slices.Sort(targets)
			targets = slices.Compact(targets)
			for _, pc := range targets {
				key = binary.LittleEndian.AppendUint32(key, pc)
			}
			target, ok := states[string(key)]
			if !ok {
				target = uint16(len(sets))
				states[string(key)], sets = target, append(sets, slices.Clone(targets))
			}
			row[digit] = target
		}
		a.next, a.matched = append(a.next, row), append(a.matched, matched)
	}
	return a
}

// follow appends the instructions that read a digit or end a match and are reached from pc without reading.
func follow(program []syntax.Inst, set []uint32, pc uint32) []uint32 {
	switch inst := &program[pc]; inst.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		return follow(program, follow(program, set, inst.Out), inst.Arg)
	case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
		return follow(program, set, inst.Out)
	case syntax.InstFail:
		return set
	default:
		return append(set, pc)
	}
}

func mustParse(pattern string) *syntax.Regexp {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		panic(err)
	}
	return parsed
}
