package pycheck

import (
	"context"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
)

// Part is the code for one exercise, which runs by itself.
type Part struct {
	Exercise *exercise.Exercise
	Source   string
}

func (p Part) isWritten() bool { return p.Source != Starter(p.Exercise) }

// Written returns the exercises that [Python.Spoilt] checks: those whose part is more than its starter.
func Written(parts []Part) (exercises []*exercise.Exercise) {
	for _, part := range parts {
		if part.isWritten() {
			exercises = append(exercises, part.Exercise)
		}
	}
	return exercises
}

// Joined is several parts as one file.
type Joined struct {
	Text    string
	Renamed []string // the names that meant different things in two parts, and so were given a number in one
}

// Concatenate puts parts in one file as they are, which needs no Python.
func Concatenate(parts []Part) Joined {
	var sources []string
	for _, part := range parts {
		sources = append(sources, strings.Trim(part.Source, "\n"))
	}
	return Joined{Text: strings.Join(sources, "\n\n\n") + "\n"}
}

// Join puts parts in one file, in which each keeps its own helpers and variables. It runs none of them.
func (p Python) Join(ctx context.Context, parts []Part) (Joined, error) {
	var request []map[string]string
	for _, part := range parts {
		request = append(request, map[string]string{"function": part.Exercise.Function, "source": part.Source})
	}
	var answers []struct {
		Source  string   `json:"source"`
		Renamed []string `json:"renamed"`
	}
	if err := p.runScript(ctx, "joining.py", request, &answers); err != nil {
		return Joined{}, err
	}
	var renamed []string
	parts = slices.Clone(parts)
	for i, answer := range answers {
		parts[i].Source = answer.Source
		renamed = append(renamed, answer.Renamed...)
	}
	joined := Concatenate(parts)
	slices.Sort(renamed)
	joined.Renamed = slices.Compact(renamed)
	return joined, nil
}

// Spoilt checks a file, and returns the exercises that fail in it although their parts pass by themselves.
func (p Python) Spoilt(ctx context.Context, parts []Part, text string) (spoilt []*exercise.Exercise, err error) {
	for _, part := range parts {
		passes := func(source string) bool {
			var report *Report
			if err == nil {
				report, err = p.CheckExercises(ctx, []*exercise.Exercise{part.Exercise}, "", source)
			}
			return err == nil && report.Passed()
		}
		if part.isWritten() && passes(part.Source) && !passes(text) {
			spoilt = append(spoilt, part.Exercise)
		}
	}
	return spoilt, err
}
