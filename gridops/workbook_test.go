package gridops

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func saved(t testing.TB, fill func(*excelize.File) error, options ...excelize.Options) []byte {
	t.Helper()
	book := excelize.NewFile()
	var file bytes.Buffer
	if err := errors.Join(fill(book), book.Write(&file, options...)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func twoByTwo(book *excelize.File) error {
	return errors.Join(book.SetSheetRow("Sheet1", "A1", &[]any{1, 2}), book.SetSheetRow("Sheet1", "A2", &[]any{3, 4}))
}

// withPart returns a workbook in which one part has been changed.
func withPart(t testing.TB, data []byte, name string, change func(string) string) []byte {
	t.Helper()
	from, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	to := zip.NewWriter(&file)
	for _, part := range from.File {
		reader, openErr := part.Open()
		writer, createErr := to.Create(part.Name)
		if err := errors.Join(openErr, createErr); err != nil {
			t.Fatal(err)
		}
		text, readErr := io.ReadAll(reader)
		if part.Name == name {
			text = []byte(change(string(text)))
		}
		_, writeErr := writer.Write(text)
		err = errors.Join(err, readErr, writeErr)
	}
	if err := errors.Join(err, to.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAWorkbooksFirstSheetIsReadAsItIsStored(t *testing.T) {
	data := saved(t, func(book *excelize.File) error {
		rounded, styleErr := book.NewStyle(&excelize.Style{NumFmt: 3})
		_, sheetErr := book.NewSheet("Notes")
		return errors.Join(styleErr, sheetErr,
			book.SetCellValue("Sheet1", "B1", "Plate two"),
			book.SetSheetRow("Sheet1", "B3", &[]any{1234.5678, true, "say \"hi\",\nthen go"}),
			book.SetSheetRow("Sheet1", "B4", &[]any{-1, nil, "café"}),
			book.SetCellStyle("Sheet1", "B3", "B3", rounded))
	})
	reading, err := Read(bytes.NewReader(data))
	const want = `[[1234.5678, True, 'say "hi",\nthen go'], [-1, None, 'café']]`
	const how = "values in the sheet “Sheet1” (not in the workbook's other sheets: Notes), without the title on line 1 and the empty row on line 2"
	if err != nil || Literal(reading.Grid) != want || reading.How != how || reading.Lines[1] != 4 {
		t.Errorf("got %s on the lines %v, as %s, %v", Literal(reading.Grid), reading.Lines, reading.How, err)
	}
	if g, err := LoadRegular(bytes.NewReader(saved(t, twoByTwo))); err != nil || Literal(g) != "[[1, 2], [3, 4]]" {
		t.Errorf("LoadRegular gives %s, %v", Literal(g), err)
	}
}

func TestChartsAndEmptySheetsAtTheFrontOfAWorkbookArePassedOver(t *testing.T) {
	data := saved(t, func(book *excelize.File) error {
		chart := &excelize.Chart{Type: excelize.Line, Series: []excelize.ChartSeries{{Values: "Sheet1!$A$1:$A$2"}}}
		chartErr := errors.Join(book.SetSheetName("Sheet1", "Blank"), book.AddChartSheet("Chart", chart))
		_, err := book.NewSheet("Sheet1")
		return errors.Join(chartErr, err, twoByTwo(book))
	})
	reading, err := Read(bytes.NewReader(data))
	if err != nil || Literal(reading.Grid) != "[[1, 2], [3, 4]]" || !strings.Contains(reading.How, "other sheets: Blank, Chart") {
		t.Errorf("got %s, as %s, %v", Literal(reading.Grid), reading.How, err)
	}
}

func TestAWorkbooksDatesAndTimesAreReadInISOForm(t *testing.T) {
	for _, c := range []struct {
		style    excelize.Style
		from1904 bool
		stored   float64
		want     string
	}{
		{style: excelize.Style{NumFmt: 14}, stored: 45356, want: "'2024-03-05'"},
		{style: excelize.Style{NumFmt: 14}, from1904: true, stored: 43894, want: "'2024-03-05'"},
		{style: excelize.Style{CustomNumFmt: new(`[$-407]d\. mmmm yyyy;@`)}, stored: 45356.75, want: "'2024-03-05T18:00:00'"},
		{style: excelize.Style{NumFmt: 18}, stored: 0.5625, want: "'13:30:00'"},
		{style: excelize.Style{CustomNumFmt: new("[h]:mm")}, from1904: true, stored: 1.5, want: "'36:00:00'"},
		{style: excelize.Style{CustomNumFmt: new(`[Red]0 "days"`)}, stored: 45356.25, want: "45356.25"},
		{style: excelize.Style{CustomNumFmt: new(`0":"00`)}, stored: 130, want: "130"},
	} {
		data := saved(t, func(book *excelize.File) error {
			style, err := book.NewStyle(&c.style)
			return errors.Join(err, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &c.from1904}),
				book.SetSheetRow("Sheet1", "A1", &[]any{c.stored, 0.123456789}), book.SetCellStyle("Sheet1", "A1", "A1", style))
		})
		if reading, err := Read(bytes.NewReader(data)); err != nil || Literal(reading.Grid) != "[["+c.want+", 0.123456789]]" {
			t.Errorf("got %s, %v, want %s", Literal(reading.Grid), err, c.want)
		}
	}
}

func TestABadWorkbookIsRefusedByName(t *testing.T) {
	const sheet = "xl/worksheets/sheet1.xml"
	good := saved(t, twoByTwo)
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"damaged workbook", good[:len(good)/2]},
		{"damaged workbook", withPart(t, good, sheet, func(text string) string { return strings.Split(text, `<row r="2"`)[0] })},
		{"damaged workbook", withPart(t, good, "xl/workbook.xml", func(string) string { return "<workbook/>" })},
		{"encrypted workbook", saved(t, twoByTwo, excelize.Options{Password: "secret"})},
		{"old .xls workbook", []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 and so on")},
		{"size limit of 64 MB", withPart(t, good, sheet, func(text string) string { return text + strings.Repeat(" ", 64<<20) })},
		{"number of entries", withPart(t, good, "xl/styles.xml", func(string) string { return strings.Repeat("<xf/>", 1_000_001) })},
		{"size limit", saved(t, func(book *excelize.File) error { return book.SetCellValue("Sheet1", "XFD2000", 1) })},
		{"every sheet of the workbook is empty", saved(t, func(*excelize.File) error { return nil })},
		{"cell B2 has never been calculated", withPart(t, good, sheet, func(text string) string { return strings.Replace(text, "<v>4</v>", "<f>A1+A2</f><v/>", 1) })},
	} {
		if _, err := Read(bytes.NewReader(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzReadSheet(f *testing.F) {
	good := saved(f, twoByTwo)
	f.Add(`<row r="1"><c r="A1" t="b"><v>1</v></c><c t="s"><v>0</v></c><c t="inlineStr"><is><t>x</t></is></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		data := withPart(t, good, "xl/worksheets/sheet1.xml", func(string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" })
		if reading, err := Read(bytes.NewReader(data)); err == nil && len(reading.Lines) != len(reading.Grid) {
			t.Errorf("%d rows have %d lines", len(reading.Grid), len(reading.Lines))
		}
	})
}
