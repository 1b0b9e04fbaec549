// Package planjson reads the JSON that terraform show -json prints for a plan.
package planjson

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plansift/model"
	"plansift/model/secret"
	"plansift/model/value"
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
	json := &stream{input: transform.NewReader(input, unicode.BOMOverride(transform.Nop))}
	for {
		head, err := skipToJSON(json)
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
			return nil, whyNotJSON(json.unread)
		}
		plan, err := decodePlan(json, secrets)
		if errors.Is(err, value.ErrDuplicateKey) {
			err = notAPlan(err.Error())
		}
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
}

// skipToJSON passes over white space and the lines that setup-terraform before v3 puts around a
// command's output. It returns the first bytes of what comes next, which stay unread.
func skipToJSON(json *stream) ([]byte, error) {
	const byteOrderMark = "\ufeff"
	for {
		head, err := json.ahead()
		switch {
		case bytes.HasPrefix(head, []byte(byteOrderMark)):
			json.advance(len(byteOrderMark))
		case bytes.HasPrefix(head, []byte("[command]")), bytes.HasPrefix(head, []byte("::")):
			if err := json.skipLine(); err != nil {
				return nil, err
			}
		default:
			return head, err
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
