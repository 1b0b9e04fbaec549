package workflow

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestOnlyTheFirstCollectionIsLate(t *testing.T) {
	const heapBytes = 256 << 20
	percent := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	collectAt(heapBytes)
	if percent() <= usualGCPercent {
		t.Fatal("nothing is postponed")
	}
	for deadline := time.Now().Add(time.Minute); percent() != usualGCPercent; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("the collector stays at %d%%", percent())
		}
	}
}
