package sim

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"

	"petrilab/sim/model"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for _, c := range [][3]string{
		{"TR", "0,5", "0.5"}, {"TR", " .5 ", "0.5"}, {"TR", "0,125", "0.125"}, {"TR", "1.125", "1.125"},
		{"TR", "Never", "never"}, {"TR", "2e-3", "0.002"}, {"NA", "1e3", "1000"}, {"NA", "10 000", "10000"},
		{"NA", "1,000,000", "1000000"}, {"NA", "30.0", "30"}, {"NA", "-0", "0"}, {"N", "2048", "2048"},
		{"food_max", "unlimited", "unlimited"}, {"reproduction", "Solo", "solo"},
	} {
		if s, err := (Scenario{}).With(c[0], c[1]); err != nil || s.Value(c[0]) != c[2] {
			t.Errorf("%s=%q: got %q, %v; want %q", c[0], c[1], s.Value(c[0]), err, c[2])
		}
	}
}

func TestABadValueNamesItsParameterAndWhatWouldBeRight(t *testing.T) {
	for _, c := range [][3]string{
		{"N", "0", "a whole number from 1 to 2048"}, {"N", "2049", "to 2048"}, {"N", "2.5", "a whole number"},
		{"N", "never", "a whole number"}, {"N", "0x10", "a whole number"}, {"N", "", "is empty"},
		{"TR", "NaN", "or never"}, {"TR", "inf", "or never"}, {"TR", "0", "from 0.000001"}, {"TR", "-1", "or never"},
		{"TR", "1e999", "or never"}, {"TR", "1,500", "could be 1500 or 1.5"}, {"TS", "never", "a number"},
		{"NA", "1,000", "could be 1000 or 1"}, {"NA", "2.500", "as 2500"}, {"NA", "10000001", "10,000,000"},
		{"food_max", "0", "or unlimited"}, {"replenish", "all", "dish, each-cell or one-cell"},
	} {
		_, err := (Scenario{}).With(c[0], c[1])
		var refused *model.ParameterError
		if !errors.As(err, &refused) || refused.Symbol != c[0] || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s=%q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestAScenarioThatCannotStartIsRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"NA=301":                         "NA + NB + NC is 401, but the dish holds only N²·Q = 400; lower the counts or raise Q, or raise N to 11",
		"N=2048 NB=6000000 NC=4000000":   "NA + NB + NC is 10,000,030, and the limit is 10,000,000 bacteria",
		"N=2048 Q=1 NB=0 NC=5000000 F=0": "NA + NB + NC is 5,000,030, but the dish holds only N²·Q = 4,194,304; lower the counts or raise Q",
	} {
		if _, err := NewWorld(scenarioOf(t, "classic", settings)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v", settings, err)
		}
	}
}

func TestEveryPresetSurvivesAFile(t *testing.T) {
	for _, p := range Presets() {
		want := p.Scenario.WithName(`Zoë's "best" \ #1`).WithSeed(1<<63 - 1)
		got, err := ReadScenario(strings.NewReader(FormatScenario(want)))
		if seed, _ := got.Seed(); err != nil || !got.Same(want) || got.Name() != want.Name() || seed != 1<<63-1 {
			t.Errorf("%s: got %q %v seed %d, %v", p.Key, got.Name(), got, seed, err)
		}
	}
}

func TestScenarioFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "name = \"Café\"\nseed = 7\n\n[parameters]\nTR = 0.5\nTF = \"never\"\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for variant, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": string(wide), "UTF-16 without a BOM": string(wide[2:]),
		"CRLF":          strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(clean, "\n", "\r"),
		"Windows-1252":  strings.ReplaceAll(clean, "é", "\xe9"),
		"no quotes":     strings.ReplaceAll(clean, `"`, ""),
		"curly quotes":  strings.NewReplacer(`"C`, "“C", `"n`, "“n", "\"\n", "”\n").Replace(clean),
		"decimal comma": strings.ReplaceAll(clean, "0.5", "0,5 # half"),
		"fenced":        "```toml\n" + clean + "```\n",
		"dotted rule":   "# " + strings.Repeat(".", 600) + "\n" + clean,
	} {
		s, err := ReadScenario(strings.NewReader(text))
		if seed, _ := s.Seed(); err != nil || s.Name() != "Café" || seed != 7 || s.String() != scenarioOf(t, "classic", "TR=0.5 TF=never").String() {
			t.Errorf("%s: got %q %v, %v", variant, s.Name(), s, err)
		}
	}
}

func TestABadScenarioFileNamesItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"[parameters]\n\nTRR = 2":              `line 3: unknown parameter "TRR"; did you mean TR?`,
		"[parameters]\ntrp = 2":                "did you mean TRP?",
		"[paramters]\nTR = 2":                  `line 1: unknown key "paramters"; did you mean parameters?`,
		"TR = 2":                               "line 1: TR belongs below",
		"[parameters]\nseed = 2":               "line 2: seed belongs above",
		"[parameters]\nTR = nan":               "line 2: TR must be a number",
		"[parameters]\nN = [1]":                "line 2: N must be a whole number",
		"[parameters]\nN = 5\nN = 6":           "line 3: ",
		"[parameters\n":                        "line ",
		"[parameters]\nN = 2":                  "holds only N²·Q = 16",
		"seed = -1":                            "line 1: seed must be a whole number from 0",
		"format = 4\nnew = 1":                  "reads only formats 1 to 3",
		" \n":                                  "empty",
		"a = " + strings.Repeat("{a=", 20_000): "brackets",
		strings.Repeat("#\n", 600_000):         "size limit of 1 MB",
	} {
		if _, err := ReadScenario(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadScenario(f *testing.F) {
	f.Add("name = 'x'\nseed = 1\n[parameters]\nTR = 0,5\nTF = never\n")
	f.Add("parameters = {N = 12, timing = \"rounds\"}\n")
	f.Add(twoSpecies)
	f.Add(everyKey)
	f.Add(flu)
	f.Add(busyFlask)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ReadScenario(strings.NewReader(text))
		if err != nil {
			return
		}
		if again, err := ReadScenario(strings.NewReader(FormatScenario(s))); err != nil || !again.Same(s) || again.Name() != s.Name() {
			t.Errorf("%q %v came back as %q %v, %v", s.Name(), s, again.Name(), again, err)
		}
		if s.IsFlask() && validate(s) == nil || !s.IsFlask() && s.Number("N") <= 50 {
			worldOf(t, s, 1).Advance(1, 500)
		}
	})
}
