package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"petrilab/sim"
	"petrilab/sim/record"
)

// eventsToRunOn bounds the work of finishing a run that a branch leaves
// unfinished, so that there is something to compare the branch with.
const eventsToRunOn = 5_000_000

// intervene starts a branch, or adds to the one that is under way. A new branch is named after what, or else after the change.
func (p *player) intervene(i record.Intervention, what string) error {
	if err := p.enter(p.ctx); err != nil {
		return err
	}
	p.catchUp()
	original, here := p.whole, momentOf(p.world)
	branching := p.sealed || p.rewound() || original.Parent == nil
	if branching && !p.sealed {
		var err error
		if original, err = p.runOn(); err != nil {
			return err
		}
	}
	if err := p.world.Intervene(i); err != nil {
		return err
	}
	branch := p.world.Record()
	if branch.Parent = original.Parent; branching {
		p.keep(original)
		branch.Parent = outline(p.name.String(), original)
		p.name.restart(mark{branched, cmp.Or(what, branch.Interventions[len(branch.Interventions)-1].String())})
	}
	p.checkpoints.dropFrom(here)
	p.whole, p.sealed, p.arrived, p.repeating = branch, false, false, false
	return nil
}

// adjust changes the run itself, if its future is still unknown, as there is then no original to keep.
func (p *player) adjust(i record.Intervention) error {
	what := i.Symbol + " changed" // a drag passes through many values
	if p.catchUp(); p.sealed || p.rewound() {
		return p.intervene(i, what)
	}
	if err := p.world.Intervene(i); err != nil {
		return err
	}
	p.record()
	p.name.add(mark{adjusted, what})
	return nil
}

// runOn returns how the run would have gone if it were left alone.
func (p *player) runOn() (*sim.Record, error) {
	w, from, last := sim.ReplayFrom(p.whole, p.world), p.world.Events(), p.whole.Events+eventsToRunOn
	for !w.AdvanceBriefly(math.Inf(1), batch) && w.Events() < last {
		if p.showProgress(float64(w.Events()-from) / float64(last-from)); p.ctx.Err() != nil {
			return nil, p.ctx.Err()
		}
	}
	r := w.Record()
	r.Parent = p.whole.Parent
	return r, nil
}

func outline(name string, r *sim.Record) *record.Parent {
	parent := &record.Parent{Name: name, Times: r.Times}
	for _, s := range r.Species {
		counts := make([]int, len(s.Series))
		for i := range counts {
			counts[i] = s.Series[i].Count
		}
		parent.Counts = append(parent.Counts, counts)
	}
	return parent
}

// CheckGoOn says why a run cannot go on up to a duration, or returns its scenario with that TS.
func CheckGoOn(r *sim.Record, duration string) (sim.Scenario, error) {
	s, err := r.Scenario.With("TS", duration)
	switch {
	case r.Ending == record.Extinct:
		return s, errors.New("nothing is left alive to go on with; What if can add more " + s.Individuals())
	case r.Ending == record.Overgrown:
		return s, errors.New("the run has hit the population limit, so it cannot go on")
	case r.Ending == record.Halted || r.Ending == record.Failed:
		return s, errors.New("a rule has ended the run, so it cannot go on")
	case err == nil && s.InFormula("TS") && s.Duration() != r.Scenario.Duration():
		return s, errors.New("a formula of the model uses TS, so a longer run would be another run; change TS in the form instead")
	case err == nil && s.Duration() <= r.Time:
		return s, fmt.Errorf("TS must be later than %.6g, where the run ended", r.Time)
	}
	if err == nil && s.IsQuickToCheck() { // a large dish is compiled by the replay, which is in the background
		_, err = sim.Compile(context.Background(), s)
	}
	return s, errors.Join(err, r.Replayable())
}

// goOn unseals the run. A new TS changes the buckets of the series but no
// event, so the run is first replayed under it.
func (p *player) goOn(duration string) error {
	p.seal()
	s, err := CheckGoOn(p.whole, duration)
	if err != nil {
		return err
	}
	before := p.timeline
	if s.Duration() != p.whole.Scenario.Duration() {
		longer := *p.whole
		longer.Scenario, longer.Ending = s, record.Unfinished
		p.whole, p.world, p.checkpoints = &longer, nil, newCheckpoints()
	}
	if p.world == nil || !p.arrived {
		if err := p.seek(p.ctx, endOf(p.whole)); err != nil {
			p.timeline = before
			return err
		}
	}
	p.sealed, p.arrived, p.repeating = false, false, false
	p.name.restart(mark{kind: continued})
	p.record()
	return nil
}
