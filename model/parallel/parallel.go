// Package parallel spreads work over the cores, and keeps a panic from ending the process unseen.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls work for every index below count, on all cores. A panic in it goes on in the caller.
func For(count int, work func(i int)) {
	var next atomic.Int64
	var running sync.WaitGroup
	failures := make([]error, min(count, runtime.GOMAXPROCS(0)))
	// Neighbours share memory, so a core takes a run of them. There are still enough runs to even out the load.
	run := 1 + count/(64*max(len(failures), 1))
	take := func() int { return int(next.Add(int64(run))) - run }
	for worker := range failures {
		running.Go(func() {
			failures[worker] = Guard(func() error {
				for start := take(); start < count; start = take() {
					for i := start; i < min(start+run, count); i++ {
						work(i)
					}
				}
				return nil
			})
		})
	}
	running.Wait()
	if failure := cmp.Or(failures...); failure != nil {
		panic(failure)
	}
}

// Map converts items on all cores.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	For(len(items), func(i int) { converted[i] = convert(items[i]) })
	return converted
}

// Guard turns a panic into an error. One on a goroutine of its own would end the process before the
// terminal is restored.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a bug in plansift: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
