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
	recent    recent[parsed]
	last      parsed // the last collection that was a field
	orders    [32][]int
	unquoted  []byte
	err       error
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
	p.recent.forget()
}

// Parse reads one JSON value, which must be valid.
func (p *Parser) Parse(json []byte) (Value, error) {
	p.json, p.at, p.backslash, p.open, p.err = json, 0, 0, p.open[:0], nil
	root := Value{content: p.value(0)}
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

func (p *Parser) value(depth int) *content {
	switch p.next() {
	case '"':
		return &content{kind: String, text: string(p.string())}
	case '{':
		return p.object(depth + 1)
	case '[':
		return p.list(depth + 1)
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

func (p *Parser) object(depth int) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != '}' {
		field := p.field(depth)
		p.open = append(p.open, field)
	}
	if fields := p.leave(base); len(fields) > 0 {
		return newCollection(Object, p.sorted(fields)).content
	}
	return &emptyObject
}

func (p *Parser) list(depth int) *content {
	base := p.enter(depth)
	for p.err == nil && p.next() != ']' {
		element := Value{content: p.value(depth)}
		p.open = append(p.open, element)
	}
	if elements := p.leave(base); len(elements) > 0 {
		return newCollection(List, slices.Clone(elements)).content
	}
	return &emptyList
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

func (p *Parser) field(depth int) Value {
	key := p.string()
	lately := p.recent.at(hashName(key))
	if lately.name != string(key) {
		lately.name = string(key)
	}
	name, first := lately.name, p.next()
	if isLower(first) { // null, true and false are as quick to read as to look up
		return Value{name, p.value(depth)}
	}
	start, rest := p.at, p.json[p.at:]
	for i := range lately.items {
		if seen := &lately.items[i]; seen.starts(rest) {
			p.at += len(seen.json)
			return Value{name, seen.content}
		}
	}
	// A collection is also often the last one under another name: a no-op's after, tags_all.
	read := p.last
	if read.starts(rest) {
		p.at += len(read.json)
	} else {
		read.content = p.value(depth)
		read.json = p.json[start:p.at]
	}
	if p.err == nil {
		*lately.oldest() = read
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

// sorted copies the fields of an object in the order of their names. Objects of one size as a rule
// have their keys in the same order, so it first tries the order that sorted the last one.
func (p *Parser) sorted(fields []Value) []Value {
	order := p.orders[len(fields)%len(p.orders)]
	if len(order) != len(fields) || !ascends(fields, order) {
		order = order[:0]
		for i := range fields {
			order = append(order, i)
		}
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(fields[a].name, fields[b].name) })
		p.orders[len(fields)%len(p.orders)] = order
		if !ascends(fields, order) {
			p.err = ErrDuplicateKey
		}
	}
	sorted := make([]Value, len(order))
	for i, from := range order {
		sorted[i] = fields[from]
	}
	return sorted
}

func ascends(fields []Value, order []int) bool {
	for i := 1; i < len(order); i++ {
		a, b := fields[order[i-1]].name, fields[order[i]].name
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
