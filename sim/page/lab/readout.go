package lab

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/gridops/teaching/practical"
	"petrilab/sim/plot"
)

// readChart words the values at the time that the student has asked for, and marks that time.
// A run keeps only so many points, so it names the time of the nearest.
func readChart(chart *plot.Lines, typed string) string {
	if strings.TrimSpace(typed) == "" {
		return ""
	}
	asked, err := practical.ReadNumber(typed)
	if err != nil {
		return practical.Question{}.Reading(typed)
	}
	var (
		values []string
		time   float64
	)
	for _, s := range chart.Legend() {
		if !hasValues(s) || asked.Value < s.X[0] || asked.Value > s.X[len(s.X)-1] {
			continue
		}
		if values == nil {
			time = s.X[s.Nearest(asked.Value)]
		}
		values = append(values, s.Name+" "+valueOf(*chart, s, s.Nearest(time)))
	}
	if values == nil {
		return fmt.Sprintf("The chart has no run at t = %s.", practical.FormatNumber(asked.Value))
	}
	chart.Marks = append(slices.Clip(chart.Marks), plot.Mark{X: time})
	return fmt.Sprintf("At t = %s: %s", plot.Short(time, 4), strings.Join(values, ", "))
}

// hasValues is false of data, and of what is only drawn behind a run.
func hasValues(s plot.Series) bool { return s.Style == plot.Line || s.Style == plot.Band }

func valueOf(chart plot.Lines, s plot.Series, point int) string {
	value, _, _ := s.At(point)
	if whole := int64(value); float64(whole) == value && !chart.IsMeasured {
		return plot.Count(whole)
	}
	return plot.Level(value)
}
