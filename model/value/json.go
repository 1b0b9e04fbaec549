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
	keys      *[keySlots]key
	first     *key   // that the last root began with
	last      parsed // the last collection that was a field
	orders    [32][]int
	unquoted  []byte
	err       error

	wrappers int           // how many levels
	spare    []*collection // their memory
	lent     int           // how much of it is in use
}

// A key is what the Parser remembers of a name, until another with the same hash takes its place.
type key struct {
	name   *string
	quoted string // as the JSON spells it
	values recent[parsed]
	// next is the key that last followed it, and first the one that its object last began with.
	next, first *key
}

// parsed is a content with the JSON that it was made of.
type parsed struct {
	json    []byte
	content *content
}

// Format keeps fmt from printing the JSON, which may hold secrets.
func (Parser) Format(f fmt.State, _ rune) { fmt.Fprint(f, "(a parser)") }

// Forget lets go of the JSON that was parsed. Call it before any of those bytes are overwritten.
func (p *Parser) Forget() {
	p.last = parsed{}
	for i := 0; p.keys != nil && i < len(p.keys); i++ {
		p.keys[i].values = recent[parsed]{}
	}
}

// Parse reads one JSON value, which must be valid.
func (p *Parser) Parse(json []byte) (Value, error) { return p.ParseWrapped(json, 0) }

// ParseWrapped is Parse for JSON whose outer levels only wrap what is kept. The objects of those levels last
// until the next call, which uses their memory again.
func (p *Parser) ParseWrapped(json []byte, levels int) (Value, error) {
	p.json, p.at, p.backslash, p.open, p.err = json, 0, 0, p.open[:0], nil
	p.wrappers, p.lent = levels, 0
	if p.keys == nil {
		p.keys = new([keySlots]key)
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
		return &content{kind: String, text: string(p.string())}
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
	return &content{kind: Number, text: string(p.json[start:p.at])}
}

func isNumberByte(c byte) bool {
	return isDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'
}

func (p *Parser) object(depth int, guess **key) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != '}' {
		k := p.key(*guess)
		if *guess != k {
			*guess = k
		}
		field := p.field(k, depth)
		p.open, guess = append(p.open, field), &k.next
	}
	switch fields := p.leave(base); {
	case len(fields) == 0:
		return &emptyObject
	case depth <= p.wrappers:
		return p.wrapper(fields)
	default:
		return asParsed(new(collection), Object, p.appendSorted(make([]Value, 0, len(fields)), fields))
	}
}

func (p *Parser) list(depth int, first **key) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != ']' {
		element := Value{content: p.value(depth, first)}
		p.open = append(p.open, element)
	}
	if elements := p.leave(base); len(elements) > 0 {
		return asParsed(new(collection), List, slices.Clone(elements))
	}
	return &emptyList
}

func asParsed(c *collection, kind Kind, parts []Value) *content {
	c.kind, c.asParsed = kind, true
	return c.fill(parts)
}

// wrapper makes an object in the memory of an earlier one.
func (p *Parser) wrapper(fields []Value) *content {
	if p.lent == len(p.spare) {
		p.spare = append(p.spare, new(collection))
	}
	c := p.spare[p.lent]
	p.lent++
	return asParsed(c, Object, p.appendSorted(c.inner.parts[:0], fields))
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

// key reads the name of a field, which as a rule is the one that is guessed.
func (p *Parser) key(guess *key) *key {
	start := p.at
	if rest := p.json[start:]; guess != nil && len(rest) > len(guess.quoted) && string(rest[:len(guess.quoted)]) == guess.quoted {
		p.at += len(guess.quoted)
		return guess
	}
	name := p.string()
	k := &p.keys[slotOf(name)]
	if quoted := p.json[start:p.at]; k.quoted != string(quoted) {
		k.name, k.quoted = new(string(name)), string(quoted)
	}
	return k
}

func (p *Parser) field(k *key, depth int) Value {
	name, opener, first := k.name, p.next(), &k.first
	// null, true and false are as quick to read as to look up, and a wrapper does not last.
	if isLower(opener) || depth < p.wrappers && (opener == '{' || opener == '[') {
		return Value{name, p.value(depth, first)}
	}
	start, rest := p.at, p.json[p.at:]
	for i := range k.values.items {
		if seen := &k.values.items[i]; seen.starts(rest) {
			p.at += len(seen.json)
			return Value{name, seen.content}
		}
	}
	// A collection is also often the last one under another name: a no-op's after, tags_all.
	read := p.last
	if read.starts(rest) {
		p.at += len(read.json)
	} else {
		read.content = p.value(depth, first)
		read.json = p.json[start:p.at]
	}
	if p.err == nil {
		k.values.add(read)
		if read.content.inner != nil {
			p.last = read
		}
	}
	return Value{name, read.content}
}

// starts reports whether the JSON of a field's value is the same. Its last byte rules most others out.
func (p *parsed) starts(json []byte) bool {
	end := len(p.json)
	return end > 0 && end < len(json) && json[end-1] == p.json[end-1] && !isNumberByte(json[end]) &&
		bytes.Equal(json[:end], p.json)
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
