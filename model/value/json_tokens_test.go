package value_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	. "plansift/internal/testkit"
	"plansift/model/value"
)

// expectVerdictOfJSONText has one parser and one skipper read texts in turn, so that each may seem a repeat.
func expectVerdictOfJSONText(t rapid.TB, texts ...[]byte) {
	t.Helper()
	var parser value.Parser
	var skipper value.Skipper
	for _, text := range texts {
		_, err := parser.Parse(text)
		if !errors.Is(err, value.ErrTooDeep) && (err == nil) != jsontext.Value(text).IsValid() {
			t.Fatalf("parsing %q gives %v", text, err)
		}
		size, err := skipper.Skip(text)
		isWhole := err == nil && strings.Trim(string(text[size:]), " \t\r\n") == ""
		if isWhole != jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
			t.Fatalf("skipping %q gives %d, %v", text, size, err)
		}
	}
}

var damage = []string{
	"", " ", ",", ":", `"`, `\`, "{", "}", "[", "]", "0", "-", ".", "e", "x", "null", "tru", "***",
	"\x00", "\n", "\f", "\x7f", "\xe9", "é", `\u00e9`, `\u00`, `\ud800`, `\ud83d\ude00`, `\x`, `\/`,
}

func TestDamagedJSONIsJudgedAsJSONTextJudgesIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, err := json.Marshal(map[string]any{"a": anyJSON(2).Draw(t, "a"), "b": anyJSON(1).Draw(t, "b")})
		Must(t, err)
		texts, inserted := [][]byte{whole}, []byte(rapid.SampledFrom(damage).Draw(t, "inserted"))
		for at := range whole {
			texts = append(texts, whole[:at], slices.Concat(whole[:at], inserted, whole[at:]),
				slices.Concat(whole[:at], inserted, whole[at+1:]), whole)
		}
		expectVerdictOfJSONText(t, texts...)
	})
}

func FuzzParser(f *testing.F) {
	f.Add([]byte(`{"a":[1,-0.5e3,"\n\u00e9"],"b":{"c":null}}`), []byte(`{"a" : [1,-0.5e3,"\n\u00e9"],"b":true} `))
	f.Fuzz(func(t *testing.T, first, second []byte) { expectVerdictOfJSONText(t, first, second) })
}

func TestOnlyWhatIsSkippedMayNestDeeperThanAPlan(t *testing.T) {
	nested := func(levels int) []byte { return []byte(strings.Repeat("[", levels) + strings.Repeat("]", levels)) }
	_, parsed := new(value.Parser).Parse(nested(value.MaxNesting + 1))
	_, skipped := new(value.Skipper).Skip(nested(value.MaxNesting + 1))
	_, endless := new(value.Skipper).Skip(nested(1 << 20))
	if !errors.Is(parsed, value.ErrTooDeep) || skipped != nil || !errors.Is(endless, value.ErrTooDeep) {
		t.Errorf("got %v, %v and %v", parsed, skipped, endless)
	}
}
