package planjson

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"plansift/model/parallel"
	"plansift/model/secret"
	"plansift/model/value"
)

// A job uses one piece of a plan, and notes the secrets that it meets.
type job func(piece *value.Value, secrets *secret.Set) error

// A parsing makes the value of a piece, in memory that suits what its job keeps.
type parsing func(*value.Parser, []byte) (value.Value, error)

func keepNothing(p *value.Parser, json []byte) (value.Value, error) { return p.Parse(json) }

// keepTexts is for the configuration. No collection outlasts the job, unless the job clones it.
func keepTexts(p *value.Parser, json []byte) (value.Value, error) {
	return p.ParseToKeep(json, value.MaxNesting)
}

// keepSides is for an entry. Neither it nor its change outlasts the job, only what the change holds.
func keepSides(p *value.Parser, json []byte) (value.Value, error) { return p.ParseToKeep(json, 2) }

// A worker is what one goroutine has to itself.
type worker struct {
	secrets secret.Set
	err     error
}

// A batch is pieces of JSON that are handed over at once. Its buffer is used again, since copies of all
// pieces would be more garbage than everything else in a large plan.
type batch struct {
	json  []byte
	tasks []task
}

type task struct {
	end   int // of its piece in the batch's JSON, which starts where the one before it ends
	parse parsing
	use   job
}

const batchBytes = 128 << 10

// workers make values of the pieces of a plan while the rest is still being read.
type workers struct {
	filling     *batch
	full, spare chan *batch
	running     sync.WaitGroup
	all         []worker
}

func startWorkers() *workers {
	// One goroutine validates all the JSON, and cannot keep more than a few busy.
	count := min(runtime.GOMAXPROCS(0), 4)
	// With this many, the workers still have changes to read while the prior state goes by.
	const batches = 24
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

func (w *workers) add(json []byte, parse parsing, use job) {
	b := w.filling
	b.json = append(b.json, json...)
	b.tasks = append(b.tasks, task{len(b.json), parse, use})
	if len(b.json) >= batchBytes {
		w.full <- b
		w.filling = <-w.spare
		w.filling.json = slices.Grow(w.filling.json, batchBytes+batchBytes/8)
	}
}

func (w *worker) work(full <-chan *batch, spare chan<- *batch) {
	var parser value.Parser
	for b := range full {
		w.err = cmp.Or(w.err, parallel.Guard(func() error { return w.parse(&parser, b) }))
		parser.Forget()
		b.json, b.tasks = b.json[:0], b.tasks[:0]
		spare <- b
		runtime.Gosched() // the reader may be waiting for it, and all else waits for the reader
	}
}

func (w *worker) parse(parser *value.Parser, b *batch) (err error) {
	var piece value.Value
	start := 0
	for _, task := range b.tasks {
		piece, err = task.parse(parser, b.json[start:task.end])
		if err == nil {
			err = task.use(&piece, &w.secrets)
		}
		if err != nil {
			return err
		}
		start = task.end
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
