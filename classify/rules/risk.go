package rules

import (
	"plansift/classify/cause"
	"plansift/classify/provider/risk"
	"plansift/internal/lists"
	"plansift/model"
	"plansift/model/value"
)

// Exposure is for what a change opens.
var Exposure = &Rule{
	Name:    string(risk.Exposure),
	Summary: "It opens something to everyone, or turns off deletion protection or encryption.",
	Doc: "A sure sign that this plan opens something: an inbound rule for any address, a policy for any principal, " +
		"a public ACL or member, a public-access block lifted, authentication off, a firewall that now allows by " +
		"default. A create is judged too, and so is a policy that a deferred document will render. What was open " +
		"before is not reported.\n\nNarrow it, unless it is meant.",
	Hazard: true,
	find:   func(s subject) []Finding { return s.risksOfKind(risk.Exposure) },
}

// Privilege is for what a change grants.
var Privilege = &Rule{
	Name:    string(risk.Privilege),
	Summary: "It grants an administrator's power, or trusts a stranger.",
	Doc: "A sure sign that this plan hands out wide power: an administrator or owner role, all actions of a service " +
		"on every resource, trust in another account, a federated subject widened to anyone. What was granted " +
		"before is not reported.\n\nGrant what is needed and no more, unless it is meant.",
	Hazard: true,
	find:   func(s subject) []Finding { return s.risksOfKind(risk.Privilege) },
}

// SafeguardOff is for what a change stops protecting.
var SafeguardOff = &Rule{
	Name:    string(risk.SafeguardOff),
	Summary: "It switches off backups, versioning, recovery, audit logging or a key.",
	Doc: "A safeguard is on now, and off after the apply, or the resource that is the safeguard is destroyed while " +
		"what it guards stays. A new resource without the safeguard is not reported.\n\n" +
		"Keep it on, unless this is meant.",
	Hazard: true,
	find:   func(s subject) []Finding { return s.risksOfKind(risk.SafeguardOff) },
}

func (s subject) risksOfKind(kind risk.Kind) []Finding {
	var findings []Finding
	for _, found := range s.risks {
		if found.Kind == kind {
			findings = append(findings, Finding{Path: found.Path, Title: found.Title, Message: found.Message})
		}
	}
	return findings
}

// risksOf gives what the apply makes worse, but for a sign that shows in noise alone.
func risksOf(r *cause.Resource) []risk.Risk {
	if r.Address.Data || r.Deposed != "" || r.Action == model.NoOp || r.Action == model.Forget {
		return nil
	}
	change := risk.Change{Type: r.Address.Type, Before: r.Before, After: r.After, Expected: r.ExpectedPolicy}
	if r.Rename != nil && r.Rename.From != nil {
		change.Before = r.Rename.From.Before // the object is no more open for a new address
	}
	change.IsNoise = func(path value.Path) bool {
		inAttribute := lists.Where(r.Changes, func(c *cause.Change) bool { return attribute(c) == path.Top() })
		return r.Alters() && len(inAttribute) > 0 && !cause.HasReal(inAttribute)
	}
	return r.Unit.Risk.Worsened(change)
}
