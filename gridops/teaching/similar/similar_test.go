package similar_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/similar"
)

const original = `def weight(cell, row):
    if cell % 3 == 0 and len(row) > 2:
        return cell * max(row) - 1
    return abs(cell - sum(row[1:]))

def unused(items):
    return sorted(items, reverse=True)[0] + len(items) * 7

def solve(grid):
    best, seen = 0, set()
    for index, row in enumerate(grid):
        for cell in row[::-1]:
            if cell not in seen:
                best += weight(cell, row) // (index + 1)
            seen.add(cell)
    print("the best is", best)
    return best
`

const disguised = `def solve(table: list[list[int]]) -> int:
    """All my own work.

    def solve(): pass
    """
    top, met = (0, set())  # it's the start
    for i, line in enumerate(
        table,
    ):
        for x in line[: : -1]:
            if (x not in met): top += \
                größe(x, line)//(i+1)
            met.add(x)
    print('Result: ', top); return top

def größe(v: int, vs):
	if v%3==0 and len(vs)>2:
		return (v*max(vs)-1)
	return abs(v-sum(vs[1:]))

print(solve([[1, 2]]))
`

const ordinary = `def solve(grid):
    items = []
    for r in range(len(grid)):
        for c in range(len(grid[r])):
            items.append(grid[r][c])
    return items
`

// invented returns a function of its own for each seed, made of the statements that beginners write.
func invented(function string, seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	value := func() string { return pick("a", "b", "0", "1", "len(grid)", "grid[a]", "grid[a][b]", "max(a, b)") }
	code := "def " + function + "(grid):\n    a, b = 0, 0\n"
	for range 6 {
		code += "    " + pick("for a in range(len(grid)):", "for b in grid:", "if a < "+value()+":", "while b != "+value()+":")
		code += fmt.Sprintf("\n        %s %s %s %s\n", pick("a =", "b =", "a +=", "return"), value(), pick("+", "-", "*"), value())
	}
	return code + "    return a\n"
}

func independent(students int) (sources []string) {
	for seed := range students {
		sources = append(sources, invented("solve", seed))
	}
	return sources
}

func worksOf(function string, sources []string) (works []similar.Work) {
	for _, source := range sources {
		works = append(works, similar.Work{Source: source, Function: function})
	}
	return works
}

func exercisesOf(sources []string, functions ...string) (exercises []similar.Exercise) {
	for _, function := range functions {
		exercises = append(exercises, similar.Exercise{Works: worksOf(function, sources)})
	}
	return exercises
}

func find(t *testing.T, starter string, sources ...string) []similar.Pair {
	t.Helper()
	pairs, err := similar.Find(t.Context(), similar.Exercise{Works: worksOf("solve", sources), Starter: starter})
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func TestADisguisedCopyIsFoundWithItsLinesInAClassOfFive(t *testing.T) {
	want := []similar.Pair{{
		A: 1, B: 4, Share: 1,
		LinesA: []int{1, 2, 3, 4, 9, 10, 11, 12, 13, 14, 15, 16, 17},
		LinesB: []int{1, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 18, 19},
	}}
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		got := find(t, "", ordinary, original, "", ordinary, "\ufeff"+strings.ReplaceAll(disguised, "\n", newline))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %q between lines, got %+v", newline, got)
		}
	}
}

func TestOnlyThePlantedCopiesAreFoundAndTheClosestComesFirst(t *testing.T) {
	edited := strings.Replace(disguised, "    print('Result: ', top); ", "    assert top >= 0 or not table[0]\n    ", 1)
	class := append(independent(300), edited, original, disguised)
	pairs := find(t, "", class...)
	var got [][2]int
	for _, p := range pairs {
		got = append(got, [2]int{p.A, p.B})
	}
	if !slices.Equal(got, [][2]int{{301, 302}, {300, 301}, {300, 302}}) || pairs[1].Share >= 1 {
		t.Fatalf("got %+v", pairs)
	}
	if again := find(t, "", class...); !reflect.DeepEqual(again, pairs) {
		t.Errorf("a second search gives %+v", again)
	}
}

