//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A pastLimit is a file, and some words of the message that refuses it.
type pastLimit struct{ text, want string }

// refusesEach gives a command each file in turn, which takes the place of its %s.
func (u *user) refusesEach(line, name string, code int, files []pastLimit) {
	u.Helper()
	for i, file := range files {
		u.expectUnderCaps(fmt.Sprintf(line, u.write(fmt.Sprint(i, name), file.text)), code, file.want)
	}
}

// doubling defines each name as twice the one before, so that the last is vast when it is written out.
func doubling(names int, format string) string {
	var text strings.Builder
	for i := range names {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

const oneReaction = "flask.reactions = ['-> X; 1']\n"

func flaskOf(reactions string) string { return "flask.reactions = '''\n" + reactions + "'''\n" }

func TestADishPastALimitOfItsIndividualsIsRefusedUnderTheCaps(t *testing.T) {
	const species = "[[species]]\nname = 'X'\ncount = 1\n"
	u := newUser(t)
	u.refusesEach("simulate %s", "dish.toml", 2, []pastLimit{
		{species + numbered(17, "[[traits]]\nname = 't%d'\n"), "up to 16 traits"},
		{species + "[[traits]]\nname = 't'\nmax = 1e13", "10¹²"},
		{species + "rules = [{do = 'die', rate = 'within(51)'}]", "to 50"},
		{species + "rules = [{do = 'move', rate = 1, where = 'box', reach = 51, best = 'dx'}]", "to 50"},
		{species + "rules = [" + numbered(16, "{do = 'die', on = 's%d'},") + "]\n[dish]\nrules = [" + numbered(17, "{do = 'signal', name = 's%d', at = 1},") + "]", "up to 16 signals"},
		{species + "[dish]\nrules = [{do = 'signal', at = 1, name = '" + strings.Repeat("s", 41) + "'}]", "up to 40"},
		{species + strings.Repeat("[[shared]]\nspecies = ['X']\n", 17), "up to 16 groups"},
		{species + strings.Repeat("[[shared]]\nspecies = ['X']\nrules = ["+strings.Repeat("{do = 'die', rate = 1},", 9)+"]\n", 2), "up to 16 rules"},
		{species + "[derived]\n" + numbered(33, "d%d = 'total(X)'\n"), "up to 32 derived"},
		{species + "[derived]\nd0 = 'total(X)'\n" + doubling(31, "d%d = 'd%[2]d + d%[2]d'\n"), "10,000 parts"},
	})
	u.refusesEach("simulate %s", "run.toml", 1, []pastLimit{
		{species + "rules = [{do = 'change', trait = 't', to = 't * 1e9', rate = 1}]\n[[traits]]\nname = 't'\nstart = 1", "10³⁰"},
		{species + "rules = [{do = 'become', into = 'Y', after = '0 * age'}]\n[[species]]\nname = 'Y'\nrules = [{do = 'become', into = 'X', after = '0 * age'}]", "time never moves on"},
	})
}

func TestAFlaskPastALimitIsRefusedUnderTheCaps(t *testing.T) {
	u := newUser(t)
	u.refusesEach("simulate %s", "flask.toml", 2, []pastLimit{
		{flaskOf(numbered(1001, "-> X%d; 1\n")), "up to 1000 species"},
		{flaskOf(strings.Repeat("-> X; 1\n", 2001)), "up to 2000 reactions"},
		{flaskOf(strings.Repeat("-> X; 1\n", 100_000)), "up to 2000 reactions"},
		{flaskOf("-> X; 1\n" + strings.Repeat("#\n", 400_000)), "as many blank lines and comments"},
		{flaskOf("-> X" + strings.Repeat(" + X", 100_000) + "; 1"), "up to 200 terms"},
		{oneReaction + "[parameters]\n" + numbered(5002, "p%d = 1\n"), "up to 5000 parameters"},
		{oneReaction + "[derived]\n" + numbered(2001, "d%d = 'X'\n"), "up to 2000 derived"},
		{oneReaction + "flask.rules = [" + strings.Repeat("{do = 'stop', at = 1},", 501) + "]", "up to 500 rules"},
		{oneReaction + "flask.rules = [{do = 'add', species = 'X', at = 1, then = [" + strings.Repeat("{do = 'stop'},", 201) + "]}]", "up to 200"},
		{flaskOf("-> " + strings.Repeat("X", 256) + "; 1"), "up to 255"},
		{flaskOf("-> X; " + strings.Repeat("1+", 400_000) + "1"), "up to 100,000 characters"},
		{flaskOf("-> X; " + strings.Repeat("(", 40_000) + "1" + strings.Repeat(")", 40_000)), "up to 1000 deep"},
		{oneReaction + "labels.time = '" + strings.Repeat("x", 41) + "'", "up to 40 characters"},
		{oneReaction + "parameters.k = 1\nlabels.k = '" + strings.Repeat("x", 501) + "'", "up to 500 characters"},
		{oneReaction + "species = [{name = 'X', count = 1e10}]", "1,000,000,000"},
		{flaskOf(numbered(2000, "-> X; d + %d\n")) + "derived.d = '" + numbered(3000, "X ^ %d + ") + "1'", "too long for an exact run"},
	})
	u.refusesEach("simulate %s", "run.toml", 1, []pastLimit{{flaskOf("-> 600000000 X; 100"), "1,000,000,000"}})
	u.refusesEach("experiment --runs 200000 %s", "derived.toml", 2, []pastLimit{{oneReaction + "derived.d = 'X'", "× 3, and the limit is 100 million"}})
	u.refusesEach("simulate --equations --every 0.0001 %s", "wide.toml", 2, []pastLimit{{flaskOf(numbered(1000, "-> X%d; 1\n")), "50,000,000"}})
	u.refusesEach("simulate --equations --every 50 %s", "wild.toml", 1, []pastLimit{{flaskOf("-> X; 1e6 * Y\n-> Y; 1 - 1e6 * X"), "steps"}})
}

func sbmlOf(content string) string {
	return `<sbml xmlns="http://www.sbml.org/sbml/level3/version2/core" level="3" version="2"><model id="m">` + content + "</model></sbml>"
}

func TestSBMLPastALimitIsRefusedUnderTheCaps(t *testing.T) {
	const (
		math     = `<math xmlns="http://www.w3.org/1998/Math/MathML">`
		function = `<functionDefinition id="f%d">` + math + "<lambda><bvar><ci>x</ci></bvar>"
		call     = "<apply><ci>f%[2]d</ci><ci>x</ci></apply>"
		end      = "</lambda></math></functionDefinition>"
	)
	functions := fmt.Sprintf(function, 0) + "<ci>x</ci>" + end + doubling(60, function+"<apply><plus/>"+call+call+"</apply>"+end)
	rule := `<listOfParameters><parameter id="A" value="1" constant="false"/></listOfParameters><listOfRules><rateRule variable="A">` +
		math + "<apply><ci>f60</ci><ci>A</ci></apply></math></rateRule></listOfRules>"
	entities := `<!DOCTYPE sbml [<!ENTITY e0 "x">` + doubling(60, `<!ENTITY e%d "&e%[2]d;&e%[2]d;">`) + "]>"
	newUser(t).refusesEach("simulate --equations %s", "model.xml", 2, []pastLimit{
		{sbmlOf(strings.Repeat(" ", 20<<20)), "20 MB"},
		{sbmlOf(strings.Repeat("<a/>", 4_000_000)), "500,000 elements"},
		{sbmlOf(strings.Repeat("<a>", 400_000)), "500 deep"},
		{sbmlOf("<listOfFunctionDefinitions>" + functions + "</listOfFunctionDefinitions>" + rule), "are too large"},
		{entities + sbmlOf("<notes>&e60;</notes>"), "entity"},
	})
}

func TestDataAndFitsPastALimitAreRefusedUnderTheCaps(t *testing.T) {
	u := newUser(t)
	data := func(rows, columns int) string {
		list := " = [" + strings.Repeat("1,", rows) + "]\n"
		return flaskOf(numbered(columns, "-> X%d; 1\n")) + "[data]\ntime" + list + numbered(columns, "X%d"+list)
	}
	u.refusesEach("simulate %s", "data.toml", 2, []pastLimit{
		{data(10_001, 1), "10,000 rows"},
		{data(1, 101), "100 columns"},
		{data(1000, 41), "40,000 values"},
		{oneReaction + "data = {time = [1], X = [1e31]}", "10³⁰"},
		{oneReaction + "data = {time = [1e10], X = [1]}", "1,000,000,000"},
	})
	u.refusesEach("fit --preset flu --fit beta %s", "table.csv", 2, []pastLimit{
		{"time,I\n" + numbered(400_000, "%d,1\n"), "10,000 rows"},
		{"time" + numbered(100, ",I %d") + strings.Repeat("\n1"+strings.Repeat(",1", 100), 2), "100 columns"},
		{"time,I\n1,1e31\n2,1\n", "10³⁰"},
		{"time,I\n1,1\n", "data point"},
	})
	check(os.Truncate(filepath.Join(u.home, u.write("huge.csv", "")), 8<<30))
	u.expectUnderCaps("fit --preset flu --fit beta huge.csv", 2, "32 MB")
	many := flaskOf(numbered(13, "-> X; p%d\n")) + "data = {time = [1], X = [1]}\n[parameters]\n" + numbered(13, "p%d = 1\n")
	u.expectUnderCaps("fit "+u.write("many.toml", many)+numbered(13, " --fit p%d"), 2, "up to 12")
}

func TestAPracticalPastALimitIsRefusedUnderTheCaps(t *testing.T) {
	u := newUser(t)
	u.refusesEach("handout %s", "practical.toml", 2, []pastLimit{
		{numbered(20_000, "[[questions]]\ntext = 'Why %d?'\n"), "up to 50 questions"},
		{"[[questions]]\ntext = '" + strings.Repeat("x", 2001) + "'", "up to 2000 characters"},
		{"[[questions]]\ntext = 'Why?'\npoints = 1001", "to 1000"},
	})
	const answer = `{"question": "Why?", "answer": "Luck."}`
	file := func(student, answers string) string {
		return fmt.Sprintf(`{"petrilab answers": 1, "practical": "Flu", "student": %q, "answers": [%s]}`, student, answers)
	}
	u.write("flu.toml", "name = 'Flu'\n[[questions]]\ntext = 'Why?'")
	for _, past := range []pastLimit{
		{file("Al", answer+strings.Repeat(" ", 4<<20)), "4 MB"},
		{file("Al", answer+strings.Repeat(","+answer, 200)), "the limit is 200"},
		{file(strings.Repeat("x", 101), answer), "100 characters"},
		{file("Al", strings.Replace(answer, "Luck.", strings.Repeat("x", 5001), 1)), "5000 characters"},
		{file("Al", strings.Repeat("[", 3<<20)), "damaged"},
	} {
		u.writeZip("class.zip", "al_1_7_a.answers", past.text, "bo_2_8_a.answers", file("Bo", answer))
		u.expectUnderCaps("grade class.zip --exercises flu.toml", 1, past.want)
	}
}

func TestASetPastALimitIsRefusedUnderTheCaps(t *testing.T) {
	exercise := func(docstring string) string {
		return "def f(x):\n    \"\"\"" + docstring + "\n\n    >>> f(1)\n    1\n    \"\"\"\n    return x\n"
	}
	newUser(t).refusesEach("handout --out set.handout %s", "set.py", 1, []pastLimit{
		{numbered(101, strings.ReplaceAll(exercise("Same"), "f(", "f%[1]d(")), "the limit is 100"},
		{exercise("Same\n\n    Points: 1001"), "up to 1000"},
		{exercise("Same\n\n    " + strings.Repeat("word ", 1001)), "up to 5000"},
		{`"""` + strings.Repeat("x", 201) + "\"\"\"\n" + exercise("Same"), "to 200 characters"},
	})
}
