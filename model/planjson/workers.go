package planjson

import (
	"cmp"
	"runtime"
	"sync"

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
	bytes    int // of their JSON
	wrappers value.Wrappers
}

type task struct {
	piece value.Value
	use   job
}

const batchBytes = 64 << 10

// workers use the pieces of a plan while the rest is still being read.
type workers struct {
	filling     *batch
	full, spare chan *batch
	running     sync.WaitGroup
	all         []worker
}

func startWorkers() *workers {
	// One goroutine parses all the JSON, and cannot keep more than a few busy.
	count := min(runtime.GOMAXPROCS(0), 4)
	const batches = 8
	w := &workers{full: make(chan *batch, batches), spare: make(chan *batch, batches), all: make([]worker, count)}
	for range batches {
		w.spare <- new(batch)
	}
	w.filling = <-w.spare
	for i := range w.all {
		w.running.Go(func() { w.all[i].work(w.full, w.spare) })
	}
	return w
}

// add hands the next value of a stream to a job.
func (w *workers) add(from *stream, parse parsing, use job) error {
	b, start := w.filling, from.offset()
	var piece value.Value
	err := from.take(func(json []byte) (size int, err error) {
		piece, size, err = parse(&from.parser, json, &b.wrappers)
		return size, err
	})
	if err != nil {
		return err
	}
	b.tasks, b.bytes = append(b.tasks, task{piece, use}), b.bytes+int(from.offset()-start)
	if b.bytes >= batchBytes {
		w.full <- b
		w.filling = <-w.spare
	}
	return nil
}

func (w *worker) work(full <-chan *batch, spare chan<- *batch) {
	for b := range full {
		w.err = cmp.Or(w.err, parallel.Guard(func() error { return w.use(b) }))
		b.tasks, b.bytes = b.tasks[:0], 0
		b.wrappers.Reset()
		spare <- b
		runtime.Gosched() // the reader may be waiting for it, and all else waits for the reader
	}
}

func (w *worker) use(b *batch) error {
	for i := range b.tasks {
		if err := b.tasks[i].use(&b.tasks[i].piece, &w.secrets); err != nil {
			return err
		}
	}
	return nil
}

// finish waits for all jobs, and adds the secrets that they met to the given ones.
func (w *workers) finish(secrets *secret.Set) (err error) {
	w.full <- w.filling
	close(w.full)
	w.running.Wait()
	for i := range w.all {
		secrets.Merge(&w.all[i].secrets)
		err = cmp.Or(err, w.all[i].err)
	}
	return err
}
