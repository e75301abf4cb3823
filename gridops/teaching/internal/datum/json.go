package datum

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"petrilab/gridops"
)

// maxDepth is beyond what the harness writes, which counts a dictionary and its pairs as one level.
const maxDepth = 20

var errNotData = errors.New("it is not plain Python data")

var formsByTag = map[string]Form{"tuple": Tuple, "set": Set, "dict": Dict}

// Decode reads JSON in which an array is a list. The other containers are tagged,
// as in {"tuple": [1, 2]} and {"dict": [{"tuple": ["a", 1]}]}, and so is {"float": "inf"}.
func Decode(text []byte) (Datum, error) { return converter{}.decode(text) }

// UnmarshalJSON reads what a learner's code gave, which may also hold {"object": [class, text]}.
func (d *Datum) UnmarshalJSON(text []byte) (err error) {
	*d, err = converter{takesObjects: true}.decode(text)
	return err
}

// MarshalJSON writes plain data as [Decode] reads it.
func (d Datum) MarshalJSON() ([]byte, error) {
	items := append([]Datum{}, d.Items...) // an array, even if it is empty
	for tag, form := range formsByTag {
		if d.Form == form {
			return json.Marshal(map[string]any{tag: items})
		}
	}
	switch x, _ := d.Value.Any().(float64); {
	case d.IsList():
		return json.Marshal(items)
	case math.IsInf(x, 0):
		return json.Marshal(map[string]any{"float": d.String()})
	case d.Value.IsNumber():
		return []byte(d.String()), nil // which keeps the point of 1.0
	}
	return json.Marshal(d.Value.Any())
}

type converter struct{ takesObjects bool }

func (c converter) decode(text []byte) (Datum, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var parsed any
	if err := decoder.Decode(&parsed); err != nil {
		return Datum{}, err
	}
	return c.convert(parsed, 0)
}

func (c converter) convert(parsed any, depth int) (Datum, error) {
	switch v := parsed.(type) {
	case nil:
		return Datum{}, nil
	case bool:
		return Datum{Value: gridops.Bool(v)}, nil
	case string:
		return Datum{Value: gridops.Text(v)}, nil
	case json.Number:
		return convertNumber(v)
	case []any:
		return c.convertItems(List, v, depth)
	case map[string]any:
		return c.convertTagged(v, depth)
	}
	return Datum{}, errNotData
}

func convertNumber(number json.Number) (Datum, error) {
	const mostDigits = 1000
	if whole, err := number.Int64(); err == nil {
		return Datum{Value: gridops.Int(whole)}, nil
	}
	if len(number) > mostDigits {
		return Datum{}, errNotData
	}
	if !strings.ContainsAny(string(number), ".eE") {
		return Datum{Value: gridops.ParseValue(string(number))}, nil
	}
	x, err := number.Float64()
	return Datum{Value: gridops.Float(x)}, err
}

func (c converter) convertTagged(tagged map[string]any, depth int) (Datum, error) {
	for tag, content := range tagged {
		items, isArray := content.([]any)
		switch form, isForm := formsByTag[tag]; {
		case len(tagged) > 1:
		case isForm && isArray:
			return c.convertItems(form, items, depth)
		case tag == "object" && len(items) == 2 && c.takesObjects:
			return Datum{Form: Object, Class: fmt.Sprint(items[0]), Value: gridops.Text(fmt.Sprint(items[1]))}, nil
		case tag == "float" && content == "inf":
			return Datum{Value: gridops.Float(math.Inf(1))}, nil
		case tag == "float" && content == "-inf":
			return Datum{Value: gridops.Float(math.Inf(-1))}, nil
		}
	}
	return Datum{}, errNotData
}

func (c converter) convertItems(form Form, items []any, depth int) (_ Datum, err error) {
	if depth == maxDepth {
		return Datum{}, errNotData
	}
	d := Datum{Form: form, Items: make([]Datum, len(items))}
	for i, item := range items {
		if d.Items[i], err = c.convert(item, depth+1); err != nil {
			return Datum{}, err
		}
	}
	if form == Dict && slices.ContainsFunc(d.Items, func(pair Datum) bool { return len(pair.Items) != 2 }) {
		return Datum{}, errNotData
	}
	return d, nil
}
