package proseview

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/prose"
)

// paragraph is text in several styles that wraps. Fyne's RichText breaks a line wherever the style changes, even inside a word.
type paragraph struct {
	widget.BaseWidget
	spans []prose.Span
	style widget.RichTextStyle
}

func newParagraph(spans []prose.Span, style widget.RichTextStyle) *paragraph {
	p := &paragraph{spans: spans, style: style}
	p.ExtendBaseWidget(p)
	return p
}

func (p *paragraph) CreateRenderer() fyne.WidgetRenderer { return &paragraphRenderer{paragraph: p} }

func (p *paragraph) measure(s prose.Span) (size fyne.Size, baseline float32) {
	return fyne.CurrentApp().Driver().RenderedTextSize(s.Text, theme.Size(p.style.SizeName), textStyle(s), nil)
}

func textStyle(s prose.Span) fyne.TextStyle {
	return fyne.TextStyle{Monospace: s.IsCode, Italic: s.IsItalic, Bold: s.IsBold}
}

// A word is what stands between two places where a line may break, with any space after it.
type word []prose.Span

func (p *paragraph) widthOf(w word) (width float32) {
	for _, piece := range w {
		size, _ := p.measure(piece)
		width += size.Width
	}
	return width
}

func wordsOf(spans []prose.Span) []word {
	words := []word{nil}
	for _, span := range spans {
		for text := range strings.SplitAfterSeq(span.Text, " ") {
			span.Text = text
			words[len(words)-1] = append(words[len(words)-1], span)
			if strings.HasSuffix(text, " ") {
				words = append(words, nil)
			}
		}
	}
	return words
}

func lettersOf(w word) (letters []word) {
	for _, piece := range w {
		for text := range strings.SplitSeq(piece.Text, "") {
			piece.Text = text
			letters = append(letters, word{piece})
		}
	}
	return letters
}

// lines breaks a word only if it is wider than a whole line, as Chinese text is.
func (p *paragraph) lines(width float32) [][]prose.Span {
	lines, used := [][]prose.Span{nil}, float32(0)
	for _, whole := range wordsOf(p.spans) {
		parts := []word{whole}
		if p.widthOf(whole) > width {
			parts = lettersOf(whole)
		}
		for _, part := range parts {
			if used > 0 && used+p.widthOf(part) > width {
				lines, used = append(lines, nil), 0
			}
			lines[len(lines)-1] = joined(lines[len(lines)-1], part)
			used += p.widthOf(part)
		}
	}
	return lines
}

// joined makes one span of neighbours in the same style.
func joined(line []prose.Span, w word) []prose.Span {
	for _, piece := range w {
		if last := len(line) - 1; last >= 0 && textStyle(line[last]) == textStyle(piece) {
			line[last].Text += piece.Text
		} else {
			line = append(line, piece)
		}
	}
	return line
}

type paragraphRenderer struct {
	*paragraph
	texts         []fyne.CanvasObject
	width, height float32 // as it was last laid out
}

func (r *paragraphRenderer) Destroy()                     {}
func (r *paragraphRenderer) Objects() []fyne.CanvasObject { return r.texts }

func (r *paragraphRenderer) MinSize() fyne.Size {
	r.Layout(r.Size())
	return fyne.NewSize(0, r.height)
}

func (r *paragraphRenderer) Layout(size fyne.Size) {
	if size.Width != r.width {
		r.arrange(size.Width)
	}
}

func (r *paragraphRenderer) Refresh() {
	r.arrange(r.Size().Width)
	canvas.Refresh(r.paragraph)
}

func (r *paragraphRenderer) arrange(width float32) {
	padding := theme.InnerPadding()
	r.texts, r.width, r.height = nil, width, padding
	if width <= 2*padding { // it has no place yet
		return
	}
	lineSize, lineBaseline := r.measure(prose.Span{Text: "M"})
	for _, line := range r.lines(width - 2*padding) {
		x := padding
		for _, span := range line {
			size, baseline := r.measure(span)
			text := &canvas.Text{Text: span.Text, Color: theme.Color(r.style.ColorName), TextSize: theme.Size(r.style.SizeName), TextStyle: textStyle(span)}
			text.Move(fyne.NewPos(x, r.height+lineBaseline-baseline))
			text.Resize(size)
			r.texts = append(r.texts, text)
			x += size.Width
		}
		r.height += lineSize.Height
	}
	r.height += padding
}
