package crosscheck

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// nearestRuns is how many of a run's neighbours say how far out it is. With several, one lucky neighbour does not excuse it.
const nearestRuns = 5

// A course is one run's counts at the compared times, species after species.
type course []float64

// standardise puts every column on one scale. The square root keeps the rare runs with
// huge counts from hiding the differences among small ones. It treats all the courses alike.
func standardise(courses []course) {
	column := make([]float64, len(courses))
	for j := range courses[0] {
		for i, c := range courses {
			column[i] = math.Sqrt(c[j])
		}
		const leastSD = 0.1 // so that one stray individual, where nearly all runs agree, is no great distance
		sd := max(stat.StdDev(column, nil), leastSD)
		for i, c := range courses {
			c[j] = column[i] / sd
		}
	}
}

// A neighbour is another course, and the square of the distance to it.
type neighbour struct {
	index   int
	squared float64
}

// neighbourhood has the nearest few, with the nearest first.
type neighbourhood []neighbour

func (n *neighbourhood) offer(other neighbour) {
	at := len(*n)
	for at > 0 && other.squared < (*n)[at-1].squared {
		at--
	}
	if at < nearestRuns {
		*n = slices.Insert((*n)[:min(len(*n), nearestRuns-1)], at, other)
	}
}

// distance is the mean of those to the neighbours.
func (n neighbourhood) distance() (mean float64) {
	for _, other := range n {
		mean += math.Sqrt(other.squared) / float64(len(n))
	}
	return mean
}

func neighbourhoods(courses []course) []neighbourhood {
	all := make([]neighbourhood, len(courses))
	difference := make([]float64, len(courses[0]))
	for i, a := range courses {
		for j, b := range courses[:i] {
			floats.SubTo(difference, a, b)
			squared := floats.Dot(difference, difference)
			all[i].offer(neighbour{j, squared})
			all[j].offer(neighbour{i, squared})
		}
	}
	return all
}
