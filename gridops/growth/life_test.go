package growth

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func lifeRule(t testing.TB, text string) Rule {
	rule, _, err := ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func patternOf(t testing.TB, rle string, side int) Dish {
	r, err := Read(strings.NewReader(rle))
	if err != nil {
		t.Fatal(err)
	}
	d, err := r.Dish.Centred(image.Pt(side, side))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// soup is random in some blocks and empty elsewhere, so that tiles fall asleep and are woken.
func soup(random *rand.Rand, size image.Point) Dish {
	walls, density := 0.1*float64(random.IntN(2)), random.Float64()
	corner := image.Pt(random.IntN(size.X), random.IntN(size.Y))
	block := image.Rect(0, 0, 1+random.IntN(size.X), 1+random.IntN(size.Y))
	d, _ := Build(size.Y, size.X, func(p image.Point) Cell {
		switch {
		case random.Float64() < walls:
			return Wall
		case p.Add(corner).Mod(image.Rectangle{Max: size}).In(block) && random.Float64() < density:
			return []Cell{Bacterium, Newborn}[random.IntN(2)]
		}
		return Empty
	})
	return d
}

func TestTheFastCodeEqualsThePlainRuleForAnyRuleSizeWallsAndEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 0))
	sides := []int{1, 2, 3, 17, 31, 32, 33, 63, 64, 65, 100, 128, 129}
	for trial := range 240 {
		size, rule := image.Pt(sides[random.IntN(len(sides))], sides[random.IntN(len(sides))]), Rule{Wrap: random.IntN(2) == 0}
		rule.Life = Life{isSet: true, birth: uint16(random.IntN(256) << 1), survival: uint16(random.IntN(512))}
		if trial%2 == 0 {
			rule.Life = NamedLives[trial/2%3].Life
		}
		cycles := 30
		if trial < 2 { // large enough for several cores
			size, cycles = image.Pt(1100, 1000), 4
		}
		want := []Dish{soup(random, size)}
		for range cycles {
			want = append(want, Cycle(want[len(want)-1], rule))
		}
		h, _ := Evolve(t.Context(), want[0], rule, random.IntN(cycles))
		h, _ = h.Extend(t.Context(), cycles)
		for _, cycle := range random.Perm(cycles + 1) {
			text, _ := want[cycle].MarshalText()
			births := strings.Count(string(text), "b") * min(cycle, 1)
			if !h.At(cycle).Equal(want[cycle]) || h.Population(cycle) != want[cycle].Population() || h.Births(cycle) != births {
				t.Fatalf("trial %d: %v on %v differs at cycle %d", trial, rule, size, cycle)
			}
		}
		if got, _ := After(t.Context(), want[0], rule, cycles); !got.Equal(want[cycles]) {
			t.Fatalf("trial %d: After differs for %v on %v", trial, rule, size)
		}
	}
}

const (
	glider = "bo$2bo$3o!"
	gun    = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)

func TestKnownPatternsHaveTheirKnownFates(t *testing.T) {
	for _, c := range []struct {
		name, rle, rule string
		side            int
		want            Fate
		population      int
	}{
		{"block", "2o$2o!", "Life", 6, Fate{0, 1}, 4},
		{"blinker", "3o!", "23/3", 5, Fate{0, 2}, 3},
		{"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!", "b3s23", 30, Fate{0, 15}, 12},
		{"diehard", "6bo$2o$bo3b3o!", "Life", 80, Fate{130, 1}, 0},
		{"a glider round a torus", glider, "B3/S23:T70,70", 70, Fate{0, 280}, 5},
	} {
		h, _ := Evolve(t.Context(), patternOf(t, c.rle, c.side), lifeRule(t, c.rule), 1000)
		if h.Fate != c.want || h.Population(c.want.Since) != c.population {
			t.Errorf("%s has the fate %+v, with %d alive", c.name, h.Fate, h.Population(c.want.Since))
		}
	}
	for _, c := range []struct {
		name, rle          string
		cycles, population int
	}{
		{"R-pentomino", "b2o$2o$bo!", 1103, 116},
		{"acorn", "bo$3bo$2o2b3o!", 5206, 633},
		{"Gosper's gun", gun, 3000, 36 + 5*100},
	} {
		if got, _ := After(t.Context(), patternOf(t, c.rle, 2800), lifeRule(t, "Life"), c.cycles); got.Population() != c.population {
			t.Errorf("the %s ends with %d", c.name, got.Population())
		}
	}
}

