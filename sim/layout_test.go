package sim

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"petrilab/sim/model"
	"petrilab/sim/record"
)

// onMap returns one species on a map. Its rows are set apart by slashes.
func onMap(t fataler, rows string, capacity int, edges, species string) Scenario {
	return fileOf(t, fmt.Sprintf("[parameters]\nQ = %d\nTS = 1e9\n[[species]]\nname = \"A\"\n%s\n[dish]\nedges = %q\nmap = \"\"\"\n%s\n\"\"\"\n",
		capacity, species, edges, strings.ReplaceAll(rows, "/", "\n")))
}

// picture has a line for each row: # for a wall, a dot for an empty cell, or else the first occupant's species from 1.
func picture(r *Record) string {
	var rows []string
	g := r.Scenario.Geometry()
	for y := range g.Bounds().Dy() {
		var row []byte
		for x := range g.Bounds().Dx() {
			switch _, occupants := r.Dish.Cell(x, y); {
			case len(occupants) > 0:
				row = append(row, '1'+occupants[0])
			case g.At(image.Pt(x, y)) == model.Wall:
				row = append(row, model.Wall)
			default:
				row = append(row, model.Plain)
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

func anyLayout(t *rapid.T) Layout {
	l := Layout{Closed: rapid.Bool().Draw(t, "closed"), Round: rapid.Bool().Draw(t, "round")}
	columns := rapid.IntRange(1, 7).Draw(t, "columns")
	for range rapid.IntRange(1, 7).Draw(t, "rows") {
		l.Map += rapid.StringOfN(rapid.SampledFrom([]rune("..#a")), columns, columns, -1).Draw(t, "row") + "\n"
	}
	return l
}

func TestNothingEverStandsOnAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyModel(t, 4)
		m.Layout = anyLayout(t)
		s := withModel(t, scenarioOf(t, "classic", "TS=3 replenish="+rapid.SampledFrom([]string{"dish", "each-cell", "one-cell"}).Draw(t, "food")), m)
		if validate(s) != nil {
			t.Skip("its bacteria do not fit")
		}
		if again := fileOf(t, FormatScenario(s)); !again.Same(s) {
			t.Fatalf("its file reads back as %s", FormatScenario(again))
		}
		w, g := worldOf(t, s, rapid.Int64Min(0).Draw(t, "seed")), s.Geometry()
		for step := 0; step < 300 && !w.Advance(math.Inf(1), 1); step++ {
			if step%50 == 49 { // a refusal leaves the run as it is
				cells := []int{rapid.IntRange(0, g.Cells()-1).Draw(t, "cell")}
				action := rapid.SampledFrom([]record.Action{record.AddBacteria, record.AddFood, record.RemoveFood}).Draw(t, "action")
				_ = w.Intervene(record.Intervention{Action: action, Species: m.Species[0].Name, Cells: cells})
			}
			expectEmptyWalls(t, w.Record())
		}
	})
}

func expectEmptyWalls(t *rapid.T, r *Record) {
	g, total := r.Scenario.Geometry(), int64(0)
	for i := range g.Cells() {
		at := image.Pt(i%g.Bounds().Dx(), i/g.Bounds().Dx())
		food, occupants := r.Dish.Cell(at.X, at.Y)
		if g.At(at) == model.Wall && food+len(occupants) > 0 {
			t.Fatalf("after event %d, the wall at %v holds %v and %d food", r.Events, at, occupants, food)
		}
		total += int64(food)
	}
	if charted := r.Food[len(r.Food)-1]; charted != total {
		t.Fatalf("the cells hold %d food, and the chart says %d", total, charted)
	}
}

func TestRandomWalkersSpreadEvenlyOverAConnectedMap(t *testing.T) {
	const walkers = 1000
	for _, rows := range []string{"a..#..../.#.#.##./.#...#../.####.../........", "a#./.#./...", "a......"} {
		for _, rest := range []string{`"four"`, `"eight"`, `"anywhere"`, `"box", reach = 2`} {
			for _, edges := range []string{"closed", "wrap"} {
				species := fmt.Sprintf("count = %d\nregion = \"zone(a)\"\nrules = [{ do = \"move\", rate = 1, where = %s }]", walkers, rest)
				s := onMap(t, rows, walkers, edges, species)
				w := worldOf(t, s, 1)
				w.Advance(float64(40*len(rows)), math.MaxInt64) // several times as long as the slowest walk takes to mix
				open, chiSquare := float64(strings.Count(rows, ".")+1), 0.0
				for y, row := range strings.Split(rows, "/") {
					for x, cell := range row {
						if cell != model.Wall {
							chiSquare += math.Pow(float64(len(w.Occupants(x, y, walkers)))-walkers/open, 2) / (walkers / open)
						}
					}
				}
				if limit := open + 5*math.Sqrt(2*open); chiSquare > limit {
					t.Errorf("%s, %s, %s: χ² is %.0f, above %.0f", rows, rest, edges, chiSquare, limit)
				}
			}
		}
	}
}

func TestAFrontOnAStripMovesAtItsKnownSpeed(t *testing.T) {
	// Only the last cell's attempts to the right succeed, so it advances as a Poisson process.
	for where, speed := range map[string]float64{"four": 2.0 / 4, "eight": 2.0 / 8} {
		s := fileOf(t, `parameters = { Q = 1, TS = 60 }
			dish = { rows = 1, columns = 200, edges = "closed" }
			species = [{ name = "A", region = "x == 0", rules = [{ do = "reproduce", rate = 2, where = "`+where+`" }] }]`)
		expectMeanAndSD(t, where, sampled(t, s, 1000, 60)[0], 1+60*speed, math.Sqrt(60*speed))
	}
}

func TestWhatWallsAndEdgesStop(t *testing.T) {
	for _, c := range []struct{ rows, edges, rule, want string }{
		{"a.#../..#..", "closed", `"reproduce", where = "eight"`, "11#../11#.."},
		{"a.#../..#..", "wrap", `"reproduce", where = "four"`, "11#11/11#11"},
		{"a.#../..#..", "closed", `"reproduce", where = "box", reach = 2`, "11#../11#.."},
		{"a.#../..#..", "closed", `"reproduce", where = "box", reach = 9, free = true`, "11#../11#.."},
		{"a.#.#./..#.#.", "wrap", `"reproduce", where = "box", reach = 50`, "11#.#1/11#.#1"},
		{"a.#.#./..#.#.", "wrap", `"reproduce", where = "box", reach = 50, free = true`, "11#.#1/11#.#1"},
		{"a.#./.#../#...", "closed", `"reproduce", where = "eight"`, "11#./1#../#..."},
		{"a.#./.#../#...", "closed", `"reproduce", where = "eight", free = true`, "11#./1#../#..."},
		{"a.#./.#../#...", "closed", `"reproduce", where = "box", reach = 3, count = 2`, "11#./1#../#..."},
		{"a#/#a", "closed", `"die", chance = "eight() > 0"`, "1#/#1"},
		{"a#/#a", "closed", `"kill", prey = ["A"], where = "eight"`, "1#/#1"},
		{"a...", "wrap", `"die", chance = "eight() + four() > 0"`, "1..."},
		{"a.../a...", "wrap", `"die", chance = "eight() != 1 or four() != 1"`, "1.../1..."},
		{"aa/aa", "wrap", `"die", chance = "eight() != 3 or four() != 2"`, "11/11"},
		{"a###./#####", "closed", `"reproduce", where = "anywhere"`, "1###1/#####"},
		{"a#./###/.#.", "closed", `"reproduce", where = "eight", free = true`, "1#./###/.#."},
		{"a##./####", "closed", `"reproduce", where = "box", reach = 1, free = true`, "1##./####"},
		{"a.#./..#.", "closed", `"reproduce", where = "four", count = 3, replace = true`, "11#./11#."},
		{"a#", "closed", `"feed", where = "four"`, "1#"},
		{"a#", "closed", `"move", where = "four", swap = true, then = [{ do = "die" }]`, "1#"},
		{"a.a", "closed", `"die", chance = "eight(A)"`, "1.1"},
	} {
		w := worldOf(t, onMap(t, c.rows, 1, c.edges, "region = \"zone(a)\"\nrules = [{ rate = 1, do = "+c.rule+" }]"), 1)
		w.Advance(300, math.MaxInt64)
		if got := picture(w.Record()); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestARoundDishIsTheCellsWhoseCentresAreInTheEllipse(t *testing.T) {
	s := fileOf(t, "parameters = { Q = 1, side = 4 }\ndish = { rows = \"side\", columns = \"2 * side\", shape = \"round\" }\nspecies = [{ name = \"A\", region = \"true\" }]")
	r := runToEnd(t, s, 1)
	if got := picture(r); got != "#111111#/11111111/11111111/#111111#" || r.StartFood != 28 || r.Dish.Columns != 8 || r.Dish.Rows != 4 {
		t.Errorf("got %s, with %d food on %d×%d", got, r.StartFood, r.Dish.Rows, r.Dish.Columns)
	}
	if s.CanChange("side") || s.Uses("N") {
		t.Error("its side can change during a run, or N plays a part")
	}
}

func TestRegionsAreFilledFirstAndTheDishActsOnlyInThem(t *testing.T) {
	s := fileOf(t, `parameters = { Q = 1, TS = 9 }
		species = [{ name = "A", count = 3 }, { name = "B", region = "zone(b)" }, { name = "C", region = "x < 2", count = 1 }]
		[dish]
		map = ["b.#", "bb.", ".#.", "###"]
		rules = [{ do = "remove", at = 1, region = "y == 1" }, { do = "add", at = 2, species = "C", count = 9, region = "zone(b)" }]`)
	w := worldOf(t, s, 1)
	w.Advance(0.5, math.MaxInt64)
	if got := picture(w.Record()); got != "23#/221/1#1/###" && got != "21#/221/3#1/###" {
		t.Errorf("it starts as %s", got)
	}
	w.Advance(9, math.MaxInt64)
	if got := picture(w.Record()); got[0] != '2' || got[4:7] != "33." {
		t.Errorf("it ends as %s", got)
	}
}

func TestBacteriaArePlacedUniformlyInTheirRegion(t *testing.T) {
	s, inCorner := onMap(t, "aa#/a.a/aa.", 1, "wrap", "region = \"zone(a) and y < 2\"\ncount = 1"), 0
	const runs = 2000
	for seed := range int64(runs) {
		inCorner += len(placed(t, s, seed).Occupants(2, 1, 1))
	}
	expectShare(t, "in one of four cells", inCorner, runs, 0.25)
}

func TestAMapReadsAsPeopleTypeIt(t *testing.T) {
	for _, written := range []string{
		"\"\"\"\n  a.#\n  ...  \n\n  \"\"\"", "'''\r\na . #\r\n. . .\r\n'''", `"""a.#` + "\n" + `..."""`, `"a.#\n..."`, `["a.#", "..."]`,
	} {
		if got := fileOf(t, "parameters = { NA = 1, NB = 1, NC = 1 }\n[dish]\nmap = "+written); got.Layout().Map != "a.#\n...\n" || got.HasOwnSpecies() {
			t.Errorf("%q is read as %q", written, got.Layout().Map)
		}
	}
}

func TestAMistakeInALayoutIsRefusedWithItsLineAndNumbers(t *testing.T) {
	const top = "[parameters]\nQ = 2\n[[species]]\nname = \"A\"\n"
	const dish = "\n[dish]\nmap = \"\"\"\naa.\n.#b\n\"\"\""
	long := strings.Repeat(strings.Repeat(".", 500)+"\n", 500)
	for rest, want := range map[string]string{
		"[dish]\nmap = \"\"\"\n...\n...\n..\n\"\"\"":                            "line 9: the dish: row 3 of the map has a length of 2, and its first row has 3 cells",
		"[dish]\nmap = \"\"\"\n" + long + ".\n\"\"\"":                           "line 507: the dish: row 501 of the map has a length of 1",
		"[dish]\nmap = \"\"\"\n" + long + "\"\"\"\nrow = 2":                     "line 508: under [dish]: unknown key",
		"[dish]\nmap = \"\"\"\n\n..\n.1\n\"\"\"":                                `line 9: the dish: row 2 of the map has "1" in column 2`,
		"[dish]\nmap = \"##  #\"":                                               "line 6: the dish: row 1 of the map has a space",
		"[dish]\nmap = \"" + strings.Repeat(".", 2049) + "\"":                   "up to 2048 rows and 2048 columns, and its row 1 has 2049",
		"[dish]\nmap = \"##\"":                                                  "line 6: the dish: every cell of the map is a wall",
		"[dish]\ncols = 3":                                                      "did you mean columns?",
		"[dish]\nrows = 0":                                                      "line 6: the dish: “rows” must be a whole number from 1 to 2048",
		"[dish]\ncolumns = \"N * 300\"":                                         "line 6: the dish: “columns” must be a whole number from 1 to 2048, but",
		"[dish]\nedges = \"open\"":                                              "line 6: unknown value of edges",
		"[dish]\nshape = \"round\"\nedges = \"wrap\"":                           "line 7: a round dish has closed edges",
		"count = 0" + dish + "\nrows = 3":                                       "line 11: the dish: rows is 3, but the map has 2",
		"count = \"the rest\"\nregion = \"x < 1\"":                              `line 5: species "A": “the rest” is of the whole dish`,
		"count = \"the rest\"\n[[species]]\nname = \"B\"\ncount = \"the rest\"": `line 8: species "B": only one species can have “the rest”, and "A" has it already`,
		"count = \"the rest\"\n[[species]]\nname = \"B\"\ncount = 11" + dish:    `line 8: species "B": the number of starting individuals is 11, but the dish holds only 10`,
		"count = \"the rest\"\n[dish]\nrows = 2048\ncolumns = 2048\n[[species]]\nname = \"B\"\ncount = 9e6": "the dish holds only 8,388,608",
		"count = \"6 * Q - 1\"\n[[species]]\nname = \"B\"\ncount = 1" + dish:                                `line 5: species "A": the number of starting individuals is 12, but the dish holds only 10, in 5 cells that are not walls; lower one of the counts, or write “the rest”`,
		`region = "zone(c)"` + dish:              `line 5: species "A": in the region "zone(c)": the map has no zone c; its zones are a, b`,
		`region = "zone(a)"`:                     "the dish has no map",
		`region = "x > 2"` + dish:                `line 5: species "A": the region "x > 2" has 0 cells that are not walls; x goes from 0 to 2`,
		`region = "total() > 2"`:                 "a region never changes",
		"region = \"zone(a)\"\ncount = 5" + dish: `line 6: species "A": the count is 5, but its region holds only 4, in 2 cells with Q = 2`,
		"count = 11" + dish:                      `line 5: species "A": the number of starting individuals is 11, but the dish holds only 10, in 5 cells`,
		"region = \"x < 1\"\n[[species]]\nname = \"B\"\ncount = 4\nregion = \"zone(a)\"" + dish: "line 8: species \"B\": the count is 4, but its region holds only 4, in 2 cells with Q = 2, and the species before it may take 1",
		"[dish]\nrules = [\n{ do = \"remove\", at = 1, region = \"y < 0\" }]":                   "line 7: the dish, rule 1: the region",
	} {
		if _, err := ReadScenario(strings.NewReader(top + rest)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100q:\n got %.300v\nwant %s", rest, err, want)
		}
	}
}

func TestTheRestTakesEveryPlaceThatTheOthersLeave(t *testing.T) {
	const rest, other = `count = " The  Rest"`, "\n[[species]]\nname = \"B\"\n"
	for species, want := range map[string][]int{
		rest:                                {10},
		rest + other + "count = 3":          {7, 3},
		rest + other + "count = 10":         {0, 10},
		rest + other + `region = "zone(a)"`: {8, 2},
		"region = \"zone(a)\"\ncount = 3" + other + rest: {3, 7},
	} {
		s := fileOf(t, FormatScenario(onMap(t, "aa#/...", 2, "wrap", species)))
		world := worldOf(t, s, 1)
		world.Advance(0, 100)
		var got []int
		for _, each := range world.Record().Species {
			got = append(got, each.Final().Count)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nstarts with %v, not %v", species, got, want)
		}
	}
}

func TestTheRestIsPlacedLastWhereverItIsListed(t *testing.T) {
	const (
		top      = "parameters = { N = 10, Q = 100, TS = 20 }\n"
		rest     = "[[species]]\nname = \"S\"\ncount = \"the rest\"\n"
		infected = "[[species]]\nname = \"I\"\ncount = 100\nrules = [{ do = \"convert\", prey = [\"S\"], rate = 1, chance = \"here(S) / Q\" }]\n"
	)
	first := runToEnd(t, fileOf(t, top+rest+infected), 1).Species[1].Final().Count
	last := runToEnd(t, fileOf(t, top+infected+rest), 1).Species[0].Final().Count
	// Each of the 100 cells has a case with probability 1 − 0.99¹⁰⁰, which is 63%, and then all in it fall ill.
	if first != last || first < 5300 || first > 7300 {
		t.Errorf("%d are infected with the rest first, and %d with it last", first, last)
	}
}

func TestTheRestFillsTheDishWhereRegionsOverlap(t *testing.T) {
	s := onMap(t, "aa../aa..", 1, "wrap", `region = "y == 0"
		count = 2
		[[species]]
		name = "B"
		region = "zone(a)"
		[[species]]
		name = "C"
		count = "the rest"`)
	for seed := range int64(20) {
		if got := picture(placed(t, s, seed).Record()); strings.Contains(got, ".") {
			t.Errorf("seed %d starts as %s", seed, got)
		}
	}
}

func TestEveryExampleStillFitsWithAWallAcrossIt(t *testing.T) {
	for _, preset := range Presets() {
		s := scenarioOf(t, preset.Key, "")
		if preset.Key == "contact" { // its count is a field of the form, and the error says to lower it
			s = scenarioOf(t, preset.Key, "start=9900")
		}
		size := s.Geometry().Bounds().Size()
		if size.Y < 20 || s.Layout().Map != "" {
			continue
		}
		layout, open := s.Layout(), strings.Repeat(".", size.X)+"\n"
		layout.Map = strings.Repeat("#", size.X) + "\n" + strings.Repeat(open, size.Y-1)
		walled, err := s.WithLayout(layout)
		if err == nil {
			err = validate(walled)
		}
		if err != nil {
			t.Errorf("%s: %v", preset.Key, err)
		}
	}
}

func TestTheLargestMapIsReadBack(t *testing.T) {
	s, err := Scenario{}.WithLayout(Layout{Map: strings.Repeat(strings.Repeat(".", model.MaxSide-2)+"#a\n", model.MaxSide)})
	if err != nil {
		t.Fatal(err)
	}
	if again := fileOf(t, FormatScenario(s)); !again.Same(s) || again.Geometry().Cells() != model.MaxSide*model.MaxSide {
		t.Errorf("it comes back with %v cells", again.Geometry().Bounds())
	}
}

func TestAPlainSquareIsTheSameRunHoweverItIsWritten(t *testing.T) {
	want := runToEnd(t, Scenario{}, 42).Digest
	for _, l := range []Layout{{Rows: "10", Columns: "N"}, {Map: strings.Repeat("..ab......\n", 10)}} {
		s, err := Scenario{}.WithLayout(l)
		if err != nil || runToEnd(t, s, 42).Digest != want {
			t.Errorf("%+v gives another run (%v)", l, err)
		}
	}
}

func TestDescendantsKeepTheirFounder(t *testing.T) {
	w := worldOf(t, onMap(t, "a..#..a", 1, "closed", "region = \"zone(a)\"\nrules = [{ do = \"reproduce\", rate = 1, where = \"four\" }]"), 1)
	w.Advance(200, math.MaxInt64)
	if got := w.Founders(1); !slices.Equal(got, []uint8{1, 1, 1, 2, 2, 2}) {
		t.Errorf("got %v", got)
	}
}
