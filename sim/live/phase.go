package live

// Phase is how far a run has got, as its controls show it.
type Phase int

// The phases.
const (
	Ready Phase = iota // there is no run yet, so no [Runner] is in this phase
	Running
	Paused
	Ended
)

// Phase follows Play, Pause and Stop at once, though the frame that shows it may be still to come.
func (r *Runner) Phase() Phase {
	r.mu.Lock()
	defer r.mu.Unlock()
	frame := r.Frame()
	switch {
	case r.playing:
		return Running
	case r.stopped || !r.resumed && frame != nil && frame.Sealed && !frame.Rewound():
		return Ended
	}
	return Paused
}