func TestFarCyclesAreReachedByWayOfCheckpointsAndPeriods(t *testing.T) {
	start, rule := patternOf(t, glider, 200), lifeRule(t, "Life:T200")
	h, _ := Evolve(t.Context(), start, rule, 1<<30)
	for _, cycle := range []int{700, 256, 257, 255, 801, 99_999} {
		want, _ := After(t.Context(), start, rule, cycle)
		if far, _ := After(t.Context(), start, rule, cycle+800_000_000); !h.At(cycle).Equal(want) || !far.Equal(want) {
			t.Errorf("cycle %d differs", cycle)
		}
	}
	if h.Cycles() != maxCycles {
		t.Errorf("it has %d cycles", h.Cycles())
	}
}

func TestARuleIsReadInEverySpellingOrRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		" b3/s23 ": "B3/S23", "S23/B36": "B36/S23", "23/36": "B36/S23", "/2": "B2/S", "B2": "B2/S", "Day & Night": "B3678/S34678", "B/S": "B/S",
		"B03/S23": "with B0", "345/2/4": "more than two states", "B2/S/C3": "more than two states", "LifeHistory": "more than two states",
		"B2/S34H": "hexagonal", "R5,C0,M1,S34..58,B34..45,NM": "Larger than Life", "B2/S013V": "four neighbours", "B2-a/S12": "non-totalistic",
		"B9/S": "only eight", "MAPAAAA": "MAP rule", "WireWorld": "not of the form", "": "not of the form",
		"B3/S23:K40*,30": "its grid", "B3/S23:T0,30": "its grid", "B3/S23:T30+5,20": "its grid", "B3/S23:P9999,9": "size limit",
	} {
		rule, _, err := ParseRule(text)
		if err == nil && rule.Life.String() != want || err != nil && (!strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), text)) {
			t.Errorf("%q gives %v, %v", text, rule.Life, err)
		}
	}
}

func TestRLEGoesOutAndComesBackWithItsRuleAndEdges(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, rule := range []Rule{{Life: lifeOf("36", "23"), Wrap: true}, {Life: lifeOf("2", "")}, {Spread: Diagonal}, {Spread: North | SouthEast}} {
		d, _ := Build(40, 150, func(image.Point) Cell { return []Cell{Bacterium, Empty, Empty}[random.IntN(3)] })
		var file strings.Builder
		if err := d.WriteRLE(&file, rule); err != nil {
			t.Fatal(err)
		}
		r, _ := Read(strings.NewReader(file.String()))
		r, got, isBounded, err := r.UnderItsRule()
		if err != nil || got != rule || !isBounded || !r.Dish.Equal(d) || r.How != "Golly RLE" {
			t.Errorf("%v came back as %v, %s, %v", rule, got, r.How, err)
		}
	}
}

func TestEachCellBelongsToTheColonyOfItsParent(t *testing.T) {
	var d Dish
	if err := d.UnmarshalText([]byte("BB.....B\n...#....")); err != nil {
		t.Fatal(err)
	}
	g, _ := Grow(t.Context(), d, Rule{Spread: Orthogonal})
	c := g.Colonies()
	if !slices.Equal(c.Row(0), []int32{0, 0, 0, 0, 0, 1, 1, 1}) || !slices.Equal(c.Row(1), []int32{0, 0, 0, -1, 0, 1, 1, 1}) ||
		!slices.Equal(c.Areas(0), []int{2, 1}) || !slices.Equal(c.Areas(9), []int{9, 6}) {
		t.Errorf("the rows are %v and %v, and the areas %v", c.Row(0), c.Row(1), c.Areas(9))
	}
}

func FuzzParseRule(f *testing.F) {
	f.Add("B36/S23:T40,30")
	f.Fuzz(func(t *testing.T, text string) {
		if rule, size, err := ParseRule(text); err == nil && lifeRule(t, rule.gollyString(image.Pt(max(size.X, 1), max(size.Y, 1)))) != rule {
			t.Errorf("%q does not come back", text)
		}
	})
}

func randomDish(side int) Dish {
	random := rand.New(rand.NewPCG(1, 0))
	d, _ := Build(side, side, func(image.Point) Cell { return []Cell{Bacterium, Empty}[random.IntN(2)] })
	return d
}

func BenchmarkLife2048For1000Cycles(b *testing.B) {
	for d := randomDish(2048); b.Loop(); {
		_, _ = After(b.Context(), d, lifeRule(b, "Life"), 1000)
	}
}

// BenchmarkScrub1024 goes to the cycles that are furthest from a checkpoint, under a rule that never rests.
func BenchmarkScrub1024(b *testing.B) {
	h, _ := Evolve(b.Context(), randomDish(1024), lifeRule(b, "B234/S"), 1000)
	for i := 0; b.Loop(); i++ {
		h.At((3 - i%3) * h.interval)
	}
}
