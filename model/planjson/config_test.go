package planjson_test

import (
	"fmt"
	"testing"

	. "plansift/classify/reviewtest"
	"plansift/model"
)

// Each block is parsed in the memory of the one before it.
func TestEveryBlockKeepsItsOwnConstantsAndGivesItsSecrets(t *testing.T) {
	const count = 50
	var blocks []Object
	for i := range count {
		// A harmless constant and a secret one of the same shape follow each other.
		name := []string{"colour", "password"}[i%2]
		constant := Object{"settings": Object{name: fmt.Sprintf("Xk29-%d-qLw8", i)}}
		blocks = append(blocks, Object{"mode": "managed", "type": "a", "name": fmt.Sprint("r", i),
			"expressions": Object{"input": Object{"constant_value": constant}}})
	}
	plan := read(t, With(Plan(), "configuration", Encode(Object{"root_module": Object{"resources": blocks}})))
	for i := range count {
		text := fmt.Sprintf("Xk29-%d-qLw8", i)
		block := plan.Config.Blocks[model.LocalName{Type: "a", Name: fmt.Sprint("r", i)}]
		if got := block.Body.Args["input"].Constant.Field("settings").Parts()[0].Text(); got != text {
			t.Errorf("block %d has %s", i, got)
		}
		if masked := plan.Secrets.RedactCopies(text) != text; masked != (i%2 == 1) {
			t.Errorf("block %d: masked is %v", i, masked)
		}
	}
}
