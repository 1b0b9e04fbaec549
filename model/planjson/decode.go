package planjson

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plansift/model"
	"plansift/model/secret"
	"plansift/model/value"
)

// A planDecoder walks one plan's JSON. It only validates the large parts and cuts them into pieces;
// the workers make values of them meanwhile.
type planDecoder struct {
	json    *jsontext.Decoder
	workers *workers
	parser  value.Parser
	seen    map[string]bool
	listed  addressSet    // those in resource_changes
	small   []value.Value // the top-level fields that need no streaming
	changes []*entry
	drift   []*entry
	config  configuration
}

func decodePlan(json *jsontext.Decoder, secrets *secret.Set) (*model.Plan, error) {
	d := &planDecoder{json: json, workers: startWorkers(), seen: map[string]bool{}, listed: addressSet{}}
	d.config.expressions = map[uint64]*expression{}
	err := d.object("top level", d.topField)
	if workErr := d.workers.finish(secrets); err == nil {
		err = workErr
	}
	top := value.NewObject(d.small...)
	// A later format may well fail to decode, and its number is the better explanation.
	if format := top.Field("format_version").Text(); !knownFormat(format) && d.isPlan() {
		return nil, fmt.Errorf("its format is version %s, and this plansift reads 0.x and 1.x; upgrade plansift",
			value.Escape(format))
	}
	if err != nil {
		return nil, err
	}
	if !d.isPlan() {
		return nil, d.whyNotAPlan()
	}
	return d.assemble(top, secrets), nil
}

func knownFormat(format string) bool {
	major, _, _ := strings.Cut(format, ".")
	return major == "" || major == "0" || major == "1"
}

func (d *planDecoder) isPlan() bool {
	return d.seen["resource_changes"] || d.seen["planned_values"] ||
		d.seen["format_version"] && (d.seen["errored"] || d.seen["output_changes"])
}

func (d *planDecoder) whyNotAPlan() error {
	switch {
	case d.seen["lineage"], d.seen["serial"] && d.seen["version"],
		d.seen["format_version"] && (d.seen["values"] || len(d.seen) == 1):
		return errState
	case d.seen["encrypted_data"]:
		return ErrEncryptedPlan
	case d.seen["remote_plan_format"]:
		return ErrSavedPlan
	case d.seen["@level"]:
		return errLog
	}
	return errOtherJSON
}

func (d *planDecoder) topField(name string) error {
	if d.seen[name] {
		return value.ErrDuplicateKey
	}
	d.seen[name] = true
	switch name {
	case "resource_changes":
		return d.entries(name, &d.changes, d.listed)
	case "resource_drift":
		return d.entries(name, &d.drift, nil)
	case "planned_values", "values":
		return d.stateResources(func() error { _, err := d.json.ReadValue(); return err })
	case "prior_state":
		return d.stateResources(d.priorResource)
	case "configuration":
		return d.configuration()
	case "format_version", "terraform_version", "timestamp", "errored", "complete", "variables",
		"output_changes", "deferred_changes", "checks", "condition_results", "action_invocations":
		raw, err := d.json.ReadValue()
		if err != nil {
			return err
		}
		field, err := d.parser.Parse(bytes.Clone(raw))
		d.small = append(d.small, field.As(name))
		return err
	}
	return d.json.SkipValue()
}

func (d *planDecoder) entries(part string, into *[]*entry, listed addressSet) error {
	return d.collection(part, '[', ']', func() error {
		raw, err := d.json.ReadValue()
		if err != nil {
			return err
		}
		if address, ok := leadingAddress(raw); ok && listed != nil {
			listed[address] = true
		}
		e := new(entry)
		*into = append(*into, e)
		d.workers.add(raw, keepSides, e.decode)
		return nil
	})
}

// priorResource looks for secrets in a resource of the prior state, unless the list of changes has shown them.
func (d *planDecoder) priorResource() error {
	raw, err := d.json.ReadValue()
	if address, ok := leadingAddress(raw); err == nil && (!ok || !d.listed[address]) {
		d.workers.add(raw, keepNothing, harvestState)
	}
	return err
}

// An addressSet holds the hashes of addresses. The seed is random, so a plan cannot aim for a collision.
type addressSet map[uint64]bool

var addressSeed = maphash.MakeSeed()

// leadingAddress hashes the address of a managed resource, if its JSON starts as Terraform writes it.
func leadingAddress(json []byte) (hash uint64, ok bool) {
	rest, starts := bytes.CutPrefix(json, []byte(`{"address":"`))
	address, _, ended := bytes.Cut(rest, []byte(`","`))
	return maphash.Bytes(addressSeed, address), starts && ended && !bytes.Contains(address, []byte("data."))
}

// configuration hands the root module's resources and calls out one by one, since together they can be large.
func (d *planDecoder) configuration() error {
	c := &d.config
	return d.object("configuration", func(name string) error {
		switch name {
		case "provider_config":
			return d.send(c.alone(c.decodeProviders))
		case "root_module":
			c.root = newModule()
			return d.object("configuration", d.rootModuleField)
		}
		return d.json.SkipValue()
	})
}

func (d *planDecoder) rootModuleField(name string) error {
	c := &d.config
	switch name {
	case "resources":
		return d.collection("configuration", '[', ']', func() error {
			return d.send(c.inRoot(c.addBlock))
		})
	case "module_calls":
		return d.object("configuration", func(call string) error {
			return d.send(c.inRoot(func(m *model.Module, json value.Value, secrets *secret.Set) {
				c.addCall(m, json.As(call), secrets)
			}))
		})
	case "variables":
		return d.send(c.alone(c.decodeVariables))
	}
	return d.json.SkipValue()
}

// stateResources calls each with the decoder at every resource of a state, in every module.
func (d *planDecoder) stateResources(each func() error) error {
	if d.json.PeekKind() != '{' {
		return d.json.SkipValue()
	}
	if d.json.StackDepth() > value.MaxNesting {
		return value.ErrTooDeep
	}
	return d.object("state", func(name string) error {
		switch name {
		case "values", "root_module":
			return d.stateResources(each)
		case "child_modules":
			return d.collection(name, '[', ']', func() error { return d.stateResources(each) })
		case "resources":
			return d.collection(name, '[', ']', each)
		case "outputs":
			return d.send(d.config.alone(d.config.decodeStateOutputs))
		}
		return d.json.SkipValue()
	})
}

func (d *planDecoder) object(part string, field func(name string) error) error {
	return d.collection(part, '{', '}', func() error {
		name, err := d.json.ReadToken()
		if err != nil {
			return err
		}
		return field(name.String())
	})
}

func (d *planDecoder) collection(part string, opener, closer jsontext.Kind, each func() error) error {
	token, err := d.json.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return err
	}
	if token.Kind() != opener {
		return malformed(part)
	}
	for d.json.PeekKind() != closer {
		if err := each(); err != nil {
			return err
		}
	}
	_, err = d.json.ReadToken()
	return err
}

func (d *planDecoder) send(use job) error {
	raw, err := d.json.ReadValue()
	if err == nil {
		d.workers.add(raw, keepTexts, use)
	}
	return err
}
