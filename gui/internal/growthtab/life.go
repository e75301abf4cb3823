package growthtab

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gui/internal/look"
)

// lifePanel has a button for each number of neighbours, for birth and for survival.
type lifePanel struct {
	buttons map[bool][]*widget.Button // by whether the cell is alive
	content *fyne.Container
}

func newLifePanel(toggle func(alive bool, neighbours int)) *lifePanel {
	const counts = 9
	p := &lifePanel{buttons: map[bool][]*widget.Button{}}
	row := func(title string, alive bool) fyne.CanvasObject {
		numbers := container.NewGridWithColumns(counts)
		for neighbours := range counts {
			button := widget.NewButton(strconv.Itoa(neighbours), func() { toggle(alive, neighbours) })
			p.buttons[alive] = append(p.buttons[alive], button)
			numbers.Add(button)
		}
		return look.Tight(look.Section(title), numbers)
	}
	p.content = look.Tight(row("Neighbours for a birth", false), row("Neighbours to survive", true))
	p.buttons[false][0].Disable() // or all of an empty dish would be born
	return p
}

func (p *lifePanel) show(life growth.Life) {
	for alive, buttons := range p.buttons {
		for neighbours, button := range buttons {
			if button.Importance = widget.MediumImportance; life.Lives(alive, neighbours) {
				button.Importance = widget.HighImportance
			}
			button.Refresh()
		}
	}
}
