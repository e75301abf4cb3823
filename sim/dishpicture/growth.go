package dishpicture

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gridops/growth/picture"
	"petrilab/sim/plot"
	"petrilab/sim/plot/export"
)

// Growth makes figures of a dish of the Growth tab. Its scene must have a timeline.
type Growth struct {
	Name  string
	Rule  growth.Rule
	Scene picture.Scene
}

// mostListed is how many colonies a legend lists.
const mostListed = 8

var growthColours = picture.Palette(paper.Plain)

// Figure returns the picture of one cycle, or a strip of several.
func (g Growth) Figure(cycles []int) (plot.Figure, error) {
	const longestStrip = 12
	if len(cycles) > longestStrip {
		return plot.Figure{}, fmt.Errorf("a strip can have up to %d cycles, and this is %d; take fewer with a range such as 0 to 40 by 10", longestStrip, len(cycles))
	}
	listed := g.listed(slices.Max(cycles))
	chart := plot.Picture{Cells: g.Scene.Dish.Bounds().Size(), Legend: g.legend(listed), Moment: g.moment(cycles[0], listed)}
	if len(cycles) > 1 {
		for _, cycle := range cycles {
			chart.Strip = append(chart.Strip, g.moment(cycle, nil))
		}
	}
	return plot.Figure{Title: g.Name, Captions: g.captions(), Chart: chart, Size: plot.StandardSize}, nil
}

// WriteGIF animates some cycles in a figure of the last of them. If there are more than frames, it skips evenly.
func (g Growth) WriteGIF(ctx context.Context, w io.Writer, f plot.Figure, cycles []int, frames int, progress func(float64)) error {
	frames = max(min(frames, len(cycles)), 2)
	listed := g.listed(cycles[len(cycles)-1])
	return export.WriteGIF(w, f, frames, func(frame int) (plot.Moment, error) {
		progress(float64(frame) / float64(frames))
		return g.moment(cycles[frame*(len(cycles)-1)/(frames-1)], listed), ctx.Err()
	})
}

func (g Growth) captions() []string {
	size, edges := g.Scene.Dish.Bounds().Size(), "closed edges"
	if g.Rule.Wrap {
		edges = "edges that wrap"
	}
	captions := []string{fmt.Sprintf("A dish of %d×%d cells with %s. The rule is %s.", size.Y, size.X, edges, edit.RuleInWords(g.Rule))}
	switch {
	case g.Scene.Expected != nil:
		return append(captions, "It was grown by my own code. A cell is red if the rule would have given something else.")
	case g.Scene.Colonies != nil && len(g.Scene.Colonies.Founders) > mostListed:
		const text = "Each cell has the colour of the colony that reached it first. The legend has the %d largest of %s colonies."
		return append(captions, fmt.Sprintf(text, mostListed, plot.Count(len(g.Scene.Colonies.Founders))))
	case g.Scene.Colonies != nil:
		return append(captions, "Each cell has the colour of the colony that reached it first.")
	case !g.Rule.Life.IsZero():
		return append(captions, g.Rule.Life.Sentence())
	}
	return captions
}

// listed returns the colonies that the legend has.
func (g Growth) listed(cycle int) []int {
	if g.Scene.Colonies == nil {
		return nil
	}
	return slices.Sorted(slices.Values(growth.Largest(g.Scene.Colonies.Areas(cycle), mostListed)))
}

func (g Growth) legend(colonies []int) (legend []plot.Swatch) {
	const square = 1
	add := func(name string, shade picture.Shade) {
		legend = append(legend, plot.Swatch{Name: name, Colour: growthColours[shade], Shape: square})
	}
	switch s := g.Scene; {
	case s.Colonies != nil:
		for _, colony := range colonies {
			add(fmt.Sprint("colony ", colony+1), picture.ColonyShade(colony))
		}
	case s.ByArrival:
		steps := min(s.Growth().Cycles(), 4)
		for i := range steps + 1 {
			cycle := i * s.Growth().Cycles() / max(steps, 1)
			add("born in cycle "+plot.Count(cycle), picture.Earliest+picture.Shade(cycle*int(picture.Latest-picture.Earliest)/max(s.Growth().Cycles(), 1)))
		}
	default:
		add("bacterium", picture.Bacterium)
		add("newborn", picture.Newborn)
	}
	if g.Scene.Expected != nil {
		add("departs from the rule", picture.Wrong)
	}
	if g.Scene.Dish.Has(growth.Wall) {
		add("wall", picture.Wall)
	}
	return legend
}

func (g Growth) moment(cycle int, colonies []int) plot.Moment {
	s := g.Scene
	s.Cycle = cycle
	m := plot.Moment{Label: "Cycle " + plot.Count(cycle), Paint: func(dish *image.RGBA) { paintScene(dish, s) }}
	if len(colonies) > 0 {
		areas := s.Colonies.Areas(cycle)
		for _, colony := range colonies {
			m.Counts = append(m.Counts, plot.Count(areas[colony]))
		}
	} else if s.Colonies == nil && !s.ByArrival && (cycle > 0 || !s.Dish.Has(growth.Newborn)) {
		births := s.Course.Births(cycle)
		m.Counts = []string{plot.Count(s.Course.Population(cycle) - births), plot.Count(births)}
	}
	return m
}

// paintScene fills an image with the whole dish, and rules it if the cells are large.
func paintScene(dish *image.RGBA, s picture.Scene) {
	const smallestRuledCell = 16
	cells, size := s.Dish.Bounds().Size(), dish.Rect.Size()
	isRuled := size.X >= smallestRuledCell*cells.X
	line, scratch, edges := plot.Colour("#dee4e7"), make([]picture.Shade, cells.X), make([]int, size.X+1)
	for x := range edges {
		edges[x] = x * cells.X / size.X
	}
	for y := range size.Y {
		top, bottom := y*cells.Y/size.Y, (y+1)*cells.Y/size.Y
		s.Line(image.Rect(0, top, cells.X, max(bottom, top+1)), edges, scratch, func(x int, shade picture.Shade) {
			colour := growthColours[shade]
			if isRuled && (edges[x+1] > edges[x] || bottom > top) {
				colour = line
			}
			dish.SetRGBA(dish.Rect.Min.X+x, dish.Rect.Min.Y+y, colour)
		})
	}
}
