package datum

import (
	"errors"
	"math"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/internal/table"
)

var errNotPython = errors.New("that is not a Python value; check its brackets, commas and quotation marks")

// Parse reads a value as a learner types it. As in Python, commas outside any brackets make a tuple.
func Parse(text string) (Datum, error) {
	p := parser{rest: text + ")"}
	d, ok := p.container(Tuple, ")", 0)
	if !ok || strings.TrimSpace(p.rest) != "" {
		return Datum{}, errNotPython
	}
	return d, nil
}

type parser struct{ rest string }

func (p *parser) take(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	return found
}

func (p *parser) datum(depth int) (Datum, bool) {
	switch {
	case depth > maxDepth:
		return Datum{}, false
	case p.take("set()"):
		return Datum{Form: Set}, true
	case p.take("["):
		return p.container(List, "]", depth)
	case p.take("("):
		return p.container(Tuple, ")", depth)
	case p.take("{"):
		return p.container(Dict, "}", depth)
	}
	if text, length, ok := table.Unquote(p.rest); ok {
		p.rest = p.rest[length:]
		return Datum{Value: gridops.Text(text)}, true
	}
	end := max(strings.IndexAny(p.rest, ",:)]}"), 0)
	word := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	value, isWord := words[strings.ToLower(word)]
	if !isWord {
		value = gridops.ParseValue(word)
	}
	return Datum{Value: value}, isWord || value.IsNumber()
}

var words = map[string]gridops.Value{
	"none": {}, "true": gridops.Bool(true), "false": gridops.Bool(false),
	"inf": gridops.Float(math.Inf(1)), "-inf": gridops.Float(math.Inf(-1)),
}

// container reads what follows an opening bracket. Curly ones hold a set unless the first item has a colon.
func (p *parser) container(form Form, closing string, depth int) (Datum, bool) {
	d, hasComma := Datum{Form: form}, true
	for !p.take(closing) {
		item, ok := p.datum(depth + 1)
		if !ok || !hasComma {
			return d, false
		}
		switch {
		case d.Form != Dict:
		case p.take(":"):
			value, ok := p.datum(depth + 1)
			if !ok {
				return d, false
			}
			item = Datum{Form: Tuple, Items: []Datum{item, value}}
		case len(d.Items) > 0:
			return d, false
		default:
			d.Form = Set
		}
		d.Items = append(d.Items, item)
		hasComma = p.take(",")
	}
	if form == Tuple && len(d.Items) == 1 && !hasComma {
		return d.Items[0], true
	}
	return d, true
}
