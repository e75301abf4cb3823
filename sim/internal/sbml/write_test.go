package sbml_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/expression"
)

// everything has each thing that a flask can write.
var everything = `name = "All <of> it"
notes = "One & two ]]>\nThree"
seed = 7

[parameters]
TS = 4 # days
N = 763
"β" = 1.66
low = -2.5e-9
flask = "β / TS"

[[species]]
name = "S"
count = "N - 1"
colour = "#123456"

[[species]]
name = "I"
count = 1

[flask]
reactions = [
  "S: S + I -> 2 I; β * S * I / N",
  "I -> R; flask * I * (time < 1 ? 1 : share) * (1 + (S > 700))",
  "$Air + R -> 0.5 Gas; constant(1e-7 * I)",
  "R -> Gas; net(R - Gas)",
]
rules = [
  { do = "add", species = "I", count = 5, at = "flask", repeat = 1.1, then = [{ do = "add", species = "I", count = "R" }] },
  { do = "remove", species = "S", share = 0.5, at = 2.5 },
  { do = "remove", species = "Gas", when = "N", at_start = false },
  { do = "set", parameter = "β", value = "β / 2", when = "I > 20 and not (R < 0)" },
]

[derived]
share = "I / (S + I + R)"
worst = "peak(I)"
twice = "2 * worst"
rounded = "round(-2.5) + mod(-time, 1.5) + pi + low"
` + callOfEachFunction() + `
[labels]
time = "days"

[ranges]
N = [10, 1000]
`

func callOfEachFunction() (lines string) {
	for _, f := range expression.Functions {
		args := map[int]string{1: "0.5", 2: "7, 2", expression.Several: "0, 2, 1"}[f.Args]
		if slices.Contains([]string{"asec", "acsc", "acosh", "acoth", "factorial"}, f.Name) {
			args = "3"
		}
		if !expression.Apply(f.Name).LooksBack() {
			lines += "of_" + f.Name + ` = "` + f.Name + "(" + args + `)"` + "\n"
		}
	}
	return lines
}

func written(t *testing.T, s sim.Scenario) string {
	t.Helper()
	text, err := sim.FormatSBML(s)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestWhatIsWrittenReadsBackAsTheSameModel(t *testing.T) {
	s := read(t, everything)
	if got, want := sim.FormatScenario(read(t, written(t, s))), sim.FormatScenario(s); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnotherProgramGetsTheSameEquations(t *testing.T) {
	s := read(t, everything)
	plain := read(t, regexp.MustCompile(`(?s)<annotation>.*</annotation>`).ReplaceAllString(written(t, s), ""))
	got, want := solve(t, plain, 0, 1, 2, 3, 4), solve(t, s, 0, 1, 2, 3, 4)
	if len(got.Names) != len(want.Names)-2 {
		t.Errorf("it has the columns %v, want all but worst and twice", got.Names)
	}
	for _, name := range got.Names {
		for i, value := range got.Of(name) {
			if !isNear(value, want.Of(name)[i]) {
				t.Errorf("at the time %d, %s is %v, want %v", i, name, value, want.Of(name)[i])
			}
		}
	}
}

func TestAChangeByAnotherProgramOutweighsTheAnnotation(t *testing.T) {
	s := read(t, strings.Replace(written(t, read(t, everything)), `value="763"`, `value="500"`, 1))
	if s.Number("N") != 500 || s.Duration() != 4 {
		t.Errorf("got %v", s)
	}
}

func TestWhatSBMLCannotExpressIsNotWritten(t *testing.T) {
	const flask = "[flask]\nreactions = ['-> X; 1']\n"
	for want, text := range map[string]string{
		"has a dish":    "[parameters]\nN = 20",
		"cannot stop":   flask + "rules = [{ do = 'stop', at = 1 }]",
		"a random time": flask + "rules = [{ do = 'add', species = 'X', every = 1 }]",
		"too large":     "[flask]\nreactions = ['-> X; " + strings.Repeat("round(", 50) + "X" + strings.Repeat(")", 50) + "']",
		"like peak":     "[flask]\nreactions = ['-> X; top']\n[derived]\ntop = 'peak(X)'",
	} {
		if _, err := sim.FormatSBML(read(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with: %s", err, want)
		}
	}
}

// validator prints libSBML's errors. Its warnings are about the units that a flask does not have.
const validator = `
import sys, libsbml
document = libsbml.readSBMLFromString(sys.stdin.read())
document.checkConsistency()
for problem in map(document.getError, range(document.getNumErrors())):
    if problem.getSeverity() >= libsbml.LIBSBML_SEV_ERROR:
        print(problem.getLine(), problem.getMessage())
`

func TestWhatIsWrittenPassesTheValidatorOfLibSBML(t *testing.T) {
	const python = "/usr/bin/python3" // the one that Debian's python3-sbml5 is for
	if exec.CommandContext(t.Context(), python, "-c", "import libsbml").Run() != nil {
		t.Skip("libSBML is not installed")
	}
	command := exec.CommandContext(t.Context(), python, "-c", validator)
	command.Stdin = strings.NewReader(written(t, read(t, everything)))
	if errors, err := command.CombinedOutput(); err != nil || len(errors) > 0 {
		t.Errorf("%v: %s", err, errors)
	}
}
