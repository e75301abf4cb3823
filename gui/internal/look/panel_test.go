package look

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

func TestAPanelKeepsItsSizeWhenFyneRenewsItsRenderer(t *testing.T) {
	test.NewApp().Settings().SetTheme(Theme{Zoom: 1})
	p := newPanel(ColorCard, theme.ColorNameSeparator)
	p.Resize(fyne.NewSize(300, 200))
	if p.CreateRenderer(); p.top.Size().Width != 300 || p.bottom.Position().Y+p.bottom.Size().Height != 200 {
		t.Errorf("its top is %v", p.top.Size())
	}
}
