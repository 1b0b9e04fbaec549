package value

// recent remembers the last few things under each name, in a fixed amount of memory.
type recent[T any] struct{ slots *[512]slot[T] }

type slot[T any] struct {
	name  string
	items [4]T
	next  uint8
}

// at gives the slot of a name's hash, which it may share with others.
func (r *recent[T]) at(hash uint) *slot[T] {
	if r.slots == nil {
		r.slots = new([512]slot[T])
	}
	return &r.slots[hash%uint(len(r.slots))]
}

// forget drops the things, and keeps the names.
func (r *recent[T]) forget() {
	for i := 0; r.slots != nil && i < len(r.slots); i++ {
		clear(r.slots[i].items[:])
	}
}

func hashName[T string | []byte](name T) uint {
	sum := uint(len(name))
	if len(name) > 0 {
		sum = ((sum*31+uint(name[0]))*31+uint(name[len(name)/2]))*31 + uint(name[len(name)-1])
	}
	return sum
}

// oldest gives the item to overwrite.
func (s *slot[T]) oldest() *T {
	s.next++
	return &s.items[int(s.next)%len(s.items)]
}

// Seen remembers the last few fields of each name, so that work on one need not be done again for
// its repeats. It knows a collection by its memory, which the Parser shares among them.
// A nil Seen remembers nothing.
type Seen struct{ recent recent[Value] }

// Has reports whether the field was added lately.
func (s *Seen) Has(field *Value) bool {
	if s == nil {
		return false
	}
	lately := s.recent.at(hashName(field.name))
	for i := range lately.items {
		if lately.items[i].content == field.content && lately.items[i].name == field.name {
			return true
		}
	}
	return false
}

// Add remembers a field.
func (s *Seen) Add(field *Value) {
	if s != nil {
		*s.recent.at(hashName(field.name)).oldest() = *field
	}
}
