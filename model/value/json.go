package value

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep a value in a plan or in an embedded document may nest.
const MaxNesting = 500

// The ways in which valid JSON is still refused.
var (
	ErrTooDeep      = fmt.Errorf("it nests more than %d levels deep, which no real plan does", MaxNesting)
	ErrDuplicateKey = errors.New("an object in it has the same key twice, so it was edited or damaged")
)

// A Parser turns JSON that jsontext has already validated into Values, which hold on to none of it.
//
// A plan repeats itself: a resource's after is mostly its before, and like resources follow each other.
// So where the JSON goes on as a recent field did, the Parser takes that content again without reading it.
type Parser struct {
	json []byte
	at   int
	// backslash is where the next one is, so that each string need not be searched for one.
	backslash int
	open      []Value // the parts so far of every collection that is not closed yet
	orders    [32][]int
	unquoted  []byte
	err       error

	keys      map[string]*key
	anyOther  key    // stands for each name that finds keys full
	borrowers []*key // those with values that are slices of the JSON since Forget
	first     *key   // the one that the last root began with
	last      parsed // the last collection that was a field

	kept   *slabs // those of ParseToKeep
	memory *slabs // those of this call, or nil
	// wrappers is how many levels of this call are made in spare, and lent how much of that is in use.
	wrappers, lent int
	spare          []*collection
}

// Format keeps fmt from printing the JSON, which may hold secrets.
func (Parser) Format(f fmt.State, _ rune) { fmt.Fprint(f, "(a parser)") }

// Parse reads one JSON value, which must be valid.
func (p *Parser) Parse(json []byte) (Value, error) { return p.parse(json, nil, 0) }

// ParseToKeep is a faster Parse for many values that are kept together: none is collected before the others.
// The collections of the outer levels only wrap those values, and last until the next call, which uses their memory.
func (p *Parser) ParseToKeep(json []byte, outerLevels int) (Value, error) {
	if p.kept == nil {
		p.kept = new(slabs)
	}
	return p.parse(json, p.kept, outerLevels)
}

func (p *Parser) parse(json []byte, memory *slabs, wrappers int) (Value, error) {
	p.json, p.at, p.backslash, p.open, p.err = json, 0, 0, p.open[:0], nil
	p.memory, p.wrappers, p.lent = memory, wrappers, 0
	if p.keys == nil || len(p.keys) == maxKeys {
		p.keys, p.anyOther, p.borrowers, p.first = map[string]*key{}, key{}, nil, nil
	}
	root := Value{content: p.value(0, &p.first)}
	return root, p.err
}

// next skips to the start of the next token. Valid JSON needs no attention to commas and colons.
func (p *Parser) next() byte {
	json, at := p.json, p.at
	for json[at] <= ' ' || json[at] == ',' || json[at] == ':' {
		at++
	}
	p.at = at
	return json[at]
}

// value reads any value. first is where the first key of an object in it is guessed from, and noted.
func (p *Parser) value(depth int, first **key) *content {
	switch p.next() {
	case '"':
		return p.memory.scalar(String, p.string())
	case '{':
		return p.object(depth+1, first)
	case '[':
		return p.list(depth+1, first)
	case 'n':
		p.at += len("null")
		return nil
	case 't':
		p.at += len("true")
		return &yes
	case 'f':
		p.at += len("false")
		return &no
	}
	start := p.at
	for p.at < len(p.json) && isNumberByte(p.json[p.at]) {
		p.at++
	}
	return p.memory.scalar(Number, p.json[start:p.at])
}

func isNumberByte(c byte) bool {
	return isDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'
}

func (p *Parser) object(depth int, guess **key) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != '}' {
		k := p.key(guess)
		field := p.field(k, depth)
		p.open, guess = append(p.open, field), &k.next
	}
	if fields := p.leave(base); len(fields) > 0 {
		c, room := p.collection(len(fields), depth)
		return asParsed(c, Object, p.appendSorted(room, fields))
	}
	return &emptyObject
}

func (p *Parser) list(depth int, first **key) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != ']' {
		element := Value{content: p.value(depth, first)}
		p.open = append(p.open, element)
	}
	if elements := p.leave(base); len(elements) > 0 {
		c, room := p.collection(len(elements), depth)
		return asParsed(c, List, append(room, elements...))
	}
	return &emptyList
}

func asParsed(c *collection, kind Kind, parts []Value) *content {
	c.kind, c.asParsed = kind, true
	return c.fill(parts)
}

// collection makes one with room for its parts. A wrapper has the memory of an earlier one.
func (p *Parser) collection(parts, depth int) (*collection, []Value) {
	if depth > p.wrappers {
		return p.memory.collection(parts)
	}
	if p.lent == len(p.spare) {
		p.spare = append(p.spare, new(collection))
	}
	c := p.spare[p.lent]
	p.lent++
	return c, slices.Grow(c.inner.parts[:0], parts)
}

// enter opens a collection, and gives the place in p.open where its parts will start.
func (p *Parser) enter(depth int) (base int) {
	if depth > MaxNesting {
		p.err = ErrTooDeep
	}
	p.at++
	return len(p.open)
}

// leave closes a collection, and gives its parts. They last until the next one is read.
func (p *Parser) leave(base int) []Value {
	p.at++
	parts := p.open[base:]
	p.open = p.open[:base]
	return parts
}

// appendSorted appends the fields of an object in the order of their names. Objects of one size as a rule
// have their keys in the same order, so it first tries the order that sorted the last one.
func (p *Parser) appendSorted(sorted, fields []Value) []Value {
	order := p.orders[len(fields)%len(p.orders)]
	if len(order) != len(fields) || !ascends(fields, order) {
		order = order[:0]
		for i := range fields {
			order = append(order, i)
		}
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(fields[a].Name(), fields[b].Name()) })
		p.orders[len(fields)%len(p.orders)] = order
		if !ascends(fields, order) {
			p.err = ErrDuplicateKey
		}
	}
	for _, from := range order {
		sorted = append(sorted, fields[from])
	}
	return sorted
}

func ascends(fields []Value, order []int) bool {
	for i := 1; i < len(order); i++ {
		a, b := fields[order[i-1]].Name(), fields[order[i]].Name()
		if b == "" || (a == "" || a[0] >= b[0]) && a >= b {
			return false
		}
	}
	return true
}

// string gives a slice of the JSON, or of a buffer if it has escapes to undo. It lasts until the next call.
func (p *Parser) string() []byte {
	start := p.at
	rest := p.json[start+1:]
	end := bytes.IndexByte(rest, '"')
	if p.backslash <= start {
		p.backslash = len(p.json)
		if i := bytes.IndexByte(rest, '\\'); i >= 0 {
			p.backslash = start + 1 + i
		}
	}
	if p.backslash > start+end {
		p.at += end + 2
		return rest[:end]
	}
	for end = 0; rest[end] != '"'; end++ {
		if rest[end] == '\\' {
			end++
		}
	}
	p.at += end + 2
	p.unquoted, _ = jsontext.AppendUnquote(p.unquoted[:0], p.json[start:p.at]) // it is valid, so this cannot fail
	return p.unquoted
}

// ParseJSON reads a JSON object or array.
func ParseJSON(text string) (Value, bool) {
	json := jsontext.Value(text)
	if !json.IsValid(jsontext.AllowDuplicateNames(true)) {
		return Value{}, false
	}
	p := spareParsers.Get().(*Parser)
	defer spareParsers.Put(p)
	root, err := p.Parse(json)
	return root, err == nil && root.HasParts()
}

var spareParsers = sync.Pool{New: func() any { return new(Parser) }}
