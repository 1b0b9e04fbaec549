package verdict

import (
	"plansift/classify/provider"
	"plansift/internal/lists"
	"plansift/model/value"
)

// markMirrors finds the changes that only repeat one of the same key in another attribute.
func markMirrors(changes []*Change) {
	type key struct{ attribute, name string }
	originals, indexed := map[key]*Change{}, false
	for _, c := range changes {
		original := provider.MirrorOf(c.Path.Top())
		if original == "" || len(c.Path) > 2 || c.Forces {
			continue
		}
		if !indexed {
			indexed = true
			for _, other := range changes {
				if len(other.Path) <= 2 && provider.IsMirrored(other.Path.Top()) {
					originals[key{other.Path.Top(), other.Path[1:].Top()}] = other
				}
			}
		}
		twin := originals[key{original, c.Path[1:].Top()}]
		c.Mirror = twin != nil && twin.Class == c.Class && twin.Before.Equal(c.Before) && twin.After.Equal(c.After)
	}
}

// judgeUnknownMirrors decides on an update's unknown tags_all and the like. They go unknown whenever the attribute
// that they repeat changes. If that does not, what is unknown can only be a default of the provider block.
func judgeUnknownMirrors(changes []*Change) {
	var explained map[string]bool
	for _, c := range changes {
		original := provider.MirrorOf(c.Path.Top())
		if original == "" || c.After.Kind() != value.Unknown || c.Reason == Configured {
			continue
		}
		if explained == nil {
			explained = map[string]bool{}
			for _, other := range lists.Where(changes, (*Change).IsReal) {
				explained[other.Path.Top()] = true
			}
		}
		if explained[original] {
			c.because(ProviderFillsIn)
		} else {
			c.because(MayBeDefaults)
		}
	}
}
