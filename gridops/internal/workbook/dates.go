package workbook

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook stores a date or a time as a number of days, and only the cell's format tells it from any other number.
// These formats take the place of the workbook's own.
const (
	dateFormat     = `yyyy-mm-dd"T"hh:mm:ss`
	timeFormat     = "hh:mm:ss"
	durationFormat = `"` + duration + `"`
	duration       = "duration" // excelize would count its hours from the wrong day in a workbook whose dates begin in 1904
	midnight       = "T00:00:00"
)

// showOnlyDates makes the workbook show its dates and times as ISO 8601 has them, and every other number plainly.
// It reports whether there is any format for them.
func showOnlyDates(book *excelize.File) (hasDates bool, err error) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return false, nil
	}
	styles := book.Styles.CellXfs
	formats := make([]string, len(styles.Xf))
	for i := range formats {
		style, err := book.GetStyle(i)
		if err != nil {
			return false, err
		}
		formats[i] = isoFormatFor(style)
	}
	numberOf := map[string]*int{"": new(0)}
	for i, format := range formats {
		if numberOf[format] == nil {
			added, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			if err != nil {
				return false, err
			}
			numberOf[format] = styles.Xf[added].NumFmtID
		}
		styles.Xf[i].NumFmtID = numberOf[format]
	}
	return len(numberOf) > 1, nil
}

// formatDuration writes days as hours, minutes and seconds.
func formatDuration(days float64) string {
	sign, seconds := "", int64(math.Round(math.Abs(days)*24*60*60))
	if days < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%02d:%02d:%02d", sign, seconds/3600, seconds/60%60, seconds%60)
}

var (
	// The numbers of the formats that are built into spreadsheets, with those for East Asia and Thailand.
	builtInDates = []int{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 77, 81}
	builtInTimes = []int{18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80}
	// These show a date in some countries, and a time in others.
	builtInEither    = []int{34, 35, 52, 53, 55, 56}
	builtInDurations = []int{46, 79}

	elapsed = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	// notACode matches text that is shown as it is, padding, colours and conditions.
	notACode = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|standard`)
)

// isoFormatFor returns "" for a style that is not of a date or time.
func isoFormatFor(style *excelize.Style) string {
	var custom string
	if style.CustomNumFmt != nil {
		custom = strings.ToLower(*style.CustomNumFmt)
	}
	codes := notACode.ReplaceAllString(custom, "")
	switch {
	case elapsed.MatchString(custom) || slices.Contains(builtInDurations, style.NumFmt):
		return durationFormat
	case strings.ContainsAny(codes, "0#?") && !strings.Contains(codes, "s.0"): // a number, perhaps with a unit
		return ""
	case strings.ContainsAny(codes, "yd") || slices.Contains(builtInDates, style.NumFmt) || slices.Contains(builtInEither, style.NumFmt):
		return dateFormat
	case strings.ContainsAny(codes, "hs") || slices.Contains(builtInTimes, style.NumFmt):
		return timeFormat
	case strings.Contains(codes, "m"): // with no hours or seconds beside it, that is a month
		return dateFormat
	}
	return ""
}
