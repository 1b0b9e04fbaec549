package workflow

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const usualGCPercent = 100

// prepareHeap gets ready for a large plan. The heap grows all the time that it is reviewed, so each garbage
// collection would trace the same values again, and each 4 kB would cost a page fault. GOGC=100 turns the
// remedies off, to compare; docs/measurements.md has what they gain.
//
// Call afterReading when the plan has been read. It starts the one collection that most reviews need.
func prepareHeap(planBytes int64) (afterReading func()) {
	const worthwhile = 16 << 20
	if planBytes < worthwhile || os.Getenv("GOGC") != "" {
		return func() {}
	}
	heapBytes := planBytes * 3 / 2
	debug.SetGCPercent(-1)
	// A plan starts with its planned values, which are only validated, so a core is free for this.
	go func() {
		adviseHugePages(heapBytes)
		collectAt([]int64{heapBytes, heapBytes})
	}()
	return func() { go runtime.GC() }
}

// collectAt lets the heap grow to each size in turn before a collection, and then returns to the usual pace.
func collectAt(heapBytes []int64) {
	if len(heapBytes) == 0 {
		debug.SetGCPercent(usualGCPercent)
		return
	}
	const smallestHeap = 4 << 20 // the runtime's, which it scales by the percentage too
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	debug.SetGCPercent(max(usualGCPercent, int(100*heapBytes[0]/max(live, smallestHeap))-100))
	// The cleanup of an object that nothing refers to runs after the next collection.
	runtime.AddCleanup(new([64]byte), collectAt, heapBytes[1:])
}
