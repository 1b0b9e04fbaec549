// Package planjson reads the JSON that terraform show -json prints for a plan.
package planjson

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plansift/model"
	"plansift/model/secret"
)

// MaxBytes is the size of the largest input that is read.
const MaxBytes = 1 << 30

const bufferSize = 64 << 10

// Read reads exactly one plan, and masks it.
func Read(input io.Reader) (*model.Plan, error) {
	secrets := new(secret.Set)
	plans, err := Decode(input, secrets)
	if err != nil {
		return nil, err
	}
	if len(plans) > 1 {
		return nil, errors.New("it holds several plans, where one is needed")
	}
	model.Mask(secrets, plans...)
	return plans[0], nil
}

// Decode reads one plan, or several that follow each other, and notes their secrets. The plans are not
// safe to show until they have gone through model.Mask with the same set.
func Decode(input io.Reader, secrets *secret.Set) ([]*model.Plan, error) {
	var plans []*model.Plan
	input = bufio.NewReaderSize(&limitedReader{input: input}, bufferSize)
	rest := &pushbackReader{input: transform.NewReader(input, unicode.BOMOverride(transform.Nop))}
	for {
		head, err := rest.skipToJSON()
		switch {
		case err != nil:
			return nil, err
		case len(head) == 0 && plans == nil:
			return nil, errEmpty
		case len(head) == 0:
			return plans, nil
		case head[0] != '{' && plans != nil:
			return nil, errTrailingText
		case head[0] != '{' || bytes.HasPrefix(head, []byte("{\x00")):
			return nil, whyNotJSON(head)
		}
		// The parser refuses duplicate keys in all that is used, at a fraction of the decoder's cost.
		decoder := jsontext.NewDecoder(rest, jsontext.AllowDuplicateNames(true))
		plan, err := decodePlan(decoder, secrets)
		if err != nil {
			return nil, explainSyntax(err)
		}
		plans = append(plans, plan)
		rest.pending = append(bytes.Clone(decoder.UnreadBuffer()), rest.pending...)
	}
}

// A pushbackReader gives back what a decoder read past the end of its plan.
type pushbackReader struct {
	pending []byte
	input   io.Reader
}

func (p *pushbackReader) Read(buffer []byte) (int, error) {
	if len(p.pending) == 0 {
		return p.input.Read(buffer)
	}
	n := copy(buffer, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}

// skipToJSON passes over white space and the lines that setup-terraform before v3 puts around a
// command's output. It returns the first bytes of what comes next, which stay unread.
func (p *pushbackReader) skipToJSON() ([]byte, error) {
	inWrapperLine := false
	for {
		more, err := io.ReadAll(io.LimitReader(p.input, int64(bufferSize-len(p.pending))))
		if err != nil {
			return nil, err
		}
		p.pending = append(p.pending, more...)
		trimmed := bytes.TrimLeft(p.pending, " \t\r\n\ufeff")
		switch {
		case len(p.pending) == 0:
			return nil, nil
		case inWrapperLine:
			var ended bool
			_, p.pending, ended = bytes.Cut(p.pending, []byte("\n"))
			inWrapperLine = !ended
		case len(trimmed) < len(p.pending):
			p.pending = trimmed
		case bytes.HasPrefix(p.pending, []byte("[command]")), bytes.HasPrefix(p.pending, []byte("::")):
			inWrapperLine = true
		default:
			return p.pending, nil
		}
	}
}

type limitedReader struct {
	input io.Reader
	read  int64
}

func (l *limitedReader) Read(buffer []byte) (int, error) {
	n, err := l.input.Read(buffer)
	l.read += int64(n)
	if l.read > MaxBytes {
		return 0, ErrTooLarge
	}
	return n, err
}
