package model_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "plansift/classify/reviewtest"
	. "plansift/internal/testkit"
	"plansift/model"
	"plansift/model/planjson"
)

const hidden = "s3cr3t-Value"

// vault is a no-op that marks two secrets.
var vault = Entry("a.vault", "no-op",
	`"before":{"a":["`+hidden+`","`+hidden+`-2"]},"before_sensitive":{"a":true}`)

// read reads a plan of entries. sections, if any, are its other top-level fields.
func read(t testing.TB, sections string, entries ...string) *model.Plan {
	t.Helper()
	data := Plan(entries...)
	if sections != "" {
		data = fmt.Appendf(data[:len(data)-1], ",%s}", sections)
	}
	plan, err := planjson.Read(bytes.NewReader(data))
	Must(t, err)
	return plan
}

func TestCopiesAreFoundWhereverTheSecretIs(t *testing.T) {
	for name, source := range map[string]string{
		"a variable": `"variables":{"v":{"value":[{"name":"a","other":"@"}]}},
			"configuration":{"root_module":{"variables":{"v":{"sensitive":true}}}}`,
		"a variable's name": `"variables":{"db_password":{"value":"@"}}`,
		"a data source": `"prior_state":{"values":{"root_module":{"child_modules":[{"resources":[
			{"address":"data.a.b","values":{"x":"@"},"sensitive_values":{"x":true}}]}]}}}`,
		"drift": `"resource_drift":[` + Entry("a.c", "delete", `"before":{"url":"db://u:@@h"}`) + `]`,
		"an output": `"output_changes":{"o":{"actions":["no-op"],
			"after":[{"other":"@"}],"after_sensitive":true}}`,
		"an old output": `"planned_values":{"outputs":{"o":{"sensitive":true,"value":"@"}}}`,
		"a provider block": `"configuration":{"provider_config":{
			"p":{"expressions":{"token":{"constant_value":"@"}}}}}`,
		"a module argument": `"configuration":{"root_module":{"module_calls":{"m":{
			"expressions":{"v":{"constant_value":"@"}},"module":{"variables":{"v":{"sensitive":true}}}}}}}`,
		"an action": `"action_invocations":[{"config_values":{"x":"@"},"config_sensitive":{"x":true}}]`,
		"a deferred change": `"deferred_changes":[{"resource_change":` +
			Entry("a.c", "create", `"after":{"x":"@"},"after_sensitive":{"x":true}`) + `}]`,
	} {
		copied := Entry("a.b", "create", `"after":{"note":"`+hidden+`"}`)
		plan := read(t, strings.Replace(source, "@", hidden, 1), copied)
		if got := plan.Resources[0].After.String(); got != `{ note = (sensitive) }` {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAMarkOnOneSideHoldsForBoth(t *testing.T) {
	for _, side := range []string{"before", "after"} {
		change := `"before":{"a":"x"},"after":{"a":"y"},"` + side + `_sensitive":{"a":true}`
		r := read(t, "", Entry("a.b", "update", change)).Resources[0]
		if !r.Before.HasSecret() || !r.After.HasSecret() || len(r.Remarked) != 1 {
			t.Errorf("%s: got %+v", side, r)
		}
	}
}

func TestNoPartOfAPlanPrintsASecretOrAControlCode(t *testing.T) {
	fill := strings.NewReplacer("@", hidden+`\u001b`, "#", hidden).Replace
	plan := read(t, fill(`"terraform_version":"\u001b","variables":{"v":{"value":"@"}},
		"output_changes":{"o\u001b":{"actions":["create"],"after":"@"}},
		"checks":[{"status":"fail","address":{"to_display":"a.b[\"#\"]"},"problems":[{"message":"@"}]}],
		"action_invocations":[{"address":"action.a.b[\"#\"]","config_values":{"x":"@"},
			"lifecycle_action_trigger":{"triggering_resource_address":"a.b[\"#\"]","action_trigger_event":"\u001b"}}],
		"deferred_changes":[{"reason":"\u001b","resource_change":{"address":"a.d[\"#\"]"}}],
		"configuration":{"root_module":{"resources":[{"type":"a","name":"b","expressions":{"x":{"constant_value":"@"}},
			"provisioners":[{"type":"local-exec","expressions":{"command":{"constant_value":"@"}}}]}]}}`),
		vault,
		Entry(`module.m["`+hidden+`"].a.same["`+hidden+`"]`, "no-op", fill(`"before":{"x":"@"}`)),
		fill(`{"address":"a.b[\"#\"]","previous_address":"a.c[\"#\"]","deposed":"\u001b","change":{"actions":["create"],
			"after":{"m":{"#":"@"}},"importing":{"id":"@"},"replace_paths":[["m","#"]]}}`))
	plan.AddWarnings(model.Diagnostic{Summary: hidden, Detail: "\x1b\n" + hidden, Address: `a.b["` + hidden + `"]`})
	r := plan.Resources[0]
	block := plan.Config.Find(r.Address)
	provisioners := plan.Provisioners(r, nil)
	for _, part := range []any{
		*plan, *r, *plan.Deferred[0].Resource, *plan.UnchangedOf("a")[1], *block, *block.Body.Args["x"],
		provisioners[0].Args, r.ID(),
	} {
		got := fmt.Sprintf("%v %+v %#v", part, part, part)
		if at := max(strings.Index(got, "\x1b"), strings.Index(got, hidden)); at >= 0 {
			t.Errorf("%T prints %q", part, got[max(0, at-200):at+1])
		}
	}
	// In an unexported field, fmt calls no method.
	holder := struct {
		plan     model.Plan
		resource model.Resource
		block    model.Block
	}{*plan, *r, *block}
	if got := fmt.Sprintf("%v %+v %#v", holder, holder, holder); strings.Contains(got, hidden) {
		t.Errorf("got %s", got)
	}
}

func TestKeysThatDifferOnlyInTheirSecretsStillDiffer(t *testing.T) {
	one, two := `a.b["`+hidden+`"]`, `a.b["`+hidden+`-2"]`
	plan := read(t, "", vault, Entry(one, "create", `"after":{}`), Entry(two, "create", `"after":{}`))
	for i, want := range []string{`a.b["(sensitive)"]`, `a.b["(sensitive) 2"]`} {
		r := plan.Resources[i]
		if r.Label != want || r.Address.String() != want || r.ID() != model.IDOf([]string{one, two}[i]) {
			t.Errorf("got %s, want %s", r.Label, want)
		}
	}
}

func TestTheNameOfASecretStaysInAddresses(t *testing.T) {
	for _, address := range []string{`a.b["orders_db_url"]`, `module.m["orders_db_url"].a.b`} {
		user := Entry("a.user", "no-op", `"before":{"secret":"orders_db_url"}`)
		if got := read(t, "", Entry(address, "delete", `"before":{}`), user).Resources[0].Label; got != address {
			t.Errorf("got %s", got)
		}
	}
}

func TestNoOpsAreMaskedWhenTheyAreAskedFor(t *testing.T) {
	address := `b.direct["` + hidden + `"]`
	plan := read(t, "", vault,
		Entry(address, "no-op", `"before":{"peer":["id-1"],"note":"`+hidden+`"}`),
		Entry("b.document", "no-op", `"before":{"password":"x1","policy":"{\"a\":[\"id-1\"]}"}`),
		Entry("b.longer", "no-op", `"before":{"peer":"id-12"}`))
	holding := plan.Holding([]string{"id-1"})
	if all := plan.UnchangedOf("b"); len(holding) != 2 || len(all) != 3 || all[0] != holding[0] {
		t.Fatalf("got %v of %v", holding, all)
	}
	if got := holding[1].Before.Field("password"); !got.IsSecret() {
		t.Errorf("got %s", got)
	}
	r := holding[0]
	if r.After.String() != `{ note = (sensitive), peer = ["id-1"] }` || r.ID() != model.IDOf(address) {
		t.Errorf("got %+v", r)
	}
}

func TestAnIDIsHeldAsANumberTooAndOnlyAfterTheApply(t *testing.T) {
	plan := read(t, "",
		Update("b.gains", Object{"team": 1}, Object{"team": 4711}),
		Update("b.loses", Object{"team": 4711}, Object{"team": 47110}),
		Entry("b.keeps", "no-op", `"before":{"team":4711}`))
	var got []string
	for _, r := range plan.Holding([]string{"4711"}) {
		got = append(got, r.Label)
	}
	if want := []string{"b.keeps", "b.gains"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAProvisionerIsListedForTheStepThatRunsIt(t *testing.T) {
	block := &model.Block{Provisioners: []model.Provisioner{
		{Type: "create", When: model.OnCreate}, {Type: "destroy", When: model.OnDestroy},
	}}
	source := &model.Module{Blocks: map[model.LocalName]*model.Block{{Type: "a", Name: "b"}: block}}
	for actions, want := range map[string]string{
		"create": "create", "update": "", "delete": "destroy",
		"delete,create": "createdestroy", "forget,create": "create",
	} {
		plan, got := read(t, "", Entry("a.b", actions, `"before":{}`)), ""
		for _, provisioner := range plan.Provisioners(plan.Resources[0], source) {
			got += provisioner.Type
		}
		if got != want {
			t.Errorf("%s: got %q", actions, got)
		}
	}
}