func TestShortFunctionsTellTogetherWhatNoneTellsAlone(t *testing.T) {
	const (
		first  = "def first(xs):\n    ys = [x * 2 for x in xs if x % 3 != 1]\n    return sorted(ys)[len(ys) // 2:]\n"
		second = "def second(text):\n    words = text.lower().split()\n    return {w: words.count(w) for w in words if len(w) > 2}\n"
	)
	var class []string
	for seed := range 25 {
		class = append(class, invented("first", seed)+invented("second", 100+seed))
	}
	for other, want := range map[string]int{
		second + strings.ReplaceAll(first, "ys", "kept"): 2,
		first + invented("second", 200):                  0,
		invented("first", 200) + second:                  0,
	} {
		pairs, err := similar.Find(t.Context(), exercisesOf(append(class, first+second, other), "first", "second")...)
		if err != nil || len(pairs) != want {
			t.Errorf("got %+v and %v, want %d pairs with\n%s", pairs, err, want, other)
		}
	}
}

func TestARingIsFoundButWhatManyWroteIsNot(t *testing.T) {
	for copiers, want := range map[int]int{2: 1, 4: 6, 5: 10, 12: 0} {
		class := append(independent(20), slices.Repeat([]string{original}, copiers)...)
		if got := len(find(t, "", class...)); got != want {
			t.Errorf("%d students with the same code make %d pairs, want %d", copiers, got, want)
		}
	}
}

func TestTheStarterAndTablesOfValuesCountForNothing(t *testing.T) {
	if got := find(t, original, original, disguised); got != nil {
		t.Errorf("the starter gives %+v", got)
	}
	table := "SCORES = {"
	for i := range 50 {
		table += fmt.Sprintf("'k%d': %[1]d, ", i)
	}
	table += "}\n"
	if got := find(t, "", table+"def solve(key): return SCORES[key]", table+"def solve(k): return SCORES.get(k)"); got != nil {
		t.Errorf("the table gives %+v", got)
	}
}

func TestAClassIsFoundWithItsMethodsRenamedAndMoved(t *testing.T) {
	const (
		start = "    def __init__(self, size):\n        self.slots = [None] * size\n        self.used = 0\n"
		put   = "    def put(self, item):\n        self.slots[self.place(item)] = item\n        self.used += 1\n"
		place = "    def place(self, item):\n        return (hash(item) + self.used * 3) % len(self.slots)\n"
	)
	renamed := strings.NewReplacer("slots", "cells", "used", "n", "place", "where", "self", "me").Replace(place + start + put)
	class := append(independent(50), "class solve:\n"+start+put+place, "class solve:\n"+renamed)
	if got := find(t, "", class...); len(got) != 1 || got[0].Share != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenAndHugeFilesHideNoCopy(t *testing.T) {
	for name, source := range map[string]string{
		"an open bracket":   "print((1,\n" + original,
		"an open string":    "print('oh)\n" + original,
		"an open docstring": "'''Lab 1\n" + original,
		"a missing colon":   strings.Replace(original, "(grid):", "(grid)", 1),
		"binary data":       "\x00\xff\xfe)]}\\\n" + original,
		"pasted data":       "data = [" + strings.Repeat("1, ", 100_000) + "]\n" + original,
		"an earlier try":    ordinary + original,
	} {
		if got := find(t, "", source, disguised); len(got) != 1 {
			t.Errorf("with %s, got %+v", name, got)
		}
	}
	endless := "def solve(a):\n" + strings.Repeat("    a = a + 1\n", 200_000)
	if got := find(t, "", endless, endless, strings.Repeat("(", 100_000)); got != nil {
		t.Errorf("one line that is repeated gives %d pairs", len(got))
	}
}

func TestASearchCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := similar.Find(ctx, similar.Exercise{Works: worksOf("solve", independent(2))}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzFind(f *testing.F) {
	for _, source := range []string{original, disguised, "def solve(", "def solve(a): '\\", "\\"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		lines := 1 + strings.Count(source, "\n") + strings.Count(source, "\r")
		for _, p := range find(t, "", source, source) {
			if p.Share != 1 || p.LinesA[0] < 1 || slices.Max(p.LinesA) > lines {
				t.Errorf("got %+v", p)
			}
		}
	})
}

// BenchmarkFind searches seven functions, and one student in fifty has copied them all.
func BenchmarkFind(b *testing.B) {
	functions := strings.Fields("one two three four five six seven")
	for _, students := range []int{300, 2000} {
		sources := make([]string, students)
		for i := range sources {
			for j, function := range functions {
				sources[i] += invented(function, i*len(functions)+j)
			}
			if i%50 == 1 {
				sources[i] = sources[i-1]
			}
		}
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				if pairs, err := similar.Find(b.Context(), exercisesOf(sources, functions...)...); err != nil || len(pairs) != len(functions)*students/50 {
					b.Fatalf("got %d pairs, and %v", len(pairs), err)
				}
			}
		})
	}
}
