package plot

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas takes the place of gonum's own, which garbles any text that is not ASCII.
// It draws what our charts use: lines, curves and text, but no arcs or images.
type pdfCanvas struct {
	document      *fpdf.Fpdf
	width, height vg.Length
}

const pdfFont = "sans"

func newPDFCanvas(width, height vg.Length, title string) *pdfCanvas {
	document := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	document.SetTitle(title, true)
	document.AddUTF8FontFromBytes(pdfFont, "", bytes.Clone(liberationsansregular.TTF)) // it writes to the font's bytes
	document.AddPage()
	document.SetLineJoinStyle("round")
	return &pdfCanvas{document: document, width: width, height: height}
}

// place measures from the top of the page, as fpdf does.
func (c *pdfCanvas) place(at vg.Point) (x, y float64) {
	return at.X.Points(), (c.height - at.Y).Points()
}

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }
func (c *pdfCanvas) SetLineWidth(width vg.Length)    { c.document.SetLineWidth(width.Points()) }
func (c *pdfCanvas) Push()                           { c.document.TransformBegin() }
func (c *pdfCanvas) Pop()                            { c.document.TransformEnd() }
func (c *pdfCanvas) Stroke(path vg.Path)             { c.drawPath(path, "D") }
func (c *pdfCanvas) Fill(path vg.Path)               { c.drawPath(path, "F") }

func (c *pdfCanvas) Rotate(radians float64) {
	c.document.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.document.TransformTranslate(by.X.Points(), -by.Y.Points())
}

func (c *pdfCanvas) Scale(x, y float64) {
	c.document.TransformScale(100*x, 100*y, 0, c.height.Points())
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.document.SetErrorf("a PDF figure cannot hold an image")
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var lengths []float64
	for _, length := range pattern {
		lengths = append(lengths, length.Points())
	}
	c.document.SetDashPattern(lengths, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	plain, _ := color.NRGBAModel.Convert(cmp.Or[color.Color](colour, color.Black)).(color.NRGBA)
	red, green, blue := int(plain.R), int(plain.G), int(plain.B)
	c.document.SetDrawColor(red, green, blue)
	c.document.SetFillColor(red, green, blue)
	c.document.SetTextColor(red, green, blue)
	c.document.SetAlpha(float64(plain.A)/255, "Normal")
}

func (c *pdfCanvas) drawPath(path vg.Path, style string) {
	for _, part := range path {
		x, y := c.place(part.Pos)
		switch {
		case part.Type == vg.MoveComp:
			c.document.MoveTo(x, y)
		case part.Type == vg.CloseComp:
			c.document.ClosePath()
		case len(part.Control) > 0:
			c.curveTo(part.Control, x, y)
		default:
			c.document.LineTo(x, y)
		}
	}
	c.document.DrawPath(style)
}

// curveTo turns a quadratic curve into the cubic that PDF has.
func (c *pdfCanvas) curveTo(controls []vg.Point, x, y float64) {
	x1, y1 := c.place(controls[0])
	x2, y2 := c.place(controls[len(controls)-1])
	if len(controls) == 1 {
		x0, y0 := c.document.GetXY()
		x1, y1 = (x0+2*x1)/3, (y0+2*y1)/3
		x2, y2 = (x+2*x2)/3, (y+2*y2)/3
	}
	c.document.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
}

// FillString writes text that can be searched and copied, or draws it as shapes if the font lacks a letter.
func (c *pdfCanvas) FillString(face font.Face, at vg.Point, line string) {
	line = strings.ToValidUTF8(line, "?")
	if lacks(face, line) {
		c.Fill(outlineOf(face, at, line))
		return
	}
	x, y := c.place(at)
	c.document.SetFont(pdfFont, "", face.Font.Size.Points())
	c.document.Text(x, y, line)
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := c.document.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
