package value

// recent holds the last few things that were added.
type recent[T any] struct {
	items [4]T
	added uint8
}

func (r *recent[T]) add(item T) {
	r.added++
	r.items[int(r.added)%len(r.items)] = item
}

// keySlots is how many names are remembered at most, in a table by their hash.
const keySlots = 512

// slotOf looks at only a few bytes of a name, since every field of a plan comes here.
func slotOf[T string | []byte](name T) uint {
	sum := uint(len(name))
	if len(name) > 0 {
		sum = ((sum*31+uint(name[0]))*31+uint(name[len(name)/2]))*31 + uint(name[len(name)-1])
	}
	return sum % keySlots
}

// Seen remembers the last few fields of each name, so that work on one need not be done again for
// its repeats. It knows them by their memory, which the Parser shares among them.
// A nil Seen remembers nothing.
type Seen [keySlots]struct {
	name     string
	contents recent[*content]
}

// Has reports whether the field was added lately.
func (s *Seen) Has(field Value) bool {
	if s == nil {
		return false
	}
	slot, own := &s[slotOf(field.Name())], field.is()
	lately := &slot.contents.items
	return (lately[0] == own || lately[1] == own || lately[2] == own || lately[3] == own) && slot.name == field.Name()
}

// Add remembers a field.
func (s *Seen) Add(field Value) {
	if s == nil {
		return
	}
	slot := &s[slotOf(field.Name())]
	if slot.name != field.Name() {
		slot.name, slot.contents = field.Name(), recent[*content]{}
	}
	slot.contents.add(field.is())
}
