package value

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// tokens steps through JSON for a Parser. It checks the punctuation, and leaves numbers, escapes and all but
// ASCII to jsontext.
type tokens struct {
	json     []byte
	at       int
	unquoted []byte
	err      error
}

// fail keeps the first error, and ends the JSON so that every loop stops.
func (t *tokens) fail(err error) {
	if t.err == nil {
		t.err = err
	}
	t.at = len(t.json)
}

// next skips white space, and gives the byte that follows, or 0 at the end.
func (t *tokens) next() byte {
	for ; t.at < len(t.json); t.at++ {
		if c := t.json[t.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

func (t *tokens) word(expected string) {
	if bytes.HasPrefix(t.json[t.at:], []byte(expected)) {
		t.at += len(expected)
	} else {
		t.fail(ErrSyntax)
	}
}

// hasParts takes a collection's opener, and its closer too if it is empty.
func (t *tokens) hasParts(closer byte) bool {
	if t.err != nil {
		return false
	}
	t.at++
	if t.next() != closer {
		return true
	}
	t.at++
	return false
}

// hasMore takes the comma or the closer that follows a part.
func (t *tokens) hasMore(closer byte) bool {
	c := t.next()
	if c != ',' && c != closer {
		t.fail(ErrSyntax)
		return false
	}
	t.at++
	return c == ','
}

func (t *tokens) number() []byte {
	start := t.at
	for t.at < len(t.json) && isNumberByte(t.json[t.at]) {
		t.at++
	}
	text := t.json[start:t.at]
	if !jsontext.Value(text).IsValid() {
		t.fail(ErrSyntax)
	}
	return text
}

func isNumberByte(c byte) bool {
	return isDigit(c) || c == '-' || c == '+' || c == '.' || c|0x20 == 'e'
}

// plain holds the bytes of a string that stand for themselves, and need no check.
var plain = func() (set [256]bool) {
	for c := ' '; c <= '~'; c++ {
		set[c] = c != '"' && c != '\\'
	}
	return set
}()

// string gives a slice of the JSON, or of a buffer if it had to be decoded. It lasts until the next call.
// Where the text is not wanted, the escapes that fill an embedded document are left as they are.
func (t *tokens) string(wanted bool) []byte {
	json, start, decodes := t.json, t.at, false
	for end := start + 1; end < len(json) && json[start] == '"'; end++ {
		for end < len(json)-1 && plain[json[end]] {
			end++
		}
		switch c := json[end]; {
		case c == '"' && decodes:
			t.at = end + 1
			return t.decode(json[start:t.at])
		case c == '"':
			t.at = end + 1
			return json[start+1 : end]
		case c == '\\' && end < len(json)-1:
			end++
			decodes = decodes || wanted || json[end] != '"' && json[end] != 'n'
		default:
			decodes = true
		}
	}
	t.fail(ErrSyntax)
	return nil
}

func (t *tokens) decode(quoted []byte) []byte {
	var err error
	t.unquoted, err = jsontext.AppendUnquote(t.unquoted[:0], quoted)
	if err != nil {
		t.fail(ErrSyntax)
	}
	return t.unquoted
}
