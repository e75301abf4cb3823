package desk

import (
	"context"
	"errors"
	"io"
	"strings"

	"petrilab/sim/report"
)

// ExportReport asks for a title and a file, and writes a report on the entries.
func (d *Desk) ExportReport(entries []report.Entry) {
	suggested := "Petrilab report"
	if len(entries) == 1 {
		suggested = entries[0].Name
	}
	d.askThen("Write a report", "Continue", []Field{{"Title", suggested}}, func(values []string) (func(), error) {
		title := strings.TrimSpace(values[0])
		if title == "" {
			return nil, errors.New("the report needs a title")
		}
		return func() {
			d.Export("Save the report", title+".html", func(_ context.Context, w io.Writer) error { return report.Write(w, title, entries) })
		}, nil
	})
}
