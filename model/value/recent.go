package value

// recent holds the last few things that were added.
type recent[T any] struct {
	items [4]T
	added uint8
}

// oldest gives the item to overwrite.
func (r *recent[T]) oldest() *T {
	r.added++
	return &r.items[int(r.added)%len(r.items)]
}

// Seen remembers the last few fields of each name, so that work on one need not be done again for
// its repeats. It knows them by their memory, which the Parser shares among them.
// A nil Seen remembers nothing.
type Seen [1024]struct {
	name     *name
	contents recent[*content]
}

// Has reports whether the field was added lately.
func (s *Seen) Has(field Value) bool {
	if s == nil {
		return false
	}
	slot, own := &s[field.nameHash()%uint64(len(s))], field.is()
	lately := &slot.contents.items
	return (lately[0] == own || lately[1] == own || lately[2] == own || lately[3] == own) && slot.name.equal(field.name)
}

// Add remembers a field.
func (s *Seen) Add(field Value) {
	if s == nil {
		return
	}
	slot := &s[field.nameHash()%uint64(len(s))]
	if !slot.name.equal(field.name) {
		slot.name, slot.contents = field.name, recent[*content]{}
	}
	*slot.contents.oldest() = field.is()
}
