package planjson

import (
	"fmt"
	"strings"
	"testing"

	"plansift/model/secret"
	"plansift/model/value"
)

// A parser takes a field that it has seen before without reading it. New JSON in the same buffer is no such field.
func TestABufferThatIsUsedAgainGivesItsNewValues(t *testing.T) {
	const pieces = 100
	got, w := make([]string, pieces), startWorkers()
	for i := range pieces {
		json := fmt.Sprintf(`{"n":"%06d","pad":"%s"}`, i, strings.Repeat("x", batchBytes))
		w.add([]byte(json), keepNothing, func(piece *value.Value, _ *secret.Set) error {
			got[i] = piece.Field("n").Text()
			return nil
		})
	}
	if err := w.finish(new(secret.Set)); err != nil {
		t.Fatal(err)
	}
	for i, text := range got {
		if want := fmt.Sprintf("%06d", i); text != want {
			t.Fatalf("piece %s was read as %s", want, text)
		}
	}
}
