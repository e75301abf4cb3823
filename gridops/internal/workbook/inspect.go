package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// The limits of a workbook. An element of XML takes far more memory than its few bytes.
const (
	maxUnpacked     = 64 << 20
	maxParts        = 10_000
	maxCellElements = 4_000_000 // in a sheet, or in its texts
	maxElements     = 1_000_000 // in any other part
)

var errTooLarge = errors.New("the workbook unpacks to over the size limit of 64 MB; save its first sheet as CSV")

// findings are what excelize does not tell of a workbook.
type findings struct {
	disguised    bool     // some numbers may stand for truth values or dates
	uncalculated []string // in each sheet, the first cell with a formula and no result
}

// inspect reads the whole archive first, because excelize takes a sheet that is
// damaged or cut short for one that simply ends there.
func inspect(data []byte) (found findings, err error) {
	if bytes.HasPrefix(data, []byte(compoundStart)) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00")) {
			return found, errors.New("it is an encrypted workbook; save a copy without the password")
		}
		return found, errors.New("it is an old .xls workbook, or another Office file; save it as .xlsx or CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return found, damaged(err)
	}
	if err := checkContents(archive.File); err != nil {
		return found, err
	}
	for _, part := range archive.File {
		name := strings.ToLower(part.Name)
		if strings.HasPrefix(name, "customxml") || path.Ext(name) != ".xml" && path.Ext(name) != ".rels" {
			continue
		}
		if err := found.scan(part); err != nil {
			return found, err
		}
	}
	return found, nil
}

func checkContents(parts []*zip.File) error {
	const encrypted = 1 // a flag of the zip format
	has := func(name string) bool {
		return slices.ContainsFunc(parts, func(part *zip.File) bool { return strings.EqualFold(strings.ReplaceAll(part.Name, `\`, "/"), name) })
	}
	var size uint64
	for _, part := range parts {
		if part.Flags&encrypted != 0 {
			return errors.New("it is an encrypted workbook or archive; save a copy without the password")
		}
		size += min(part.UncompressedSize64, maxUnpacked+1)
	}
	switch {
	case has("content.xml"):
		return errors.New("it is an OpenDocument file; save it as .xlsx or CSV")
	case !has("xl/workbook.xml"):
		return errors.New("it is an archive, but no .xlsx workbook; save it as .xlsx, CSV or plain text")
	case size > maxUnpacked:
		return errTooLarge
	case len(parts) > maxParts:
		return fmt.Errorf("the workbook is over the limit of %d parts; save its first sheet as CSV", maxParts)
	}
	return nil
}

// scan fails unless a part is whole, well formed and within the limits.
func (f *findings) scan(part *zip.File) error {
	contents, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = contents.Close() }() // it was only read
	left := maxElements
	if name := strings.ToLower(part.Name); strings.Contains(name, "worksheets") || strings.Contains(name, "sharedstrings") {
		left = maxCellElements
	}
	decoder := xml.NewDecoder(contents)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	cells := cellScanner{findings: f}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damaged(fmt.Errorf("%s: %w", part.Name, err))
		}
		if _, starts := token.(xml.StartElement); starts {
			left--
		}
		if left < 0 {
			return fmt.Errorf("the workbook's part %.60s is over the limit on its number of entries; save the first sheet as CSV", part.Name)
		}
		cells.take(token)
	}
}

// A cellScanner follows a part's cells, which are written <c r="A1" t="type"><f>formula</f><v>value</v></c>.
type cellScanner struct {
	*findings
	place, kind       string
	element           string
	formula, result   bool
	foundUncalculated bool
}

func (c *cellScanner) take(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		c.element = token.Name.Local
		if c.element == "c" {
			c.place, c.kind = attribute(token, "r"), attribute(token, "t")
			c.formula, c.result = false, c.kind == "str" // only text can be an empty result
			c.disguised = c.disguised || c.kind == "b"
		}
		c.formula = c.formula || c.element == "f"
	case xml.CharData:
		c.result = c.result || c.element == "v"
	case xml.EndElement:
		c.element = ""
		if token.Name.Local == "c" && c.formula && !c.result && !c.foundUncalculated {
			c.uncalculated = append(c.uncalculated, c.place)
			c.foundUncalculated = true
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// checkCalculated refuses a formula that would be read as a blank. A program that writes a workbook leaves them so.
func (f findings) checkCalculated(row int, cells []string) error {
	for column, cell := range cells {
		if cell != "" || len(f.uncalculated) == 0 {
			continue
		}
		if place, _ := excelize.CoordinatesToCellName(column+1, row); slices.Contains(f.uncalculated, place) {
			return fmt.Errorf("the formula in cell %s has never been calculated; open the workbook in a spreadsheet and save it again", place)
		}
	}
	return nil
}
