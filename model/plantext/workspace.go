package plantext

import "plansift/model/internal/spares"

// A workspace is what all the readers of one log share.
type workspace struct {
	// hiddenElements is how many more can each have a value of their own. A few bytes can count any number.
	hiddenElements int
	err            error // a limit was passed
	spare          spares.Stack[sides]
}

// borrowSides gives room to collect in. Values copy their parts, so the same room serves the next collection.
func (w *workspace) borrowSides() *sides { return w.spare.Take() }

func (w *workspace) giveBack(room *sides) {
	room.before, room.after = room.before[:0], room.after[:0]
	w.spare.Put(room)
}
