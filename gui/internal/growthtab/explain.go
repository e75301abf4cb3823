package growthtab

import (
	"fmt"
	"image"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/edit"
	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// explain marks the cell under the cursor, and describes it.
func (p *pane) explain(at image.Point) string {
	p.Within(p.Bounds().Inset(-2)).Outline(p.CellRect(at.X, at.Y).Inset(-2), 2, p.Ink)
	place, cell := fmt.Sprintf("Row %d, column %d: ", at.Y, at.X), p.scene.At(at)
	switch {
	case p.scene.Expected != nil:
		if expected := p.scene.Expected(p.scene.Cycle).At(at); expected != cell {
			return fmt.Sprintf("%syour code gives '%c', and the rule gives '%c'", place, cell, expected)
		}
	case cell == growth.Wall:
	case !p.rule.Life.IsZero():
		return place + edit.Outlook(p.scene.Snapshot(), p.rule, at)
	case p.scene.Growth() != nil:
		return place + p.explainGrowth(at)
	}
	return place + map[growth.Cell]string{growth.Wall: "a wall", growth.Empty: "empty", growth.Bacterium: "a bacterium", growth.Newborn: "a newborn"}[cell]
}

// explainGrowth also marks the cell's parent.
func (p *pane) explainGrowth(at image.Point) string {
	born, isEmpty, colony := int(p.scene.Growth().Arrivals(at.Y)[at.X]), p.scene.At(at) == growth.Empty, ""
	if p.scene.Colonies != nil {
		colony = fmt.Sprintf("colony %d, ", p.scene.Colonies.Row(at.Y)[at.X]+1)
	}
	switch {
	case isEmpty && born > 0:
		return "empty until cycle " + plot.Count(born)
	case isEmpty:
		return "empty, and never reached"
	case born == 0:
		return colony + "there from the start"
	}
	parent, _ := p.scene.Growth().Parent(at)
	canvas, from, step := p.Within(p.Bounds().Inset(-2)), p.CellRect(parent.X, parent.Y), at.Sub(parent)
	canvas.Outline(from.Inset(-1), 1, p.Ink)
	if size := p.CellSize(); size >= smallestLetteredCell && step.In(image.Rect(-1, -1, 2, 2)) {
		clearance := step.Mul(int(size / 4))
		canvas.Arrow(paint.Centre(from).Add(clearance), paint.Centre(p.CellRect(at.X, at.Y)).Sub(clearance), max(size/16, 1.5), p.Ink)
	}
	return fmt.Sprintf("%sborn in cycle %s to row %d, column %d", colony, plot.Count(born), parent.Y, parent.X)
}
