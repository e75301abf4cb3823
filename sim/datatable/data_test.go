package datatable

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"petrilab/sim"
)

func dataOf(preset, text string, adjust func(*Match)) (string, error) {
	s, _ := sim.PresetScenario(preset)
	table, err := Read(strings.NewReader(text))
	if err != nil {
		return "", err
	}
	match := table.Match(s)
	if adjust != nil {
		adjust(&match)
	}
	s, _, err = table.Data(s, match, "")
	return fmt.Sprint(s.Data().Times, s.Data().Columns), err
}

func TestTablesAsPeopleKeepThemAreReadAlike(t *testing.T) {
	const want = "[0 1 3] [{I [3 8.5 26]}]"
	for name, text := range map[string]string{
		"plain":                    "time,I\n0,3\n1,8.5\n3,26\n",
		"unsorted":                 "time,I\n3,26\n0,3\n1,8.5\n",
		"a title":                  "Flu in a school, 1978\n\ntime\tI\n0\t3\n1\t8.5\n3\t26\n",
		"a title in a sheet":       "Flu in a school,,\nCounted by the nurse,,\n,,\nDay,I,Remarks\n0,3,\n1,8.5,two at home\n3,26,\n",
		"units":                    "Time (days);Infected [boys]\n0;3\n1;8,5\n3;26\n",
		"a row of units":           "time,I\nd,boys\n0,3\n1,8.5\n3,26\n",
		"gaps":                     "time,I\n0,3\n1,8.5\n2,NA\n2.5,\n2.7,-\n3,26\n",
		"a total":                  "time,I\n0,3\n1,8.5\n3,26\nTotal,37.5\n",
		"row numbers, as R writes": "\"\",\"date\",\"I\"\n\"1\",1978-01-22,3\n\"2\",1978-01-23,8.5\n\"3\",1978-01-25,26\n",
		"the day first":            "Date;I\n31.01.1978;3\n01.02.1978;8,5\n03.02.1978;26\n",
		"the month first":          "Date,I\n1/31/78,3\n2/1/78,8.5\n2/3/78,26\n",
		"months in words":          "Date\tI\n22 Jan 1978\t3\n23rd January 1978\t8.5\nJan 25, 1978\t26\n",
		"dates without a year":     "Date,I\n22-Jan,3\n23-Jan,8.5\n25-Jan,26\n",
		"dates with times":         "when,I\n2024-02-28 18:00,3\n2024-02-29T18:00:00,8.5\n2024-03-02 6:00 PM,26\n",
		"durations":                "Time,I\n0:00:00,3\n24:00:00,8.5\n72:00:00,26\n",
		"dates as serial numbers":  "Date,I\n45362,3\n45363,8.5\n45365,26\n",
		"dates without dashes":     "Date,I\n20240131,3\n20240201,8.5\n20240203,26\n",
		"a total of the times too": "school,day,I\nA,0,3\nA,1,8.5\nA,3,26\nTotal,4,37.5\n",
		"a heading over headings":  "Where,Counts,\nschool,day,I\nA,0,3\nA,1,8.5\nA,3,26\n",
		"words in the times":       "Day,I\nDay 0,3\nDay 1,8.5\nDay 3,26\n",
	} {
		if got, err := dataOf("flu", text, nil); got != want || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestYearsCountFromTheEarliest(t *testing.T) {
	if got, err := dataOf("hares", "Year Hare\n1900 3\n1901 8.5\n1903 26\n", nil); got != "[0 1 3] [{Hare [3 8.5 26]}]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestColumnsOfOneNameAreReplicates(t *testing.T) {
	got, err := dataOf("hares", "t,Hares 1,Hares 2,lynx\n0,30,32,4\n1,47,,6\n", nil)
	if want := "[0 0 1] [{Hare [30 32 47]} {Lynx [4 NaN 6]}]"; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestADateThatCanBeReadInTwoWaysIsAskedAbout(t *testing.T) {
	const text = "date,I\n1/2/2024,3\n1/3/2024,8\n"
	_, err := dataOf("flu", text, nil)
	if unclear, ok := errors.AsType[*UnclearDateError](err); !ok || unclear.DayFirst != "1 February 2024" || unclear.MonthFirst != "2 January 2024" {
		t.Errorf("got %v", err)
	}
	for order, want := range map[DateOrder]string{DayFirst: "[0 29]", MonthFirst: "[0 1]"} {
		if got, err := dataOf("flu", text, func(m *Match) { m.DateOrder = order }); !strings.HasPrefix(got, want) || err != nil {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

func TestWhatCannotBeUnderstoodIsRefusedWithItsPlace(t *testing.T) {
	for want, text := range map[string]string{
		`the table has "in bed", and the model has S, I, R, worst`: "day,in bed\n1,3\n2,8\n",
		`line 3: row 2 of the data has "<5" under "I"`:             "day,I\n1,3\n2,<5\n",
		`line 3: row 2 of the data has "-2" under "day"`:           "day,I\n1,3\n-2,5\n",
		`has "31/02/2024" under "date", where a date`:              "date,I\n30/01/2024,3\n31/02/2024,5\n",
		`has "30 min" under "t"`:                                   "t,I\n1 h,3\n30 min,5\n",
		`line 2: row 1 of the data has "n/a"`:                      "school,day,I\nA,n/a,3\nA,1,8\nA,2,9\n",
		"need their years":                                         "date,I\n27 Feb,3\n2 Mar,5\n",
		"goes back from 22:00 to 0:00":                             "time,I\n20:00,3\n22:00,5\n0:00,8\n",
		`has nothing under "day"`:                                  "day,I\n1,3\n,4\n2,5\n",
		`the table has "I 25", "I 37"`:                             "day,I 25,I 37\n1,3,4\n2,5,9\n",
		`line 2: row 3 of the data has "<5" under "I"`:             "day,1,2,3\nI,3,4,<5\n",
		"up to 10,000 rows":                                        "day,I\n" + strings.Repeat("1,3\n", 10_001),
	} {
		if _, err := dataOf("flu", text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatAnInstrumentOrANotebookWritesIsRead(t *testing.T) {
	const want = "[0 0.5 1] [{Bacteria [1800 1900 2500]}]"
	settings := "Reader,Epoch,\nDate,11/3/2021,\nTime,1:16:28 PM,\n" + strings.Repeat("Shake,,\n", 25) + "600,,\n"
	for name, text := range map[string]string{
		"settings above":      settings + "Time,T° 600,Bacteria\n0:14:16,28,1800\n0:44:16,28,1900\n1:14:16,28,2500\n",
		"times along a row":   "Cycle,1,2,3\nTime [s],0,1800,3600\nTemp,37,37,37\nBacteria,1800,1900,2500\n",
		"minutes":             "Time (min),Bacteria\n0,1800\n30,1900\n60,2500\n",
		"minutes in a row":    "Time,Bacteria\nmin,cells\n0,1800\n30,1900\n60,2500\n",
		"minutes in the cell": "Time,Bacteria\n0 min,1800\n30 min,1900\n60 min,2500\n",
		"minutes and seconds": "Time (mm:ss),Bacteria\n0:00,1800\n30:00,1900\n60:00,2500\n",
		"dates":               "Date,Bacteria\n2024-03-01 23:30,1800\n2024-03-02 00:00,1900\n2024-03-02 00:30,2500\n",
		"powers of ten":       "Time,Bacteria\n0,1.8 x 10^3\n0.5,1.9×10³\n1,2.5E+03\n",
		"a spread first":      "Time,Bacteria (SD),Bacteria (mean)\n0,9,1800\n0.5,8,1900\n1,7,2500\n",
	} {
		if got, err := dataOf("growth-curve", text, nil); got != want || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestNeighboursWithOneHeadingAreReplicates(t *testing.T) {
	if got, err := dataOf("flu", "t,I,I\n0,3,4\n1,8,9\n", nil); got != "[0 0 1 1] [{I [3 4 8 9]}]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestANumberThatCanBeReadInTwoWaysIsAskedAbout(t *testing.T) {
	for _, text := range []string{"t;I\n0;900\n1;1,500\n", "t,I\n0,900\n1,\"1,500\"\n", "t\tI\n0\t900\n1\t1.500\n"} {
		if _, err := dataOf("flu", text, nil); err == nil || err.Error() != "line 3: a number could be 1.5 or 1500" {
			t.Errorf("%q: got %v", text, err)
		}
		for mark, want := range map[Mark]string{DecimalMark: "[900 1.5]", ThousandsMark: "[900 1500]"} {
			if got, err := dataOf("flu", text, func(m *Match) { m.Mark = mark }); !strings.Contains(got, want) || err != nil {
				t.Errorf("%q: got %s, %v, want %s", text, got, err, want)
			}
		}
	}
}

func TestSeveralSeriesAreNotMixedUnasked(t *testing.T) {
	const text = "strain,rep,time,value\nD,1,0,10\nD,1,1,20\nD,2,0,11\nD,2,1,21\nT,1,0,50\nT,1,1,60\n"
	_, err := dataOf("growth-curve", text, nil)
	if mixed, ok := errors.AsType[*MixedRowsError](err); !ok || fmt.Sprint(*mixed) != "{strain [D T]}" {
		t.Errorf("got %v", err)
	}
	for want, only := range map[string]map[int]string{
		"[10 11 20 21]":       {0: "D"},
		"[11 21]":             {0: "D", 1: "2"},
		"[10 11 50 20 21 60]": {0: AllRows},
	} {
		if got, err := dataOf("growth-curve", text, func(m *Match) { m.Only = only }); !strings.Contains(got, want) || err != nil {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}
}

func TestDatesYieldToTheTimeSinceTheStartAndToNoPartOfADate(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"date,hours,N\n2024-03-04,0,1\n2024-03-04,8,2\n2024-03-05,24,3\n", "hours"},
		{"date,hours,N\n45362,24,1\n45363,48,2\n45364,72,3\n", "hours"},
		{"id,Date,Time,Elapsed time (h),N\n1,4/3/24,9:00,0,1\n2,4/3/24,17:00,8,2\n3,5/3/24,9:00,24,3\n", "Elapsed time (h)"},
		{"date,time_h,N\n2024-03-04,2,1\n2024-03-05,20,2\n2024-03-04,2,1\n2024-03-05,20,3\n", "time_h"},
		{"date,Days since infection,N\n2024-03-04,1,1\n2024-03-05,2,2\n", "Days since infection"},
		{"sample,time_h,N\n1,0,1\n2,8,2\n", "time_h"},
		{"date,hour,N\n2024-03-04,8,1\n2024-03-04,20,2\n2024-03-05,9,3\n", "date"},
		{"date,day,N\n2024-03-22,22,1\n2024-03-23,23,2\n", "date"},
		{"date,week,N\n2024-03-04,1,1\n2024-03-05,1,2\n2024-03-11,2,3\n", "date"},
		{"date,Hours of sun,T,S\n2024-03-04,0,0,0\n2024-03-05,5,8,2\n", "date"},
	} {
		table, err := Read(strings.NewReader(c.text))
		if err != nil {
			t.Fatal(err)
		}
		if got := table.Names[table.TimeColumn()]; got != c.want {
			t.Errorf("%q has its time in %s", c.text, got)
		}
	}
}
