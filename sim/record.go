package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/spelling"
)

// Ending is why a run is over.
type Ending string

// The ways a run ends.
const (
	Unfinished Ending = ""          // it could go on: it is running, or was stopped
	Finished   Ending = "finished"  // it reached TS
	Extinct    Ending = "extinct"   // no bacterium is left
	Overgrown  Ending = "overgrown" // a birth would have passed the population limit
	Halted     Ending = "halted"    // a rule of the dish stopped it, which is a success
	Failed     Ending = "failed"    // the model has a mistake; see [Trouble]
)

// cutsShort reports whether the counts after such an ending are unknown.
func (e Ending) cutsShort() bool { return e == Overgrown || e == Failed }

// Record is all that is known of a run at one moment, and shares no memory with it.
type Record struct {
	Engine   int      // the EngineVersion that made it
	Scenario Scenario // with its seed
	Ending   Ending
	Time     float64
	Events   int64
	Digest   string // of every event so far: equal digests mean the same run

	Times     []float64 // of the points of each series, from 0 to Time
	Food      []int64   // on the whole dish, at each of Times
	StartFood int64
	Species   []Species
	Dish      Dish

	Interventions []Intervention
	Parent        *Parent // of a branch, or nil

	Attempts  []Attempts // of each rule; none in a run that an earlier version saved
	SetByDish []Setting  // the value now of each parameter that a rule of the dish can set
	Trouble   Trouble

	Substances []Substance
}

// Parent is the outline of the run that a branch left. The branch keeps a copy,
// so that it outlives the parent.
type Parent struct {
	Name   string
	Times  []float64
	Counts [][]int // by species, then time
}

// Species is one species' part of a [Record].
type Species struct {
	Name      string
	Colour    string // "#rrggbb"
	Peak      int
	PeakTime  float64 // when Peak was first reached
	ExtinctAt float64 // meaningful only if Extinct
	Series    []Point // one for each of the record's Times
}

// Point is a species at one time.
type Point struct {
	Count    int
	Min, Max int // since the point before, so that a brief spike shows
	Tally
}

// Tally counts the ways that a species has gained and lost members since the start.
type Tally struct {
	Placed  int64
	Born    int64
	Formed  int64 // made by a fusion
	Fused   int64 // used up in a fusion
	Aged    int64 // died naturally
	Starved int64
	Eaten   int64
	Killed  int64
	Added   int64 // by an intervention or a rule of the dish
	Removed int64 // by the same

	ChangedIn  int64 // from another species, by Become or Convert
	ChangedOut int64 // into another species
	Displaced  int64 // by a child
}

// Final returns the species' last point.
func (s Species) Final() Point { return s.Series[len(s.Series)-1] }

// Extinct reports whether the species was on the dish once and is not now.
func (s Species) Extinct() bool { return s.Peak > 0 && s.Final().Count == 0 }

// Counts returns how many of each species are alive.
func (w *World) Counts() []int {
	counts := make([]int, len(w.names))
	for i := range counts {
		counts[i] = w.engine.Census(i).Count
	}
	return counts
}

// Record returns the run so far.
func (w *World) Record() *Record { return w.Glimpse(1) }

// Glimpse is a quick [World.Record] for display. Its dish is smaller, as it has
// only one cell in every stride along each axis.
func (w *World) Glimpse(stride int) *Record {
	r := &Record{
		Engine:        EngineVersion,
		Scenario:      w.scenario,
		Ending:        w.Ending(),
		Time:          w.Time(),
		Events:        w.Events(),
		Digest:        w.Digest(),
		StartFood:     int64(w.engine.OpenCells()),
		Dish:          dishOf(w.engine.Picture(max(stride, 1))),
		Interventions: slices.Concat(w.script.all[:w.script.done]),
		Attempts:      w.attempts(),
		SetByDish:     w.setByDish(),
		Trouble:       w.scenario.troubleIn(&w.engine),
		Substances:    w.recordSubstances(max(stride, 1)),
	}
	r.Times, r.Food = w.engine.Series()
	for i, species := range w.scenario.species() {
		census := w.engine.Census(i)
		r.Species = append(r.Species, Species{
			Name:      species.Name,
			Colour:    species.Colour,
			Peak:      census.Peak,
			PeakTime:  census.PeakTime,
			ExtinctAt: census.EmptiedAt,
			Series:    seriesOf(census, len(r.Times)),
		})
	}
	return r
}

// Founders has a number for each of the Bacteria of a [World.Glimpse]'s dish. A starting bacterium, or one that
// was added, has the same as all its descendants. There are only 256 numbers, so in a crowd some founders share one.
func (w *World) Founders(stride int) []uint8 { return w.engine.Founders(max(stride, 1)) }

func seriesOf(census *engine.Census, points int) []Point {
	series := make([]Point, 0, points)
	for p := range census.Series {
		series = append(series, Point{Count: p.Count, Min: p.Min, Max: p.Max, Tally: Tally{
			Placed:     p.Placed,
			Born:       p.Born,
			Formed:     p.Formed,
			Fused:      p.Fused,
			Aged:       p.Aged,
			Starved:    p.Starved,
			Eaten:      p.Eaten,
			Killed:     p.Killed,
			Added:      p.Added,
			Removed:    p.Removed,
			ChangedIn:  p.ChangedIn,
			ChangedOut: p.ChangedOut,
			Displaced:  p.Displaced,
		}})
	}
	return series
}

// Title names the run by its scenario and seed.
func (r *Record) Title() string {
	seed, _ := r.Scenario.Seed()
	return fmt.Sprintf("%s, seed %d", r.Scenario.Name(), seed)
}

// Outcome says in a line why the run ended and who was left.
// It describes an unfinished run as stopped.
func (r *Record) Outcome() string {
	at := atTime(r.Time)
	var counts []string
	for _, s := range r.Species {
		counts = append(counts, s.Name+" "+spelling.Grouped(int64(s.Final().Count)))
	}
	left := strings.Join(counts, ", ")
	switch {
	case r.Ending == Extinct && r.Events == 0:
		return "The dish was empty from the start"
	case r.Ending == Extinct:
		return "Every species had died out by " + at
	case r.Ending == Finished:
		return fmt.Sprintf("Reached TS = %s with %s", formatNumber(r.Time), left)
	case r.Ending == Halted:
		return fmt.Sprintf("A rule of the dish ended the run at %s with %s", at, left)
	case r.Ending == Failed:
		return fmt.Sprintf("An error in the model ended the run at %s with %s", at, left)
	case r.Ending == Overgrown:
		return fmt.Sprintf("Hit the limit of %s bacteria at %s with %s", spelling.Grouped(maxBacteria), at, left)
	}
	return fmt.Sprintf("Stopped at %s with %s", at, left)
}

func atTime(time float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(time, 'g', 4, 64), 64)
	return "t = " + formatNumber(rounded)
}
