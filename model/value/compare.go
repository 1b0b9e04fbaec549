package value

import (
	"bytes"
	"hash/maphash"
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two values are the same, secrets included. Numbers are compared as exact
// decimals. Two unknowns count as equal, so ask HasUnknown where that matters.
func (v Value) Equal(other Value) bool { return v.content == other.content || equal(v, other) }

func equal(a, b Value) bool {
	if a.Kind() != b.Kind() {
		return false
	}
	if !a.IsCollection() {
		return a.rawText() == b.rawText() || a.Kind() == Number && SameNumber(a.rawText(), b.rawText())
	}
	as, bs := a.parts(), b.parts()
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		if !as[i].Equal(bs[i]) || !as[i].name.equal(bs[i].name) {
			return false
		}
	}
	return true
}

// DifferingFields gives, in order, the names under which Field finds other values in two objects.
// What is no object has no names of its own.
func DifferingFields(a, b Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for as, bs := a.fields(), b.fields(); len(as) > 0 || len(bs) > 0; {
			var field, other Value
			switch {
			case len(as) > 0 && len(bs) > 0 && as[0].name.equal(bs[0].name):
				field, other, as, bs = as[0], bs[0], as[1:], bs[1:]
			case len(bs) == 0 || len(as) > 0 && as[0].Name() < bs[0].Name():
				field, other, as = as[0], b.missingField(), as[1:]
			default:
				field, other, bs = bs[0], a.missingField(), bs[1:]
			}
			if !field.Equal(other) && !yield(field.Name()) {
				return
			}
		}
	}
}

func (v Value) fields() []Value {
	if v.Kind() != Object {
		return nil
	}
	return v.Parts()
}

// SameNumber reports whether two decimal numbers, such as 1e3 and 1000.0, are exactly equal.
func SameNumber(a, b string) bool { return a == b || canonicalNumber(a) == canonicalNumber(b) }

// canonicalNumber works on the digits, so that 1e999999999 costs no more than 1.
func canonicalNumber(number string) string {
	mantissa, exponentText, scientific := strings.Cut(strings.ToLower(number), "e")
	exponent := 0
	if scientific {
		parsed, err := strconv.ParseInt(exponentText, 10, 32)
		if err != nil {
			return number
		}
		exponent = int(parsed)
	}
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return "0"
	}
	if negative {
		significant, digits = "-"+significant, "-"+digits
	}
	return significant + "e" + strconv.Itoa(exponent-len(fraction)+len(digits)-len(significant))
}

// The seed is random, so a hash tells nothing about a secret outside this process.
var hashSeed = maphash.MakeSeed()

// Hash is equal for equal values. It differs from run to run, so no order may depend on it.
func (v Value) Hash() uint64 { return hash(&v) }

func hash(v *Value) uint64 {
	sum := uint64(v.Kind()) + 1
	switch v.Kind() {
	case List, Object:
		for i := range v.parts() {
			sum = mix(mix(sum, v.parts()[i].nameHash()), hash(&v.parts()[i]))
		}
		return sum
	case Number:
		return mix(sum, maphash.String(hashSeed, canonicalNumber(v.rawText())))
	}
	return mix(sum, maphash.String(hashSeed, v.rawText()))
}

func mix(sum, next uint64) uint64 { return sum*1099511628211 ^ next }

// AppendCanonical writes bytes that are the same for equal values and for no others, secrets included.
// A field that is null counts as absent, since plan text leaves those out.
func (r Raw) AppendCanonical(out []byte) []byte { return appendCanonical(out, r.v) }

func appendCanonical(out []byte, v *Value) []byte {
	out = append(out, 'A'+byte(v.Kind()))
	switch v.Kind() {
	case List, Object:
		for i := range v.parts() {
			if part := &v.parts()[i]; v.Kind() == List || part.Kind() != Null {
				out = appendCanonical(appendSized(out, part.Name()), part)
			}
		}
		return append(out, ';')
	case Number:
		return appendSized(out, canonicalNumber(v.rawText()))
	}
	return appendSized(out, v.rawText())
}

func appendSized(out []byte, text string) []byte {
	return append(append(strconv.AppendInt(out, int64(len(text)), 10), ':'), text...)
}

// InSetOrder reports whether a list's elements stand in the order in which Terraform writes a set.
// A list that is out of that order is certainly no set.
func (v Value) InSetOrder() bool {
	if len(v.parts()) > 0 && v.parts()[0].Kind() != Object {
		return slices.IsSortedFunc(v.parts(), compareScalars)
	}
	var previous, current []byte
	for i := range v.parts() {
		current = appendSetKey(current[:0], &v.parts()[i], true)
		if bytes.Compare(previous, current) > 0 {
			return false
		}
		previous, current = current, previous
	}
	return true
}

func compareScalars(a, b Value) int {
	if a.Kind() != b.Kind() {
		return int(a.Kind()) - int(b.Kind())
	}
	if a.Kind() == Number {
		x, okX := new(big.Float).SetString(a.rawText())
		y, okY := new(big.Float).SetString(b.rawText())
		if okX && okY {
			return x.Cmp(y)
		}
	}
	return strings.Compare(a.rawText(), b.rawText())
}

// appendSetKey writes text that sorts as the elements of a cty set do: field by field,
// with strings before numbers, unknowns, booleans and null, in that order.
func appendSetKey(key []byte, v *Value, block bool) []byte {
	switch v.Kind() {
	case String:
		return appendQuoted(key, v.rawText())
	case Number:
		return append(key, v.rawText()...)
	case Unknown, Unshown:
		return append(key, '?')
	case Bool:
		return append(key, v.rawText()[0]-'a'+'A')
	case Null:
		return append(key, '~')
	}
	brackets := "[]"
	if v.Kind() == Object && block {
		brackets = "<>"
	} else if v.Kind() == Object {
		brackets = "{}"
	}
	key = append(key, brackets[0])
	for i := range v.parts() {
		if brackets == "{}" {
			key = append(appendQuoted(key, v.parts()[i].Name()), ':')
		}
		key = append(appendSetKey(key, &v.parts()[i], v.Kind() == List), ';')
	}
	return append(key, brackets[1])
}

// appendQuoted is strconv.AppendQuote, which is slow for the plain text that nearly all is.
func appendQuoted(key []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.AppendQuote(key, text)
		}
	}
	return append(append(append(key, '"'), text...), '"')
}
