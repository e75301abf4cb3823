package modelfile

import (
	"regexp"
	"strings"

	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// A line is one of a file's, with what it is about.
type line struct {
	text, comment string
	about         model.Subject
	isBlank       bool // apart from any comment
	endsItsValue  bool // so a comment can follow, as it cannot within a text of several lines
}

var heading = regexp.MustCompile(`^\[+\s*([\w.]+)\s*\]+$`)

// outline says what each line of a file is about. s is what the file says.
func outline(s model.Scenario, text string) []line {
	texts := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	code, isInText := blankedOut(text)
	lines, at, start := make([]line, len(texts)), cursor{scenario: s}, 0
	for i, written := range texts {
		end := start + len(written)
		own, comment, hasComment := strings.Cut(code[start:end], "#")
		l := line{text: written, isBlank: strings.TrimSpace(own) == ""}
		if hasComment {
			l.comment = strings.TrimSpace(written[len(written)-len(comment)-1:])
		}
		if !l.isBlank {
			l.about = at.advance(own, written)
			l.endsItsValue = !isInText[end]
		}
		lines[i], start = l, end+1
	}
	return lines
}

// A cursor follows a file from line to line.
type cursor struct {
	scenario            model.Scenario
	about               model.Subject
	species, substances int             // how many have begun
	rules               []rulekind.Rule // of this table, that have not begun yet
	isInRule            bool            // that has a heading of its own
	brackets, braces    int             // that are open
}

// advance takes the next line that is not blank, and returns what it is about.
func (c *cursor) advance(code, written string) model.Subject {
	isOpen := c.brackets+c.braces > 0
	if found := heading.FindStringSubmatch(strings.TrimSpace(code)); found != nil && !isOpen {
		c.enter(found[1])
		return c.about
	}
	if end := strings.IndexByte(code, '='); end >= 0 && !isOpen && !c.isInRule {
		c.about.Entry = strings.Trim(written[:end], " \t\"'")
	}
	if c.about.Entry == "color" && c.about.Table != "parameters" {
		c.about.Entry = "colour"
	}
	for _, r := range code {
		switch r {
		case '[':
			c.brackets++
		case ']':
			c.brackets--
		case '{':
			if c.braces++; c.braces == 1 && !c.isInRule {
				c.beginRule()
			}
		case '}':
			c.braces--
		}
	}
	if strings.TrimSpace(code) == "]" && c.brackets == 0 && !c.isInRule && c.about.Entry != "map" {
		c.about.Entry = "the end of the rules"
	}
	return c.about
}

func (c *cursor) enter(name string) {
	table, inner, isInRule := strings.Cut(name, ".")
	c.isInRule = isInRule
	switch {
	case name == "species" && c.species < len(c.scenario.Species()):
		s := c.scenario.Species()[c.species]
		c.about, c.rules = model.Subject{Table: "the species " + quote(s.Name)}, s.Rules
		c.species++
	case name == "substances" && c.substances < len(c.scenario.Substances()):
		c.about, c.rules = model.Subject{Table: "the substance " + quote(c.scenario.Substances()[c.substances].Name)}, nil
		c.substances++
	case table == "dish" && c.about.Table != table:
		c.about, c.rules = model.Subject{Table: table}, c.scenario.DishRules()
	case !isInRule:
		c.about, c.rules = model.Subject{Table: table}, nil
	}
	if inner == "rules" {
		c.beginRule()
	}
}

func (c *cursor) beginRule() {
	if len(c.rules) > 0 {
		c.about.Entry, c.rules = "the rule "+tableOf(c.rules[0]), c.rules[1:]
	}
}
