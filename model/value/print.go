package value

import (
	"fmt"
	"io"
	"strings"
)

// Masked stands wherever a secret would be.
const Masked = "(sensitive)"

// KnownAfterApply stands wherever an unknown would be.
const KnownAfterApply = "(known after apply)"

// String prints the value as HCL on one line, safe to show: without secrets or control codes.
func (v Value) String() string {
	if redacted, ok := v.Redacted(); ok && redacted != Masked {
		return Quote(redacted)
	}
	switch {
	case v.Kind() == Unknown:
		return KnownAfterApply
	case v.Kind() == Unshown:
		return NotShown
	case v.Kind() == Null:
		return "null"
	case v.HasParts():
		return v.partsString()
	case v.Sensitive() && !v.Empty():
		return Masked
	case v.Kind() == String:
		return Quote(v.is().text)
	}
	return Escape(v.is().text)
}

func (v Value) partsString() string {
	parts := make([]string, len(v.parts()))
	for i, part := range v.parts() {
		parts[i] = part.String()
		if v.Kind() == Object {
			parts[i] = KeyString(part.Name()) + " = " + parts[i]
		}
	}
	if v.is().abridged {
		parts = append(parts, "…")
	}
	switch {
	case v.Kind() == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 0:
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// KeyString prints the key of an object's field as HCL.
func KeyString(name string) string {
	if IsIdentifier(name) {
		return name
	}
	return Quote(name)
}

// Format keeps fmt, whatever the verb, from printing the fields that hold a secret.
func (v Value) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, v.String()) }
