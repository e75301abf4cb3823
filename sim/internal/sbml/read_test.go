package sbml_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/internal/sbml"
	"petrilab/sim/model"
)

var (
	mathToken = regexp.MustCompile(`<[^>]*>|[()]|[^\s()<]+`)
	mathPart  = regexp.MustCompile(`\{[^}]*\}`)
)

// mathML spells out a formula such as (times k (plus A 1)). @time is a symbol, (#f 1) calls a function, and tags pass as they are.
func mathML(formula string) string {
	text, isOperator := "", false
	for _, token := range mathToken.FindAllString(strings.Trim(formula, "{}"), -1) {
		switch {
		case token == "(":
			text += "<apply>"
		case token == ")":
			text += "</apply>"
		case token[0] == '<':
			text += token
		case token[0] == '@':
			text += `<csymbol definitionURL="http://www.sbml.org/sbml/symbols/` + token[1:] + `">t</csymbol>`
		case isOperator && token[0] == '#':
			text += "<ci>" + token[1:] + "</ci>"
		case isOperator:
			text += "<" + token + "/>"
		case strings.ContainsAny(token[:1], "-0123456789"):
			text += "<cn> " + token + " </cn>"
		default:
			text += "<ci> " + token + " </ci>"
		}
		isOperator = token == "("
	}
	return `<math xmlns="http://www.w3.org/1998/Math/MathML">` + text + "</math>"
}

