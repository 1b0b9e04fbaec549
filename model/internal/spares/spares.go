// Package spares keeps the memory that a reader has finished with, for its next piece.
package spares

// A Stack gives out first what came back last, so that few items grow large. A sync.Pool keeps no such order.
type Stack[T any] []*T

// Take gives a spare item, or else a new one.
func (s *Stack[T]) Take() *T {
	if len(*s) == 0 {
		return new(T)
	}
	item := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return item
}

// Put takes back an item that is emptied.
func (s *Stack[T]) Put(item *T) { *s = append(*s, item) }
