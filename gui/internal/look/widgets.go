package look

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/fynefix"
	"petrilab/sim/plot"
)

// Card puts content on a raised, rounded panel.
func Card(content fyne.CanvasObject) fyne.CanvasObject {
	card := newPanel(ColorCard, theme.ColorNameSeparator)
	card.content = container.NewPadded(content)
	return container.NewStack(card, card.content)
}

// Highlight marks an object as the chosen one, if it is.
func Highlight(chosen bool, object fyne.CanvasObject) fyne.CanvasObject {
	if !chosen {
		return object
	}
	return container.NewStack(newPanel(theme.ColorNameSelection, theme.ColorNamePrimary), object)
}

// SpeciesIcon is the mark with this shape, in a colour "#rrggbb".
func SpeciesIcon(shape int, colour string) fyne.Resource {
	c, svg := plot.Colour(colour), []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><polygon points="`)
	for _, corner := range plot.Shape(shape) {
		svg = fmt.Appendf(svg, "%.2f,%.2f ", 12+7.5*corner.X, 12+7.5*corner.Y)
	}
	svg = fmt.Appendf(svg, `" fill="#%02x%02x%02x"/></svg>`, c.R, c.G, c.B)
	return fyne.NewStaticResource(fmt.Sprint("species ", shape, c, ".svg"), svg)
}

// Label is a line of text that is cut short if it does not fit.
func Label(text string) *widget.Label {
	label := widget.NewLabel(text)
	label.Truncation = fyne.TextTruncateEllipsis
	return label
}

// Heading is a bold [Label].
func Heading(text string) *widget.Label {
	label := Label(text)
	label.TextStyle.Bold = true
	return label
}

// Paragraph is text that wraps.
func Paragraph(text string) *widget.Label {
	label := widget.NewLabel(fynefix.InShortParagraphs(text))
	label.Wrapping = fyne.TextWrapWord
	return label
}

// Quiet makes a label smaller and fainter.
func Quiet(label *widget.Label) *widget.Label {
	label.Importance, label.SizeName = widget.LowImportance, theme.SizeNameCaptionText
	return label
}

// Section heads a group of fields.
func Section(title string) fyne.CanvasObject {
	heading := Quiet(Heading(strings.ToUpper(title)))
	heading.Importance = widget.HighImportance
	return container.New(layout.NewCustomPaddedLayout(2, -4, 0, 0), heading)
}

// SetText changes a label only if the text differs, as a refresh redraws the window.
func SetText(label *widget.Label, text string) {
	if label.Wrapping == fyne.TextWrapWord {
		text = fynefix.InShortParagraphs(text)
	}
	if label.Text != text {
		label.SetText(text)
	}
}

// Tell is [SetText] for a label whose colour goes with its text.
func Tell(label *widget.Label, importance widget.Importance, text string) {
	if label.Text != text || label.Importance != importance {
		label.Importance = importance
		label.SetText(text)
	}
}

// Primary is the one button that a view most wants pressed.
func Primary(label string, icon fyne.Resource, tapped func()) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, tapped)
	button.Importance = widget.HighImportance
	return button
}

// A PlayAction is what a button that plays and pauses would do now.
type PlayAction int

// The actions.
const (
	Run PlayAction = iota
	Pause
	Resume
)

// SetPlaying gives such a button its label and icon.
func SetPlaying(button *widget.Button, action PlayAction) {
	icon := theme.MediaPlayIcon()
	if action == Pause {
		icon = theme.MediaPauseIcon()
	}
	if label := [...]string{Run: "Run", Pause: "Pause", Resume: "Resume"}[action]; button.Text != label {
		button.Icon = icon
		button.SetText(label)
	}
}

// MenuButton drops down the items that it is given each time it is pressed.
func MenuButton(label string, items func() []*fyne.MenuItem) *widget.Button {
	button := widget.NewButtonWithIcon(label, theme.MenuDropDownIcon(), nil)
	button.IconPlacement = widget.ButtonIconTrailingText
	button.OnTapped = func() {
		menu, canvas := fyne.NewMenu("", items()...), theWindow().Canvas()
		if fyne.CurrentApp().Driver().CanvasForObject(button) == nil { // a quick key came before its first drawing, so it has no place yet
			widget.ShowPopUpMenuAtPosition(menu, canvas, fyne.NewPos(canvas.Size().Width/2, canvas.Size().Height/2))
			return
		}
		widget.ShowPopUpMenuAtRelativePosition(menu, canvas, fyne.NewPos(0, button.Size().Height), button)
	}
	return button
}

// Enable enables or disables widgets.
func Enable(enabled bool, widgets ...fyne.Disableable) {
	for _, w := range widgets {
		if enabled && w.Disabled() {
			w.Enable()
		} else if !enabled && !w.Disabled() {
			w.Disable()
		}
	}
}

// Show shows or hides objects.
func Show(visible bool, objects ...fyne.CanvasObject) {
	for _, object := range objects {
		if visible && !object.Visible() {
			object.Show()
			object.Refresh() // a container that is shown does not redraw by itself
		} else if !visible && object.Visible() {
			object.Hide()
		}
	}
}

// Focus gives an object the keyboard.
func Focus(object fyne.Focusable) { theWindow().Canvas().Focus(object) }

// HasFocus reports whether an object has the keyboard.
func HasFocus(object fyne.Focusable) bool { return theWindow().Canvas().Focused() == object }

// Unfocus takes the keyboard from the tab's widgets. It leaves alone a dialog that was opened while something was loading.
func Unfocus() {
	if canvas := theWindow().Canvas(); canvas.Overlays().Top() == nil {
		canvas.Unfocus()
	}
}

// theWindow is the app's one window. Asking Fyne for an object's canvas fails until it has been drawn.
func theWindow() fyne.Window {
	windows := fyne.CurrentApp().Driver().AllWindows()
	return windows[len(windows)-1]
}

// Plural writes "1 run" or "2 runs".
func Plural[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return plot.Count(n) + " " + many
}

// Amount writes a count, or a mean of counts to about three digits.
func Amount(value float64) string {
	if value >= 100 {
		return plot.Count(int64(value + 0.5))
	}
	return plot.Figures(value)
}

// Warning is text that wraps, in the colour of a warning. It is hidden until [Say] gives it something to say.
func Warning() *widget.Label {
	label := Paragraph("")
	label.Importance, label.Hidden = widget.WarningImportance, true
	return label
}

// Say sets a label's text, and hides it if there is none. It reports whether anything changed.
func Say(label *widget.Label, text string) bool {
	changed := label.Text != text
	if changed {
		label.Hidden = text == ""
		label.SetText(text)
	}
	return changed
}
