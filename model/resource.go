package model

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"plansift/model/value"
)

// Action is what happens to a resource or an output.
type Action string

// The actions. Other stands for one that this version does not know.
const (
	NoOp         Action = "no-op"
	Create       Action = "create"
	ReadData     Action = "read"
	Update       Action = "update"
	Delete       Action = "delete"
	Replace      Action = "replace"
	Forget       Action = "forget"
	ForgetCreate Action = "forget-create" // a replacement that leaves the old object running, unmanaged
	Other        Action = "other"
)

// ActionOf names what a list of steps amounts to.
func ActionOf(steps tfjson.Actions) Action {
	switch {
	case steps.Replace():
		return Replace
	case steps.NoOp(), steps.Create(), steps.Read(), steps.Update(), steps.Delete(), steps.Forget():
		return Action(steps[0])
	case len(steps) == 2 && slices.Contains(steps, tfjson.ActionForget) && slices.Contains(steps, tfjson.ActionCreate):
		return ForgetCreate
	}
	return Other
}

// Replaces reports whether a new object takes the place of an old one.
func (a Action) Replaces() bool { return a == Replace || a == ForgetCreate }

// Creates reports whether a new object is made.
func (a Action) Creates() bool { return a == Create || a.Replaces() }

// Destroys reports whether an object is destroyed.
func (a Action) Destroys() bool { return a == Delete || a == Replace }

// A Resource is the planned change to one object.
type Resource struct {
	Address Address
	// Label is the address as the plan spells it, made safe to show. To match resources, use ID.
	Label    string
	Deposed  string // set for an old object that a failed replacement left behind
	Provider string // empty in plan text

	Action Action
	Steps  tfjson.Actions
	Reason tfjson.ActionReason

	MovedFrom string
	Imported  bool
	ImportID  string // what the import block names the object by, if the plan says

	Before, After value.Value
	ReplacePaths  []value.Path
	// Remarked names the attributes that are marked sensitive on one side only.
	Remarked []string

	// own identifies Label and MovedFrom as they were before masking.
	own struct{ label, movedFrom ID }
	// marked is set by Mark.
	marked bool
}

// NewResource starts the change to the object at an address, spelled as in the plan.
func NewResource(label string, steps tfjson.Actions) (*Resource, error) {
	address, err := ParseAddress(label)
	return &Resource{Address: address, Label: label, Action: ActionOf(steps), Steps: steps}, err
}

// CreatesFirst reports whether a replacement makes the new object before it destroys the old one.
func (r *Resource) CreatesFirst() bool { return r.Steps.CreateBeforeDestroy() }
