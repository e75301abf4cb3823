package datatable_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/datatable"
	"petrilab/sim/equations"
)

func curvesOf(text string) (sim.Scenario, error) {
	table, err := datatable.Read(strings.NewReader(text))
	if err != nil {
		return sim.Scenario{}, err
	}
	outline, match, err := table.Outline()
	if err != nil {
		return outline, err
	}
	s, _, err := table.Curves(outline, match, "")
	return s, err
}

func TestATableBecomesAModelOfGrowthWithItsOwnNamesAndSizes(t *testing.T) {
	for text, want := range map[string]string{
		"Day,P. aurelia\n1,0\n2,3\n10,51\n24,86\n":              "Logistic growth of P_aurelia, in days: TS=24, r=0.36, K=86, start=3",
		"Time (h);OD 600 (AU)\n0;0,05\n4;0,4\n8;1,25\n":         "Logistic growth of OD_600, in hours: TS=8, r=1.1, K=1.2, start=0.05",
		"year,K\n1990,10\n1995,10\n2000,10\n":                   "Logistic growth of N_K, in years: TS=10, r=0.2, K=10, start=10",
		"t,12,Ça\n0,100,1\n1,50,2\n2,100,1\n3,100,1\n4,100,1\n": "Logistic growth of N_12 and Ça, in : TS=4, r_N_12=0.5, K_N_12=100, start_N_12=100, r_Ça=0.5, K_Ça=1, start_Ça=1",
	} {
		s, err := curvesOf(text)
		if got := fmt.Sprintf("%s, in %s: %s", s.Name(), s.Labels().Time, s); err != nil || got != want {
			t.Errorf("%q gives %s, and %v", text, got, err)
		}
		if again, err := sim.ParseScenario(sim.FormatScenario(s)); err != nil || !again.Same(s) || again.UsedData().IsEmpty() {
			t.Errorf("the model of %q does not read back: %v", text, err)
		}
	}
}

func TestOnlyMeasurementsAreOfferedAsSpeciesUnderPlainNames(t *testing.T) {
	for headings, want := range map[string]string{
		"hours,date,sample,Number of cells per ml (x1000)":            "[cells]",
		",hours,Cells/ml flask 1,Cells/ml flask 2":                    "[Cells_flask_1 Cells_flask_2]",
		"hours,Cells,Cells (SD),Optical density (600 nm)":             "[Cells Cells_SD Optical_density]",
		"hours,Yeast in the shaken tube A,Yeast in the shaken tube B": "[Yeast_in_the_A Yeast_in_the_B]",
		"hours,Paramecium aurelia,Paramecium caudatum,Run":            "[Paramecium_aurelia Paramecium_caudatum]",
	} {
		text := headings + "\n"
		for _, number := range []string{"0", "8", "24"} {
			text += number + strings.Repeat(","+number, strings.Count(headings, ",")) + "\n"
		}
		table, err := datatable.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		outline, _, err := table.Outline()
		if got := fmt.Sprint(outline.DataNames()); got != want || err != nil {
			t.Errorf("%s gives %s, and %v", headings, got, err)
		}
		if _, err := curvesOf(text); err != nil {
			t.Errorf("%s has no curves: %v", headings, err)
		}
	}
}

func TestTheCurveOfATableIsLogistic(t *testing.T) {
	s, err := curvesOf("t,N\n0,2\n5,40\n10,90\n")
	if err != nil {
		t.Fatal(err)
	}
	finals, err := equations.Finals(t.Context(), s)
	if want := 90 / (1 + (90.0/2-1)*math.Exp(-s.Number("r")*10)); err != nil || math.Abs(finals[0]-want) > 1e-3 {
		t.Errorf("it ends at %v, and not at %v: %v", finals, want, err)
	}
}

func TestATableWithNothingToGrowSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"t,N\n0,0\n1,0\n":       "N is never above 0",
		"t,N\n0,4\n0,5\n":       "at some times after 0",
		"t,N\n0,many\n1,more\n": "another of counts",
	} {
		if _, err := curvesOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
