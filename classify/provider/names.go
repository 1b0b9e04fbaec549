package provider

import (
	"maps"
	"slices"
	"strings"

	"plansift/model/value"
)

// Attributes that the plugin SDKs give to every resource.
const (
	ID       = "id"
	Timeouts = "timeouts"
)

// What an attribute's name says about it, whatever the provider.
var (
	mapNames = []string{
		"tags", "tags_all", "labels", "effective_labels", "terraform_labels", "annotations", "effective_annotations",
		"app_settings", "variables", "triggers",
	}
	// mirrors merge the provider's defaults into another attribute.
	mirrors = map[string]string{
		"tags_all": "tags", "effective_labels": "labels", "terraform_labels": "labels",
		"effective_annotations": "annotations",
	}
	mirrored = slices.Collect(maps.Values(mirrors))
	freeForm = []string{
		"tag", "tags", "tags_all", "labels", "annotations", "env", "environment", "variables", "app_settings", "data",
		"string_data", "triggers", "triggers_replace", "keepers", "args", "arguments", "command", "commands",
		"entry_point", "entrypoint", "selector", "condition", "headers",
	}
	freeFormEndings = []string{"tags", "labels", "variables", "vars", "selector", "args", "arguments"}
	// passedOn are objects that a provider without a schema is likely to take as any value, for another program.
	passedOn = []string{
		"body", "manifest", "object", "input", "inputs", "output", "values", "parameters", "properties", "payload",
	}
	renewedEndings = []string{
		"ip", "ips", "ip_address", "ip_addresses", "ip_address_list", "address", "addresses", "fqdn", "hostname",
		"host_name", "dns_name", "public_dns", "private_dns", "endpoint", "name_servers", "principal_id", "client_id",
		"object_id", "unique_id", "identity",
	}
)

// BlockIdentities are the fields that name a block among its like, the surest first.
var BlockIdentities = []string{
	"name", "Name", "Sid", "sid", "key", "username", "category", "device_name", "rule_no", "label", "path", ID,
}

// BlockMarks are the fields by which a person looks for a block that has no name, the most telling first.
var BlockMarks = []string{
	"description", "cidr_block", "address_prefix", "from_port", "port", "priority", "object_id", "type",
}

// LastName is the name of the attribute that a path ends at, or whose element it ends at.
func LastName(path value.Path) string {
	for _, step := range slices.Backward(path) {
		if step.Named() {
			return step.Name
		}
	}
	return ""
}

// NamesMap reports whether an attribute of this name is a map.
func NamesMap(name string) bool { return slices.Contains(mapNames, name) }

// MirrorOf gives the attribute that this one repeats, as tags_all repeats tags, or "".
func MirrorOf(name string) string { return mirrors[name] }

// IsMirrored reports whether another attribute repeats this one.
func IsMirrored(name string) bool { return slices.Contains(mirrored, name) }

// MeansUnset reports whether a keyword stands for no choice at all.
func MeansUnset(keyword string) bool {
	return strings.EqualFold(keyword, "none") || EndsInWord(strings.ToLower(keyword), "unspecified", "default")
}

// IsSwitchedOff reports whether a block turns the feature that it describes off.
func IsSwitchedOff(block value.Value) bool {
	return slices.ContainsFunc([]string{"enabled", "enable"}, func(name string) bool {
		return block.Field(name).Kind() == value.Bool && block.Field(name).Zero()
	})
}

// IsWriteOnlyVersion reports whether a path leads to the counter by which a write-only value is sent again.
func IsWriteOnlyVersion(path value.Path) bool {
	return strings.HasSuffix(LastName(path), "_wo_version")
}

// IsRenewed reports whether a computed attribute of this name is one that others keep on a list:
// an address or an identity.
func IsRenewed(name string) bool { return EndsInWord(name, renewedEndings...) }

// IsFreeForm reports whether an attribute of this name holds the user's own keys and text.
func IsFreeForm(name string) bool {
	name = SnakeCase(name)
	return slices.Contains(freeForm, name) || EndsInWord(name, freeFormEndings...)
}

// IsPassedOn reports whether the keys of an object of this name belong to some other program than the provider.
func IsPassedOn(name string) bool { return IsFreeForm(name) || EndsInWord(name, passedOn...) }

// EndsInWord reports whether a name in snake case is one of the words, or ends in one.
func EndsInWord(name string, words ...string) bool {
	for _, word := range words {
		start := len(name) - len(word)
		if (start == 0 || start > 0 && name[start-1] == '_') && name[start:] == word {
			return true
		}
	}
	return false
}

// IsAttributeName reports whether a provider's schema could have this name: Terraform allows no other.
func IsAttributeName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	})
}

// SnakeCase writes a key such as imagePullPolicy or max-age as an attribute's name.
func SnakeCase(name string) string {
	if IsAttributeName(name) {
		return name
	}
	var b strings.Builder
	previous := '_'
	for _, r := range name {
		if r == '-' || r == '.' {
			r = '_'
		}
		if 'A' <= r && r <= 'Z' && 'a' <= previous && previous <= 'z' {
			b.WriteByte('_')
		}
		b.WriteRune(r)
		previous = r
	}
	return strings.ToLower(b.String())
}
