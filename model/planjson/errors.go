package planjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// HowToMakeAPlan is the advice for anyone who has something other than a plan.
const HowToMakeAPlan = "Make a plan with:\n  terraform plan -out=tfplan\n  terraform show -json tfplan > plan.json"

// ErrSavedPlan is a plan that only Terraform can turn into JSON: a binary one, an encrypted one,
// or the bookmark of a run on HCP Terraform.
var ErrSavedPlan = errors.New("it is a saved plan, which must go through terraform show -json")

// ErrEncryptedPlan is an ErrSavedPlan that only OpenTofu can read.
var ErrEncryptedPlan = fmt.Errorf("%w; this one is encrypted, so that takes OpenTofu", ErrSavedPlan)

// ErrNotJSON is input that does not start as JSON. It may be plan text.
var ErrNotJSON = notAPlan("it is not a plan: it starts with something other than JSON")

// ErrTooLarge is input past MaxBytes.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d GiB", MaxBytes>>30)

// IsSomethingElse reports whether an error says that the input is whole, and no plan: a state, or other JSON.
func IsSomethingElse(err error) bool {
	return errors.Is(err, errState) || errors.Is(err, errOtherJSON)
}

var (
	errEmpty     = notAPlan("it is empty; the command that wrote it may have failed")
	errTruncated = notAPlan("it is truncated: the JSON stops half-way")
	errState     = notAPlan("it is a state, not a plan; " +
		"terraform show -json prints the state unless it is given a plan file")
	errLog          = notAPlan("it is the log that terraform plan -json prints, which holds no values")
	errOtherJSON    = notAPlan("it is JSON, but not a Terraform plan")
	errTrailingText = notAPlan("something other than JSON follows the plan; " +
		"standard error may have gone into the same file")
)

func notAPlan(cause string) error { return errors.New(cause + ".\n" + HowToMakeAPlan) }

func malformed(part string) error {
	return notAPlan("it is not a valid plan: its " + part + " has the wrong form")
}

// whyNotJSON names what input is, from its first bytes.
func whyNotJSON(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return ErrSavedPlan
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return errors.New("it is compressed with gzip; pipe it in with: gunzip -c FILE | plansift")
	case bytes.HasPrefix(head, []byte("P\x00K\x00")),
		bytes.HasPrefix(head, []byte("{\x00")), bytes.HasPrefix(head, []byte("\x00{")):
		return notAPlan("it is UTF-16 without a byte order mark; save it as UTF-8")
	case head[0] == '[' && jsontext.Value(head).IsValid(), head[0] == '"':
		return errOtherJSON
	}
	return ErrNotJSON
}

// explainSyntax puts into words what jsontext says of JSON that starts at an offset.
func explainSyntax(err error, offset int64) error {
	syntax, found := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errTruncated
	case !found: // it has stopped at a valid start, such as the 0 of 01
		return damagedAt(offset)
	case strings.Contains(syntax.Err.Error(), "UTF-8"):
		const cause = "byte %d is not UTF-8, so it was saved in another encoding"
		return notAPlan(fmt.Sprintf(cause, offset+syntax.ByteOffset))
	}
	return damagedAt(offset + syntax.ByteOffset)
}

// damagedAt gives the place of a syntax error and never the text there, which may be a secret.
func damagedAt(offset int64) error {
	return notAPlan(fmt.Sprintf("its JSON is truncated or damaged at byte %d", offset))
}
