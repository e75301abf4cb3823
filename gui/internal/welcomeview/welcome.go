// Package welcomeview is the first screen, which offers a newcomer three things to do.
package welcomeview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
)

// Actions are what its buttons do.
type Actions struct {
	Exercise, Grow, Simulate, Handout, Fit, Manual func()
	// Teach lists what a teacher can begin with.
	Teach func() []*fyne.MenuItem
}

// New returns the screen.
func New(actions Actions) fyne.CanvasObject {
	title := centred(look.Heading("Welcome to Petrilab"))
	title.SizeName = theme.SizeNameHeadingText
	choices := container.NewGridWithColumns(3,
		choice(newExercisePicture(), "Do an exercise", "Write a Python function on grids, and watch it run line by line.", actions.Exercise),
		choice(newGrowthPicture(), "Grow a dish", "Draw bacteria and walls, and see the colony spread in cycles.", actions.Grow),
		choice(newSimulationPicture(), "Run a simulation", "Pick a model, such as an epidemic, and see what chance makes of it.", actions.Simulate))
	manual := &widget.Button{Text: "Read the manual", Importance: widget.LowImportance, OnTapped: actions.Manual}
	handout := &widget.Button{Text: "Open my teacher's handout…", Importance: widget.LowImportance, OnTapped: actions.Handout}
	fit := &widget.Button{Text: "Fit a curve to my table of counts…", Importance: widget.LowImportance, OnTapped: actions.Fit}
	teach := look.MenuButton("For teachers", actions.Teach)
	teach.Importance = widget.LowImportance
	others := container.NewCenter(container.NewHBox(manual, handout, fit, teach))
	page := look.Column(choices, look.Lines(title, centred(look.Label("What would you like to do?"))), choices, others)
	// The page keeps to a comfortable size, in the middle of the window.
	return look.Arrange(page.MinSize, func(room fyne.Size) {
		size := room.Min(fyne.NewSize(look.Em(68), look.Em(37)))
		page.Resize(size)
		page.Move(fyne.NewPos(float32(int(room.Width-size.Width)/2), float32(int(room.Height-size.Height)/2)))
	}, page)
}

func centred(label *widget.Label) *widget.Label {
	label.Alignment = fyne.TextAlignCenter
	return label
}

func choice(picture fyne.CanvasObject, label, sentence string, chosen func()) fyne.CanvasObject {
	button := look.NewDialogButton(label, func() {}, chosen)
	button.Importance = widget.HighImportance
	return look.Margin(look.Card(look.Margin(look.Column(picture, picture, look.Tall(5, centred(look.Paragraph(sentence))), button))))
}
