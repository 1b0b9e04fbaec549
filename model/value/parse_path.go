package value

import (
	"fmt"
	"strconv"
	"strings"
)

// ParsePath reads what Path.String prints: `sku[0].tier`, `tags["a.b"]`, `rule[name="web"].port`.
func ParsePath(text string) (Path, error) {
	return ParsePathInto(make(Path, 0, min(strings.Count(text, ".")+strings.Count(text, "[")+1, 16)), text)
}

// ParsePathInto is ParsePath in the memory of another path.
func ParsePathInto(path Path, text string) (Path, error) {
	path = path[:0]
	for rest := text; rest != "" || len(path) == 0; {
		var step Step
		var ok bool
		switch {
		case strings.HasPrefix(rest, "["):
			step, rest, ok = parseBracket(rest[1:])
		case len(path) == 0:
			step.Name, rest, ok = cutIdentifier(rest)
		case rest[0] == '.':
			step.Name, rest, ok = cutIdentifier(rest[1:])
		}
		if !ok {
			return nil, fmt.Errorf(`%s is not a path such as sku[0].tier or tags["team"]; `+
				"a shell needs it in single quotes", Quote(text))
		}
		path = append(path, step)
	}
	return path, nil
}

func cutIdentifier(text string) (name, rest string, ok bool) {
	for i, r := range text {
		if (r < 'a' || r > 'z') && !isIdentifierRune(r, i == 0) {
			return text[:i], text[i:], i > 0
		}
	}
	return text, "", text != ""
}

func parseBracket(text string) (step Step, rest string, ok bool) {
	name, afterName, named := cutIdentifier(text)
	switch {
	case strings.HasPrefix(text, `"`):
		step.Kind = StepKey
		step.Name, rest, ok = CutQuoted(text)
	case strings.HasPrefix(text, "*"):
		step.Kind, rest, ok = StepAny, text[1:], true
	case named && strings.HasPrefix(afterName, `="`):
		step = Step{Kind: StepMatch, Name: name, Index: -1}
		step.Match, rest, ok = CutQuoted(afterName[1:])
	default:
		rest = strings.TrimLeft(text, "0123456789")
		index, err := strconv.Atoi(text[:len(text)-len(rest)])
		step, ok = Index(index), err == nil
	}
	rest, closed := strings.CutPrefix(rest, "]")
	return step, rest, ok && closed
}

var templateUnescapes = strings.NewReplacer("$${", "${", "%%{", "%{")

// CutQuoted takes a string literal, as Quote writes one, off the front of text.
func CutQuoted(text string) (content, rest string, ok bool) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", false
	}
	content, err = strconv.Unquote(quoted)
	if strings.Contains(content, "{") {
		content = templateUnescapes.Replace(content)
	}
	return strings.ToValidUTF8(content, "\uFFFD"), text[len(quoted):], err == nil
}
