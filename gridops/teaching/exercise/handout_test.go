package exercise

import (
	"image"
	"strings"
	"testing"
)

func handoutOf(t testing.TB, s *Set) string {
	var file strings.Builder
	if err := s.WriteHandout(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAHandoutReadsAsPeopleSaveItAndIsRefusedIfDamaged(t *testing.T) {
	file := handoutOf(t, Shipped()[1])
	if set, err := ReadHandout(strings.NewReader("\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"))); err != nil || handoutOf(t, set) != file {
		t.Errorf("with a mark and CRLF: %v", err)
	}
	if strings.Contains(file, "zip(") || strings.Contains(file, "def ") || strings.Contains(file, "hidden") {
		t.Error("it holds code, or cases for grading")
	}
	for text, want := range map[string]string{
		file[:len(file)/2]: "damaged (it is cut short",
		strings.Replace(file, `"answer":[1]`, `"answer":[2]`, 1): "damaged (it has changed",
		strings.Replace(file, `_handout":2`, `_handout":3`, 1):   "from a newer version",
		"def f(): pass":                    "not a Petrilab handout",
		file + strings.Repeat(" ", 16<<20): "16 MB",
	} {
		if _, err := ReadHandout(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

const smallSet = `{"name":"week2","title":"Week 2","exercises":[{"function":"f","title":"F","statement":"","parameters":[{"name":"x"}],
"result":"returns","cases":[{"arguments":[[[1]]],"answer":[[1]],"example":1},{"arguments":[[[]]],"answer":{"tuple":[]}}]}]}`

func TestANameInAHandoutCannotCarryCode(t *testing.T) {
	for _, name := range []string{`"function":"f"`, `"name":"x"`} {
		text := strings.Replace(smallSet, name, name[:len(name)-1]+`=print(1)"`, 1)
		if _, err := DecodeSet([]byte(text)); err == nil {
			t.Errorf("it took %s", text)
		}
	}
}

func TestOnlyASetThatKeepsEveryExerciseIsAClearCorrection(t *testing.T) {
	const another = `"exercises":[{"function":"g","title":"G","statement":"","parameters":[{"name":"x"}],"result":"returns",
		"cases":[{"arguments":[[[1]]],"answer":1,"example":1}]},`
	decode := func(changes ...string) *Set {
		set, err := DecodeSet([]byte(strings.NewReplacer(changes...).Replace(smallSet)))
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	plain, longer := decode(), decode(`"exercises":[`, another)
	for name, c := range map[string]struct {
		earlier, later      *Set
		resembles, corrects bool
	}{
		"a new title":              {plain, decode("Week", "Wek"), true, true},
		"a new file":               {plain, decode("week2", "final"), true, true},
		"new words":                {plain, decode(`"F"`, `"Ef"`, `:[[1]]`, `: [ [1] ]`), true, true},
		"a new answer":             {plain, decode(`:[[1]]`, `:[[2]]`), true, true},
		"one more exercise":        {plain, longer, true, true},
		"one exercise fewer":       {longer, plain, true, false},
		"only the function's name": {plain, decode(`"F"`, `"Ef"`, `:[[1]]`, `:[[2]]`), true, false},
		"another function":         {plain, decode(`"f"`, `"g"`), false, false},
		"another title and file":   {plain, decode("Week", "Wek", "week2", "week3"), false, false},
	} {
		if resembles, corrects := c.later.Resembles(c.earlier), c.later.Corrects(c.earlier); resembles != c.resembles || corrects != c.corrects {
			t.Errorf("%s: resembles %v, corrects %v", name, resembles, corrects)
		}
	}
}

// practiseRightly answers a case of each level, after a wrong try.
func practiseRightly(t *testing.T, e *Exercise) {
	for level := range e.Levels {
		p := e.Practise(level, 7)
		want, _ := e.Solve(e.Levels[level].Case(7))
		if e.Check(p.With(image.Point{}, "'no'")).Right() && want.Text() != "'no'" {
			t.Errorf("%s takes a wrong answer", e.Function)
		}
		if e.IsTyped(p) {
			p = p.With(image.Point{}, want.Text())
		} else {
			for y, row := range want.Grid {
				for x, value := range row {
					p = p.With(image.Pt(x, y), value.Literal())
				}
			}
		}
		if !e.Check(p).Right() || !e.CanResume(p) {
			t.Errorf("%s does not take %q", e.Function, p.Answer)
		}
	}
}

func TestEveryShippedExerciseCanBePractisedWithoutPython(t *testing.T) {
	keys := map[string]bool{}
	for _, set := range Shipped()[1:] {
		for _, e := range set.Exercises {
			keys[e.Key()] = true
			practiseRightly(t, e)
		}
	}
	if len(keys) != 20 || Flatten.Key() != "flatten_grid" {
		t.Errorf("there are %d", len(keys))
	}
}

func FuzzDecodeSet(f *testing.F) {
	f.Add(smallSet)
	f.Add(`{"title":"T","exercises":[{"function":"C","title":"C","result":"class","cases":[{"script":[{"source":"C()"}],"example":1}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		set, err := DecodeSet([]byte(text))
		if err != nil {
			return
		}
		for _, e := range set.ForStudents().Exercises {
			if !e.CanBePractised() {
				continue
			}
			if p := e.Practise(0, 1); !e.CanResume(p) || e.Check(p).Blank < 0 {
				t.Error("it cannot be practised")
			}
		}
	})
}

func TestADataFileOfAHandoutStaysInItsFolderAndWithinItsLimit(t *testing.T) {
	for name, size := range map[string]int{"../a.txt": 1, "/a.txt": 1, `b\a.txt`: 1, "random.py": 1, ".a.txt": 1, "a.txt": MaxDataFile + 1} {
		if areDataFiles(map[string][]byte{name: make([]byte, size)}) {
			t.Errorf("%s is taken, with %d bytes", name, size)
		}
	}
	if !areDataFiles(map[string][]byte{"Wörter 2.CSV": make([]byte, MaxDataFile)}) {
		t.Error("a plain name is refused")
	}
}
