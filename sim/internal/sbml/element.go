package sbml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// The limits of a file's XML.
const (
	maxElements = 500_000
	maxNesting  = 500
)

// An element is a part of an XML file. A nil element is one that is absent: it has no attributes and no children.
type element struct {
	name       xml.Name
	attributes []xml.Attr
	children   []*element
	text       []byte // with a space in place of each child; that of notes has the text of all that is within them
	line       int
}

// parseXML returns the outermost element, which is <sbml>.
func parseXML(text string) (*element, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{}}
	for count := 0; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if err != nil {
			return nil, explainXML(err, line)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if count == 0 && token.Name.Local != "sbml" { // a download may be a web page, which is seldom well-formed
				return nil, fmt.Errorf("the file is not SBML: it begins with <%.40s>, and not with <sbml>", token.Name.Local)
			}
			if count++; count > maxElements {
				return nil, fmt.Errorf("an SBML file can have up to %s elements", spelling.Grouped(maxElements))
			}
			if len(open) > maxNesting {
				return nil, &model.LineError{Line: line, Err: fmt.Errorf("the elements of an SBML file can be nested up to %d deep", maxNesting)}
			}
			open = append(open, parent.begin(token, line))
		case xml.CharData:
			parent.text = append(parent.text, token...)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent, nil
			}
		}
	}
}

// paragraphBreak is no line end, as XML has those wherever it was wrapped.
const paragraphBreak = "\u2029"

// begin adds a child, and returns the element that takes what is within it.
func (e *element) begin(start xml.StartElement, line int) *element {
	if e.is("notes") {
		if slices.Contains([]string{"p", "div", "br", "li", "td", "h1", "h2", "h3"}, start.Name.Local) {
			e.text = append(e.text, paragraphBreak...)
		}
		return e
	}
	child := &element{name: start.Name, attributes: start.Attr, line: line}
	e.children = append(e.children, child)
	e.text = append(e.text, ' ')
	return child
}

func explainXML(err error, line int) error {
	reason := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		reason = "it has no element"
	}
	return &model.LineError{Line: line, Err: fmt.Errorf("the file is not well-formed XML: %.200s", reason)}
}

func (e *element) is(name string) bool { return e != nil && e.name.Local == name }

// child returns the first that has this name, or nil.
func (e *element) child(name string) *element {
	if all := e.all(name); all != nil {
		return all[0]
	}
	return nil
}

// all returns the children that have this name.
func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.is(name) {
			found = append(found, child)
		}
	}
	return found
}

// get returns an attribute, or "". Those of a package have a namespace of their own, and are passed over.
func (e *element) get(attribute string) string {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == attribute && (a.Name.Space == "" || a.Name.Space == e.name.Space) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (e *element) id() string { return e.get("id") }

func isTrue(value string) bool  { return value == "true" || value == "1" }
func isFalse(value string) bool { return value == "false" || value == "0" }

func (e *element) content() string {
	if e == nil {
		return ""
	}
	return string(e.text)
}

// String names the element for an error, as: the reaction "R1".
func (e *element) String() string {
	kind := e.name.Local
	if words, ok := kindsInWords[kind]; ok {
		kind = words
	}
	if id := e.id(); id != "" {
		return fmt.Sprintf("the %.40s %s", kind, spelling.Quote(id))
	}
	return fmt.Sprintf("the %.40s", kind)
}

var kindsInWords = map[string]string{
	"functionDefinition": "function",
	"localParameter":     "parameter",
	"speciesReference":   "stoichiometry",
	"kineticLaw":         "kinetic law",
	"initialAssignment":  "initial assignment",
	"assignmentRule":     "assignment rule",
	"rateRule":           "rate rule",
	"eventAssignment":    "event's assignment",
}

// A problem keeps the first error of some work. What is made after that is of no use.
type problem struct{ err error }

func (p *problem) fail(at *element, format string, args ...any) {
	if p.err == nil {
		p.err = &model.LineError{Line: at.line, Err: fmt.Errorf(format, args...)}
	}
}

// refuse is for good SBML that a flask cannot express.
func (p *problem) refuse(at *element, what string, args ...any) {
	p.fail(at, "Petrilab cannot run SBML with "+what, args...)
}

func (p *problem) number(at *element, text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.fail(at, "%s is too large, or is not written as a number", spelling.Quote(text))
	}
	return number
}
