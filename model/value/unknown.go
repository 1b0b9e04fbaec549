package value

// mergeUnknown puts Unknown wherever the mask is true.
// Plan JSON leaves such a key out, and writes null for such an element.
func mergeUnknown(v, mask *Value) {
	if mask.IsTrue() {
		*v = Value{v.name, &unknown}
		return
	}
	if !mask.anyTrue() {
		return
	}
	if v.Kind() == Null {
		v.own().kind = mask.Kind()
	}
	if v.Kind() != mask.Kind() {
		return
	}
	parts := append(make([]Value, 0, len(v.parts())+len(mask.parts())), v.parts()...)
	for i := range mask.parts() {
		partMask := &mask.parts()[i]
		if j := v.counterpart(mask, i); j >= 0 {
			mergeUnknown(&parts[j], partMask)
		} else if v.Kind() == List || partMask.anyTrue() {
			parts = append(parts, Value{name: partMask.name})
			mergeUnknown(&parts[len(parts)-1], partMask)
		}
	}
	if v.Kind() == Object && len(parts) > len(v.parts()) {
		sortByName(parts)
	}
	v.setParts(parts)
}

// IsTrue reports whether the value is true, and no secret.
func (v Value) IsTrue() bool {
	return v.Kind() == Bool && v.is().text == "true" && v.is().secrecy == public
}

// AnyTrue reports whether a mask, such as plan JSON's after_sensitive, is true anywhere.
func (r Raw) AnyTrue() bool { return r.v.anyTrue() }

func (v Value) anyTrue() bool {
	for i := range v.parts() {
		if v.parts()[i].anyTrue() {
			return true
		}
	}
	return v.IsTrue()
}
