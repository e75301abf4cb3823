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
	if size := p.CreateRenderer().Objects()[0].Size(); size != p.Size() {
		t.Errorf("it is drawn at %v", size)
	}
}
