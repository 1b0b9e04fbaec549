package model

import (
	"math"
	"strings"

	"plansift/model/internal/trusted"
	"plansift/model/parallel"
	"plansift/model/value"
)

// Holding gives the resources that will hold one of some texts after the apply, as a value or as a string of a JSON
// document. No-ops stand first. It is safe for concurrent use.
func (p *Plan) Holding(texts []string) (resources []*Resource) {
	wanted := newTextSet(texts)
	if p.noOps != nil {
		p.noOps.lock.Lock()
		defer p.noOps.lock.Unlock()
		holds := parallel.Map(p.noOps.all, func(kept noOp) bool { return wanted.isIn(kept.values) })
		resources = p.unchangedWhere(func(i int) bool { return holds[i] })
	}
	for i, holds := range parallel.Map(p.Resources, func(r *Resource) bool { return wanted.isIn(r.After) }) {
		if holds {
			resources = append(resources, p.Resources[i])
		}
	}
	return resources
}

// A textSet rules most strings out by their length, without hashing them.
type textSet struct {
	texts    map[string]bool
	lengths  [256]bool
	shortest int
}

func newTextSet(texts []string) *textSet {
	set := &textSet{texts: make(map[string]bool, len(texts)), shortest: math.MaxInt}
	for _, text := range texts {
		set.texts[text], set.lengths[byte(len(text))], set.shortest = true, true, min(set.shortest, len(text))
	}
	return set
}

func (s *textSet) has(text string) bool { return s.lengths[byte(len(text))] && s.texts[text] }

func (s *textSet) isIn(v value.Value) bool {
	raw := v.Raw(trusted.Key{})
	for _, part := range raw.Parts() {
		if s.isIn(part) {
			return true
		}
	}
	// Cutting at every quote lays bare the strings of a document. One within another has escaped quotes.
	for rest := raw.Text(); len(rest) >= s.shortest && rest != ""; {
		end := strings.IndexByte(rest, '"')
		if end < 0 {
			return s.has(rest)
		}
		if s.has(rest[:end]) || end > 0 && rest[end-1] == '\\' && s.has(rest[:end-1]) {
			return true
		}
		rest = rest[end+1:]
	}
	return false
}