// file makes SBML of some lists, in which each formula stands in braces.
func file(lists ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2"><model id="m">
` + mathPart.ReplaceAllStringFunc(strings.Join(lists, "\n"), mathML) + "\n</model></sbml>"
}

func list(kind string, items ...string) string {
	return "<listOf" + kind + ">" + strings.Join(items, "") + "</listOf" + kind + ">"
}

var (
	cell = list("Compartments", `<compartment id="cell" size="2"/>`)
	// Each has the amount 6. In formulas A is a concentration, and B is not.
	aAndB = cell + list("Species", `<species id="A" compartment="cell" initialConcentration="3"/>`,
		`<species id="B" compartment="cell" initialAmount="6" hasOnlySubstanceUnits="true"/>`)
	pAndQ = list("Parameters", `<parameter id="p" value="1"/>`, `<parameter id="q" value="2"/>`)
)

const (
	takesA = `<listOfReactants><speciesReference species="A" stoichiometry="1"/></listOfReactants>`
	givesB = `<listOfProducts><speciesReference id="n" species="B" stoichiometry="1"/></listOfProducts>`
)

func reaction(sides, law string) string {
	return list("Reactions", `<reaction id="R">`+sides+"<kineticLaw>"+law+"</kineticLaw></reaction>")
}

func rule(kind, variable, formula string) string {
	return fmt.Sprintf(`<%sRule variable="%s">%s</%[1]sRule>`, kind, variable, formula)
}

func start(symbol, formula string) string {
	return list("InitialAssignments", `<initialAssignment symbol="`+symbol+`">`+formula+"</initialAssignment>")
}

func event(attributes, triggerAttributes, condition, variable, formula string) string {
	return fmt.Sprintf(`<event %s><trigger %s>%s</trigger>%s</event>`, attributes, triggerAttributes, condition,
		list("EventAssignments", `<eventAssignment variable="`+variable+`">`+formula+"</eventAssignment>"))
}

func function(id, body string) string {
	return `<functionDefinition id="` + id + `">{<lambda><bvar>p</bvar>` + body + `</lambda>}</functionDefinition>`
}

func read(t *testing.T, text string) sim.Scenario {
	t.Helper()
	s, err := sim.ReadScenario(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func solve(t *testing.T, s sim.Scenario, times ...float64) *equations.Solution {
	t.Helper()
	solver, err := equations.NewSolver(s)
	if err != nil {
		t.Fatal(err)
	}
	solution, err := solver.Solve(t.Context(), times)
	if err != nil {
		t.Fatal(err)
	}
	return solution
}

func isNear(got, want float64) bool { return math.Abs(got-want) <= 1e-6*max(1, math.Abs(want)) }

func TestEachPartOfSBMLKeepsItsMeaning(t *testing.T) {
	const (
		soon  = "{(geq @time 0.5)}"
		later = `useValuesFromTriggerTime="false"`
	)
	level2 := strings.NewReplacer(`level="3"`, `level="2"`, ` stoichiometry="1"`, "").Replace
	for name, c := range map[string]struct {
		text string
		a, b float64 // the amounts at time 1
	}{
		"a concentration in a rate": {file(aAndB, reaction(takesA, "{A}")), 6 * math.Exp(-0.5), 6},
		"an amount in a rate":       {file(aAndB, reaction(givesB, "{B}")), 6, 6 * math.E},
		"a rate with no reactant":   {file(aAndB, reaction(takesA+givesB, "{2}")), 4, 8},
		"a rate that is negative":   {file(aAndB, reaction(takesA+givesB, "{(minus 1 3)}")), 8, 4},
		"a compartment that is a point": {
			file(strings.Replace(aAndB, "size=", `spatialDimensions="0" size=`, 1), reaction(givesB, "{A}")), 6, 12},
		"a boundary species": {
			file(strings.Replace(aAndB, `id="A"`, `id="A" boundaryCondition="true"`, 1), reaction(takesA+givesB, "{A}")), 6, 9},
		"a boundary species with a rule": {
			file(strings.Replace(aAndB, `id="A"`, `id="A" boundaryCondition="true"`, 1), list("Rules", rule("rate", "A", "{1}")), reaction(takesA+givesB, "{1}")), 8, 7},
		"a local parameter that hides a species": {
			file(aAndB, reaction(givesB, "{A}"+list("LocalParameters", `<localParameter id="A" value="5"/>`))), 6, 11},
		"a local parameter whose new name is taken": {
			file(aAndB, list("Parameters", `<parameter id="R_k" value="1"/>`), reaction(givesB, "{(plus k R_k)}"+list("LocalParameters", `<localParameter id="k" value="5"/>`))), 6, 12},
		"a function whose argument hides a parameter": {
			file(list("FunctionDefinitions", function("f", "(times p p)")), aAndB, pAndQ, reaction(givesB, "{(#f (plus p q))}")), 6, 15},
		"a conversion factor": {
			file(strings.Replace(aAndB, `id="A"`, `id="A" conversionFactor="q"`, 1), pAndQ, reaction(takesA+givesB, "{1}")), 4, 7},
		"the model's conversion factor": {
			strings.Replace(file(aAndB, pAndQ, reaction(takesA+givesB, "{1}")), `id="m"`, `conversionFactor="q"`, 1), 4, 8},
		"a stoichiometry in a formula":    {file(aAndB, reaction(givesB, "{(plus n 1)}")), 6, 8},
		"a stoichiometry with a rule":     {file(aAndB, list("Rules", rule("assignment", "n", "{(times 4 @time)}")), reaction(takesA+givesB, "{1}")), 5, 8},
		"Level 2's default stoichiometry": {level2(file(aAndB, reaction(takesA, "{1}"))), 5, 6},
		"stoichiometryMath": {
			level2(file(aAndB, pAndQ, reaction(list("Reactants", `<speciesReference species="A"><stoichiometryMath>{q}</stoichiometryMath></speciesReference>`), "{1}"))), 4, 6},
		"a reaction's id in a formula":             {file(aAndB, list("Rules", rule("rate", "B", "{R}")), reaction(takesA, "{2}")), 4, 8},
		"an assignment rule of a concentration":    {file(aAndB, list("Rules", rule("assignment", "A", "{(plus B @time)}"))), 14, 6},
		"an initial assignment of a concentration": {file(aAndB, start("A", "{B}")), 12, 6},
		"an initial assignment is made once":       {file(aAndB, pAndQ, start("p", "{B}"), reaction(givesB, "{p}")), 6, 12},
		"a compartment with a constant rule":       {file(aAndB, pAndQ, list("Rules", rule("assignment", "cell", "{(plus p q)}"))), 9, 6},
		"a parameter with a rate rule":             {file(aAndB, pAndQ, list("Rules", rule("rate", "p", "{-4}")), reaction(givesB, "{p}")), 6, 5},
		"ids that are our words": {
			file(aAndB, list("Parameters", `<parameter id="TS" value="1"/><parameter id="seed" value="2"/><parameter id="time" value="3"/><parameter id="not" value="4"/>`,
				`<parameter id="name" value="0"/><parameter id="inf" value="0"/><parameter id="most" value="INF"/><parameter id="notes" value="-INF"/>`),
				reaction(givesB, "{(plus TS seed time not (times 2 @time) (not name) (gt most inf) (lt notes 0))}")), 6, 20},
		"an event sets a concentration": {file(aAndB, list("Events", event("", "", soon, "A", "{B}"))), 12, 6},
		"an event sets a parameter":     {file(aAndB, pAndQ, reaction(givesB, "{p}"), list("Events", event("", "", soon, "p", "{3}"))), 6, 8},
		"many events read what the others set": {
			file(aAndB, list("Events", strings.Repeat(event("", "", soon, "B", "{(plus B 1)}"), 250))), 6, 7},
		"a trigger that was true before the start": {
			file(aAndB, list("Events", event("", `initialValue="true"`, "{<true/>}", "B", "{1}"))), 6, 6},
		"a trigger that was false before the start": {
			file(aAndB, list("Events", event("", `initialValue="false"`, "{<true/>}", "B", "{1}"))), 6, 1},
		"two events take their values when they are set off": {
			file(aAndB, list("Events", event("", "", soon, "A", "{B}"), event("", "", soon, "B", "{A}"))), 12, 3},
		"two events take their values when they act": {
			file(aAndB, list("Events", event(later, "", soon, "A", "{B}"), event(later, "", soon, "B", "{A}"))), 12, 6},
		"one event calls another off": {
			file(aAndB, list("Events", event("", "", soon, "B", "{0}"), event("", `persistent="false"`, "{(and (geq @time 0.5) (gt B 1))}", "A", "{0}"))), 6, 0},
		"a package that is not required": {
			strings.Replace(file(aAndB, `<l:listOfLayouts/>`), "level=", `xmlns:l="http://www.sbml.org/sbml/level3/version1/layout/version1" l:required="false" level=`, 1), 6, 6},
	} {
		t.Run(name, func(t *testing.T) {
			s := read(t, c.text)
			solution := solve(t, s, 1)
			if a, b := solution.Of("A")[0], solution.Of("B")[0]; !isNear(a, c.a) || !isNear(b, c.b) {
				t.Errorf("A and B are %v and %v, want %v and %v, from\n%s", a, b, c.a, c.b, sim.FormatScenario(s))
			}
			if again := read(t, sim.FormatScenario(s)); !again.Same(s) {
				t.Errorf("its model file reads as another model:\n%s", sim.FormatScenario(again))
			}
		})
	}
}

func TestMathMLHasItsValues(t *testing.T) {
	for formula, want := range map[string]float64{
		"(lt 1 2 3)": 1, "(lt 1 3 2)": 0, "(eq 2 2 2)": 1, "(neq 1 2)": 1,
		"(plus)": 0, "(times)": 1, "(and)": 1, "(or)": 0, "(xor)": 0, "(xor <true/> <true/> <true/>)": 1,
		"(implies <true/> <false/>)": 0, "(minus 1 (minus 2 3))": 2, "(power -2 2)": 4, "(minus (power 2 2))": -4,
		"(root 9)": 3, "(root <degree>3</degree> 8)": 2, "(log 1000)": 3, "(log <logbase>2</logbase> 8)": 3, "(ln <exponentiale/>)": 1,
		"(ceiling 1.5)": 2, "(arccot 1)": math.Pi / 4, "(rem -7 2)": -1, "(max 1 3 2)": 3, "(factorial 4)": 24,
		"<piecewise><piece>1 <false/></piece><piece>2 <true/></piece><otherwise>3</otherwise></piecewise>": 2,
		"<semantics>5<annotation/></semantics>": 5,
		"@avogadro":                             6.02214179e23,
	} {
		s := read(t, file(pAndQ, list("Rules", rule("assignment", "p", "{"+formula+"}"))))
		if got := solve(t, s, 0).Of("p")[0]; !isNear(got, want) {
			t.Errorf("%s is %v, want %v", formula, got, want)
		}
	}
	for cn, want := range map[string]float64{`type="e-notation">2.5<sep/>2`: 250, `type="rational"> 1 <sep/> 4`: 0.25} {
		s := read(t, strings.Replace(file(pAndQ, list("Rules", rule("assignment", "p", "{7}"))), "<cn> 7", "<cn "+cn, 1))
		if got := solve(t, s, 0).Of("p")[0]; got != want {
			t.Errorf("%s is %v, want %v", cn, got, want)
		}
	}
}

// doublings returns functions of which the last stands for a formula with 2⁶⁰ parts.
func doublings(body string) string {
	functions := []string{function("f0", "(plus p p)")}
	for i := range 60 {
		functions = append(functions, function(fmt.Sprint("f", i+1), fmt.Sprintf(body, i)))
	}
	return list("FunctionDefinitions", functions...)
}

func TestWhatAFlaskCannotExpressIsRefusedByName(t *testing.T) {
	decay := file(aAndB, reaction(takesA, "{A}"))
	for want, text := range map[string]string{
		"line 4: Petrilab cannot run SBML with an algebraic rule": file(aAndB, list("Rules", "<algebraicRule>{A}</algebraicRule>")),
		"a constraint":             file(aAndB, list("Constraints", "<constraint>{<true/>}</constraint>")),
		"has a delay":              file(aAndB, list("Events", "<event><delay>{1}</delay></event>")),
		"has a priority":           file(aAndB, list("Events", "<event><priority>{1}</priority></event>")),
		`the function "delay"`:     file(aAndB, reaction(takesA, "{(@delay A 1)}")),
		`the function "rateOf"`:    file(aAndB, reaction(takesA, "{(@rateOf B)}")),
		"<diff>":                   file(aAndB, reaction(takesA, "{(diff B)}")),
		"<divide> of 1 argument":   file(aAndB, reaction(takesA, "{(divide B)}")),
		"<listOfMoods>":            file(aAndB, list("Moods")),
		"<listOfParameters> twice": file(aAndB, pAndQ, pAndQ),
		"a fast reaction":          strings.Replace(decay, `id="R"`, `id="R" fast="true"`, 1),
		"no kinetic law":           file(aAndB, reaction(takesA, "")),
		"whose size changes":       file(aAndB, list("Rules", rule("assignment", "cell", "{(plus 1 @time)}"))),
		"random numbers": file(list("FunctionDefinitions", strings.Replace(function("f", "p"), "{", "<annotation><distribution/></annotation>{", 1)),
			aAndB, reaction(takesA, "{(#f 1)}")),
		`the package "comp"`:      strings.Replace(decay, "level=", `xmlns:c="http://www.sbml.org/sbml/level3/version1/comp/version1" c:required="true" level=`, 1),
		"Level 2 or 3":            strings.Replace(decay, `level="3"`, `level="1"`, 1),
		"not SBML":                "<!doctype html><html>1 < 2",
		"not well-formed XML":     decay[:len(decay)/2],
		"nothing to run":          file(),
		`"cell" has no value`:     strings.Replace(decay, `size="2"`, "", 1),
		`uses "k"`:                file(aAndB, reaction(takesA, "{k}")),
		`"A" is used twice`:       strings.Replace(decay, `id="B"`, `id="A"`, 1),
		"an id of its own":        file(aAndB, reaction(takesA, "{k}"+list("LocalParameters", strings.Repeat(`<localParameter id="k" value="5"/>`, 2)))),
		"up to 255 letters":       strings.Replace(decay, `id="B"`, `id="`+strings.Repeat("B", 256)+`"`, 1),
		"only as a boundary":      file(aAndB, list("Rules", rule("rate", "A", "{1}")), reaction(takesA, "{1}")),
		"in a circle":             file(pAndQ, list("Rules", rule("assignment", "p", "{q}"), rule("assignment", "q", "{p}"))),
		"depends on itself":       file(aAndB, reaction(takesA, "{R}")),
		"nested up to 500 deep":   file(strings.Repeat("<notes>", 501)),
		"up to 500,000 elements":  "<sbml>" + strings.Repeat("<a/>", 500_000),
		"has 2001 reactions":      file(list("Reactions", numbered(`<reaction id="R%d"/>`, 2001))),
		"are too large":           file(doublings("(plus (#f%d p) (#f%[1]d p))"), aAndB, reaction(takesA, "{(#f60 A)}")),
		"over 100,000 characters": file(doublings("(#f%d (plus p p))"), pAndQ, start("p", "{(#f60 q)}")),
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := sim.ReadScenario(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v", err)
			}
		})
	}
}

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestOnlyReactionsThatCountEventsHaveAnExactRun(t *testing.T) {
	oneWay := strings.NewReplacer(`id="R"`, `id="R" reversible="false"`).Replace
	for text, isExact := range map[string]bool{
		file(aAndB, reaction(takesA+givesB, "{A}")):                      true,
		oneWay(file(aAndB, reaction(takesA, "{(times B (minus A 1))}"))): true,
		file(aAndB, reaction(takesA+givesB, "{(minus B A)}")):            false,
		file(aAndB, list("Rules", rule("rate", "B", "{1}"))):             false,
	} {
		s := read(t, text)
		if _, err := sim.Compile(t.Context(), s); isExact && err != nil || !isExact && !errors.Is(err, model.ErrNeedsEquations) {
			t.Errorf("got the error %v for\n%s", err, sim.FormatScenario(s))
		}
	}
}

func TestTSIsWhenTheEquationsSettle(t *testing.T) {
	for rate, want := range map[string]float64{"(times 1000 A)": 0.01, "(times 0.001 A)": 10_000, "1": 100, "0": 100, "(minus A)": 100} {
		if got := read(t, file(aAndB, reaction(takesA, "{"+rate+"}"))).Duration(); got != want {
			t.Errorf("with the rate %s, TS is %v, want %v", rate, got, want)
		}
	}
}

func TestTSShowsSeveralCyclesOfAnOscillation(t *testing.T) {
	const period = 11.6 // of van der Pol's oscillator with a damping of 5
	rules := list("Rules", rule("rate", "p", "{q}"), rule("rate", "q", "{(minus (times 5 (minus 1 (times p p)) q) p)}"))
	if cycles := read(t, file(pAndQ, rules)).Duration() / period; cycles < 5 || cycles > 30 {
		t.Errorf("TS holds %.1f cycles, want 5 to 30", cycles)
	}
}

func TestNamesAndNotesAreKept(t *testing.T) {
	notes := `<notes><body xmlns="http://www.w3.org/1999/xhtml"><p>Ca<sup>2+</sup> &amp; more</p><p>Second.</p></body></notes>`
	s := read(t, file(notes, strings.Replace(aAndB, `id="A"`, `id="A" name="Calcium"`, 1)))
	if s.Name() != "m" || s.Notes() != "Ca2+ & more\nSecond." || fmt.Sprint(s.Labels().Sentences) != "[{A Calcium}]" {
		t.Errorf("got\n%s", sim.FormatScenario(s))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(file(list("FunctionDefinitions", function("f", "(times p p)")), aAndB, pAndQ, start("p", "{B}"),
		list("Rules", rule("rate", "q", "{(root <degree>3</degree> R)}")), reaction(takesA+givesB, "{(#f (minus A n))}"),
		list("Events", event("", `persistent="false"`, "{(lt 1 @time B)}", "A", "{B}"), event("", "", "{(gt q 3)}", "B", "{A}"))))
	f.Add(file(aAndB, reaction(takesA, "{<piecewise><piece>1 <false/></piece><otherwise>k</otherwise></piecewise>}"+
		list("LocalParameters", `<localParameter id="k" value="5"/>`))))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := sbml.Parse(text)
		if err != nil {
			return
		}
		written, err := sbml.Text(s)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := sbml.Parse(written); err != nil || !again.Same(s) {
			t.Fatalf("it reads back with the error %v, from\n%s", err, written)
		}
	})
}
