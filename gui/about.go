package gui

import (
	"fyne.io/fyne/v2/container"

	"petrilab/gui/internal/look"
)

const credits = "The grid exercises come from Lab 18 of BYU's CS 110. The growth rule is problem U72212 of Jutge.org, by Lluís Padró. " +
	"The bacteria model comes from a university assignment in stochastic simulation, " +
	"published with the solution “FUFU bacteria” in the repository yassirscreed/CP_22-23."

func (w *window) showAbout() {
	w.desk.Inform("Petrilab "+w.app.Metadata().Version, look.Wide(32, container.NewVBox(
		look.Paragraph("A lab for students and teachers of programming and modelling."),
		look.Quiet(look.Paragraph(credits)),
	)))
}
