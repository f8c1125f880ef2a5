package redactor

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/operator"
	"github.com/scrim/scrim/redactor/internal/site"
)

const (
	opReplace = "replace"
	opNumber  = "number"
	opMask    = "mask"
	opHash    = "hash"
	opEncrypt = "encrypt"
	opRemove  = "remove"
	opKeep    = "keep"
)

var operatorTypes = []string{opReplace, opNumber, opMask, opHash, opEncrypt, opRemove, opKeep}

func (r *Redactor) operatorFor(entity *site.Entity) *Operator {
	if op := r.operators[entity]; op != nil {
		return op
	}
	return &r.defaultOperator
}

func (r *Redactor) keeps(entity *site.Entity) bool {
	return r.anyKeep && entity != nil && entity != mediaEntity && r.operatorFor(entity).Type == opKeep
}

// replacement returns what takes the place of value.
func (rec *Record) replacement(entity *site.Entity, value string) string {
	if rec.writer.replace != nil {
		return rec.writer.replace(entity.Name, strings.Clone(value))
	}
	switch op := rec.r.operatorFor(entity); op.Type {
	case opNumber:
		return "<" + entity.Name + "_" + strconv.Itoa(rec.number(entity, value)) + ">"
	case opMask:
		return operator.Mask(value, cmp.Or(op.MaskChar, "*"), op.KeepFirst, op.KeepLast)
	case opHash:
		return "<" + entity.Name + "_" + rec.hash(entity.Name, rec.r.spell(entity.Spelling, value).value) + ">"
	case opEncrypt:
		return rec.r.keyring.Encrypt(entity.Name, value, false)
	case opRemove:
		return ""
	case opKeep:
		return value
	default:
		if op.NewValue != nil {
			return *op.NewValue
		}
		return entity.Placeholder()
	}
}

// seriesReplacement is like replacement, but the same for the same original
// bytes and different for different ones.
func (rec *Record) seriesReplacement(entity *site.Entity, value, original string) string {
	switch op := rec.r.operatorFor(entity); {
	case op.Type == opNumber, op.Type == opReplace && op.NewValue == nil:
		return "<" + entity.Name + "_" + rec.hash(seriesDomain, original) + ">"
	case op.Type == opHash && original == rec.r.spell(entity.Spelling, value).value:
		return rec.replacement(entity, value)
	case op.Type == opEncrypt && original == value:
		return rec.r.keyring.Encrypt(entity.Name, value, true)
	case op.Type == opEncrypt:
		return rec.r.keyring.Encrypt(entity.Name, value, true) + "~" + rec.hash(seriesDomain, original)
	}
	return rec.replacement(entity, value) + "~" + rec.hash(seriesDomain, original)
}

func (rec *Record) hash(domain, value string) string {
	if rec.writer.hasher == nil {
		rec.writer.hasher = operator.NewHasher(string(rec.r.hashKey))
	}
	return rec.writer.hasher.Sum(domain, value)
}

// numbering gives each value of an entity in a record its own number.
type numbering struct {
	given map[numbered]int
	last  map[string]int
	// taken is the numbers that an earlier pass left in the record.
	taken map[numbered]bool
}

type numbered struct{ entity, value string }

func (rec *Record) number(entity *site.Entity, value string) int {
	n := &rec.writer.numbers
	if n.given == nil {
		*n = numbering{map[numbered]int{}, map[string]int{}, map[numbered]bool{}}
		for i := range rec.leaves {
			text := rec.leaves[i].text.S
			for p, ok := rec.r.names.Next(text, 0); ok; p, ok = rec.r.names.Next(text, p.End) {
				n.taken[numbered{p.Entity, strconv.Itoa(p.Number)}] = true
			}
		}
	}
	key := numbered{entity.Name, rec.r.spell(entity.Spelling, value).value}
	number, ok := n.given[key]
	if !ok {
		for number = n.last[entity.Name] + 1; n.taken[numbered{entity.Name, strconv.Itoa(number)}]; {
			number++
		}
		n.given[key], n.last[entity.Name] = number, number
	}
	return number
}
