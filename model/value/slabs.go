package value

import "strings"

// slabs give many values their memory in few allocations. One value that is in use keeps all the others
// from being collected, so they are only for values that last equally long. Nil slabs allocate one by one.
type slabs struct {
	parts       slab[Value]
	scalars     slab[content]
	collections slab[collection]
	text        strings.Builder
}

// A slab is the part of an allocation that is not given out yet.
type slab[T any] []T

func (s *slab[T]) take(count int) []T {
	const length = 511 // with the allocator's header, this fills a size class
	if count > len(*s) {
		if count > length/8 {
			return make([]T, count)
		}
		*s = make([]T, length)
	}
	taken := (*s)[:count:count]
	*s = (*s)[count:]
	return taken
}

// collection makes one with room for its parts.
func (s *slabs) collection(parts int) (*collection, []Value) {
	if s == nil {
		return new(collection), make([]Value, 0, parts)
	}
	return &s.collections.take(1)[0], s.parts.take(parts)[:0]
}

func (s *slabs) scalar(kind Kind, text []byte) *content {
	const textBytes = 32 << 10
	if s == nil || len(text) > textBytes/8 {
		return &content{kind: kind, text: string(text)}
	}
	if s.text.Cap()-s.text.Len() < len(text) {
		s.text.Reset()
		s.text.Grow(textBytes)
	}
	start := s.text.Len()
	s.text.Write(text)
	c := &s.scalars.take(1)[0]
	c.kind, c.text = kind, s.text.String()[start:]
	return c
}

// Wrappers is the memory of collections that are needed only for a while.
type Wrappers struct {
	collections scratch[collection]
	parts       scratch[Value]
	count       int
}

// Len is how many collections were made since Reset.
func (w *Wrappers) Len() int { return w.count }

// Reset ends the life of the collections, so that the next ones can have their memory.
func (w *Wrappers) Reset() { w.collections, w.parts, w.count = w.collections[:0], w.parts[:0], 0 }

func (w *Wrappers) collection(parts int) (*collection, []Value) {
	w.count++
	return &w.collections.take(1)[0], w.parts.take(parts)[:0]
}

// A scratch is the part of an allocation that is given out. When that is full, a larger one takes its place.
type scratch[T any] []T

func (s *scratch[T]) take(count int) []T {
	if len(*s)+count > cap(*s) {
		*s = make([]T, 0, 2*cap(*s)+count)
	}
	start := len(*s)
	*s = (*s)[:start+count]
	return (*s)[start : start+count : start+count]
}
