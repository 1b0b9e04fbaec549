package planjson

import (
	"cmp"
	"runtime"
	"sync"

	"plansift/model/internal/spares"
	"plansift/model/parallel"
	"plansift/model/secret"
	"plansift/model/value"
)

// A job uses one piece of a plan, and notes the secrets that it meets.
type job func(piece *value.Value, secrets *secret.Set) error

// A parsing makes the value of a piece, in memory that suits what its job keeps.
type parsing func(p *value.Parser, json []byte, wrappers *value.Wrappers) (piece value.Value, size int, err error)

func keepNothing(p *value.Parser, json []byte, _ *value.Wrappers) (value.Value, int, error) {
	return p.Cut(json)
}

// keepTexts is for the configuration. No collection outlasts the job, unless the job clones it.
func keepTexts(p *value.Parser, json []byte, wrappers *value.Wrappers) (value.Value, int, error) {
	return p.CutToKeep(json, value.MaxNesting, wrappers)
}

// keepSides is for an entry. Neither it nor its change outlasts the job, only what the change holds.
func keepSides(p *value.Parser, json []byte, wrappers *value.Wrappers) (value.Value, int, error) {
	return p.CutToKeep(json, 2, wrappers)
}

// A worker is what one goroutine has to itself.
type worker struct {
	secrets secret.Set
	err     error
}

// A batch is pieces that are handed over at once. Its wrappers are used again, since those of all pieces
// would be more garbage than everything else in a large plan.
type batch struct {
	tasks    []task
	wrappers value.Wrappers
}

type task struct {
	piece value.Value
	use   job
}

const (
	batchTasks    = 128
	batchWrappers = 256
	// With this many batches waiting, the workers still have changes to use while the prior state goes by.
	maxWaiting = 24
)

func (b *batch) isFull() bool {
	return len(b.tasks) >= batchTasks || b.wrappers.Len() >= batchWrappers
}

// workers use the pieces of a plan while the rest is still being read.
type workers struct {
	filling *batch
	full    chan *batch
	running sync.WaitGroup
	// all starts with the reader, which helps only when the others are far behind, since all waits for it.
	all []worker

	lock  sync.Mutex
	spare spares.Stack[batch]
	// handedOver counts the wrappers of the batches that are not used yet.
	handedOver int
}

func startWorkers() *workers {
	// One goroutine parses all the JSON, and cannot keep more than a few busy.
	count := min(runtime.GOMAXPROCS(0), 4)
	w := &workers{filling: new(batch), full: make(chan *batch, maxWaiting), all: make([]worker, count)}
	for i := 1; i < count; i++ {
		w.running.Go(func() { w.drain(&w.all[i]) })
	}
	return w
}

// add hands the next value of a stream to a job.
func (w *workers) add(from *stream, parse parsing, use job) error {
	b := w.filling
	piece, err := from.value(parse, &b.wrappers)
	if err != nil {
		return err
	}
	b.tasks = append(b.tasks, task{piece, use})
	if b.isFull() {
		w.handOver()
	}
	return nil
}

func (w *workers) handOver() {
	if next := w.nextBatch(); next != nil {
		w.full <- w.filling
		w.filling = next
	} else {
		w.all[0].use(w.filling)
	}
}

// nextBatch gives one to take the place of the full one, or nil if too much is waiting already.
// A module's configuration is one piece, and may be as large as many batches.
func (w *workers) nextBatch() *batch {
	w.lock.Lock()
	defer w.lock.Unlock()
	if len(w.full) == maxWaiting || w.handedOver >= maxWaiting*batchWrappers {
		return nil
	}
	w.handedOver += w.filling.wrappers.Len()
	return w.spare.Take()
}

func (w *workers) drain(by *worker) {
	for b := range w.full {
		wrappers := b.wrappers.Len()
		by.use(b)
		w.lock.Lock()
		w.spare.Put(b)
		w.handedOver -= wrappers
		w.lock.Unlock()
	}
}

// use runs the jobs of a batch, and empties it.
func (w *worker) use(b *batch) {
	w.err = cmp.Or(w.err, parallel.Guard(func() error {
		for i := range b.tasks {
			if err := b.tasks[i].use(&b.tasks[i].piece, &w.secrets); err != nil {
				return err
			}
		}
		return nil
	}))
	b.tasks = b.tasks[:0]
	b.wrappers.Reset()
}

// finish waits for all jobs, and adds the secrets that they met to the given ones.
func (w *workers) finish(secrets *secret.Set) (err error) {
	w.handOver()
	close(w.full)
	w.drain(&w.all[0])
	w.running.Wait()
	for i := range w.all {
		secrets.Merge(&w.all[i].secrets)
		err = cmp.Or(err, w.all[i].err)
	}
	return err
}
