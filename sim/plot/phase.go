package plot

import (
	"slices"
)

// View is a way to look at [Lines]. The zero View leaves them as they are.
type View struct {
	Log bool
	// Across and Up, if set, name the two series of a phase plot.
	Across, Up string
}

// Of returns the chart to draw. It ignores a phase plot that the lines do not offer.
func (v View) Of(l Lines) Chart {
	l.Log = v.Log
	names := l.PhaseNames()
	if !slices.Contains(names, v.Across) || !slices.Contains(names, v.Up) {
		return l
	}
	named := func(name string) Series {
		return l.Series[slices.IndexFunc(l.Series, func(s Series) bool { return s.Name == name })]
	}
	return Phase{Across: named(v.Across), Up: named(v.Up), Log: v.Log}
}

// PhaseNames lists the series that can be set against each other, because they have the same times. It lists none or at least two.
func (l Lines) PhaseNames() (names []string) {
	entries := l.Legend()
	for _, s := range entries {
		if (s.Style == Line || s.Style == Band) && slices.Equal(s.X, entries[0].X) {
			names = append(names, s.Name)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return names
}

// Phase is the path of one series against another, as time goes on.
type Phase struct {
	Across, Up Series
	Log        bool
}

// Len returns how many points the path has.
func (p Phase) Len() int { return len(p.Across.X) }

// At returns a point of the path.
func (p Phase) At(i int) (across, up float64) {
	across, _, _ = p.Across.At(i)
	up, _, _ = p.Up.At(i)
	return across, up
}

// Key says how to read the path.
func (p Phase) Key() string {
	if p.Across.Style == Band {
		return "The typical run goes from the square to the disc."
	}
	return "The run goes from the square to the disc."
}
