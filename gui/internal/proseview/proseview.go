// Package proseview shows what a teacher has written about an exercise or a set.
package proseview

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/prose"
	"petrilab/gui/internal/look"
)

// View shows one text. It loads no picture and follows no link.
type View struct {
	Content *fyne.Container

	style      widget.RichTextStyle
	text       string
	isMarkdown bool
}

// New returns an empty view.
func New() *View {
	const blockGap = -7 // which takes back some of each text's own padding
	return &View{Content: container.New(layout.NewCustomPaddedVBoxLayout(blockGap)), style: widget.RichTextStyleInline}
}

// NewQuiet returns one whose text is smaller and fainter.
func NewQuiet() *View {
	v := New()
	v.style.SizeName, v.style.ColorName = theme.SizeNameCaptionText, theme.ColorNameDisabled
	return v
}

// SetText shows Markdown, or plain text.
func (v *View) SetText(text string, isMarkdown bool) {
	if text == v.text && isMarkdown == v.isMarkdown {
		return
	}
	v.text, v.isMarkdown = text, isMarkdown
	v.Content.Objects = []fyne.CanvasObject{v.plain(text, fyne.TextStyle{}, fyne.TextWrapWord)}
	if isMarkdown {
		v.Content.Objects = v.blocks(prose.Parse(text))
	}
	v.Content.Refresh()
}

func (v *View) blocks(blocks []prose.Block) (objects []fyne.CanvasObject) {
	for len(blocks) > 0 {
		taken := 1
		switch first := blocks[0]; first.Kind {
		case prose.Paragraph:
			objects = append(objects, newParagraph(prose.Spans(first.Text), v.style))
		case prose.Diagram:
			diagram := v.plain(first.Text, fyne.TextStyle{Monospace: true}, fyne.TextWrapBreak)
			objects = append(objects, beside(layout.NewSpacer(), 1, diagram))
		case prose.Item:
			for taken < len(blocks) && blocks[taken].Kind == prose.Item {
				taken++
			}
			objects = append(objects, v.list(blocks[:taken]))
		}
		blocks = blocks[taken:]
	}
	return objects
}

// list leaves a lone item its own marker, since "* is a mine" may be no list.
func (v *View) list(items []prose.Block) fyne.CanvasObject {
	list := look.Lines()
	for _, item := range items {
		if len(items) > 1 && strings.ContainsAny(item.Marker, "-*") {
			item.Marker = "•"
		}
		style := v.style
		style.Alignment = fyne.TextAlignTrailing
		marker := widget.NewRichText(&widget.TextSegment{Text: item.Marker, Style: style})
		list.Add(beside(marker, 2.4+1.5*float32(item.Depth), newParagraph(prose.Spans(item.Text), v.style)))
	}
	return list
}

// beside gives a margin so many text heights, and a text the rest of the width.
func beside(margin fyne.CanvasObject, ems float32, text fyne.CanvasObject) fyne.CanvasObject {
	return look.Arrange(text.MinSize, func(size fyne.Size) {
		left := look.Em(ems)
		margin.Resize(fyne.NewSize(left+theme.InnerPadding(), size.Height))
		text.Move(fyne.NewPos(left, 0))
		text.Resize(size.SubtractWidthHeight(left, 0))
	}, margin, text)
}

func (v *View) plain(text string, font fyne.TextStyle, wrapping fyne.TextWrap) fyne.CanvasObject {
	style := v.style
	style.TextStyle = font
	shown := widget.NewRichText(&widget.TextSegment{Text: text, Style: style})
	shown.Wrapping = wrapping
	return shown
}
