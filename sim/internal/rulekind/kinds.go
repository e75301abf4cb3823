package rulekind

import "petrilab/sim/internal/engine"

// The keys.
var (
	Every = &Key{
		Name: "every",
		Type: MeanTime,
		Role: Role{Label: "To {do}", Meaning: "Mean time between attempts to {do}"},
		Set:  func(r *engine.Rule, v Value) { r.Every = v.Number },
	}
	Where = &Key{
		Name: "where",
		Type: Place,
		Set:  func(r *engine.Rule, v Value) { r.Place = v.Place },
	}
	Reach = &Key{
		Name: "reach",
		Type: Amount,
		Role: Role{Label: "Reach", Meaning: "Farthest cell, along each axis, to {do}"},
		Set:  func(r *engine.Rule, v Value) { r.Reach = int(v.Number) },
	}
	Swap = &Key{
		Name: "swap",
		Type: Switch,
		Set:  func(r *engine.Rule, v Value) { r.Swap = v.On },
	}
	Partner = &Key{
		Name: "partner",
		Type: Switch,
		Set:  func(r *engine.Rule, v Value) { r.Partner = v.On },
	}
	With = &Key{
		Name: "with",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Targets = v.set() },
	}
	Into = &Key{
		Name: "into",
		Type: Species,
		Set:  func(r *engine.Rule, v Value) { r.Into = v.Species[0] },
	}
	Prey = &Key{
		Name: "prey",
		Type: SpeciesList,
		Set:  func(r *engine.Rule, v Value) { r.Targets = v.set() },
	}
)

// Keys lists every key, in the order in which a file has them and they are checked.
var Keys = []*Key{Every, Where, Reach, Swap, Partner, With, Into, Prey}

// Rules lists the kinds that a model can have as rules, in the order in which the editor offers them.
var Rules = []*Kind{
	{
		Name:   "move",
		Action: engine.Move,
		Sentence: []Part{
			{Words: " to ", Key: Where},
			{Words: ", swapping places if it is full", Key: Swap, Label: "swapping if full"},
		},
		NeedsPlace: "it would never leave its cell",
		Outcomes: map[engine.Outcome]Outcome{
			engine.Moved:   {Log: "moved to {cell}", ForActor: Moves},
			engine.Stayed:  {Log: "stayed in its cell"},
			engine.Swapped: {Log: "swapped places with {other}", ForActor: Moves, ForOther: Moves},
		},
	},
	{
		Name:   "reproduce",
		Action: engine.Reproduce,
		Sentence: []Part{
			{Words: " into ", Key: Where},
			{Words: ", if it has a partner", Key: Partner, Label: "only with a partner"},
		},
		Outcomes: map[engine.Outcome]Outcome{
			engine.HadChild: {Log: "had child {other}", Origin: "Born at {time} to {actor}", ForActor: Children},
		},
	},
	{
		Name:   "fuse",
		Action: engine.Fuse,
		Sentence: []Part{
			{Words: " with ", Key: With, Needs: "the species of its mate"},
			{Words: " in ", Key: Where},
			{Words: ", becoming ", Key: Into, Needs: "the species that the two become"},
		},
		Outcomes: map[engine.Outcome]Outcome{
			engine.Fused: {
				Log:    "fused with {other} into {made}",
				Origin: "Formed at {time} from {actor} and {other}",
				Fate:   "Fused at {time} with {other} into {made}",
				Makes:  true,
			},
		},
	},
	{
		Name:   "feed",
		Action: engine.Feed,
		Sentence: []Part{
			{Words: " on ", Key: Prey, Empty: "food"},
			{Words: " in ", Key: Where},
		},
		Outcomes: map[engine.Outcome]Outcome{
			engine.AteFood:  {Log: "ate food", ForActor: Meals},
			engine.AtePrey:  {Log: "ate {other}", Fate: "Eaten at {time} by {other}", ForActor: Meals},
			engine.AteStore: {Log: "ate from its store", ForActor: MissedMeals},
			engine.Starved:  {Log: "starved", Fate: "Starved at {time}"},
		},
	},
	{
		Name:   "kill",
		Action: engine.Kill,
		Sentence: []Part{
			{Words: " ", Key: Prey, Needs: "at least one species", Empty: "whom?"},
			{Words: " in ", Key: Where},
		},
		Outcomes: map[engine.Outcome]Outcome{
			engine.Killed: {Log: "killed {other}", Fate: "Killed at {time} by {other}"},
		},
	},
	{
		Name:     "die",
		Action:   engine.Die,
		MeanTime: Role{Label: "Lifespan", Meaning: "Mean lifespan"},
		Outcomes: map[engine.Outcome]Outcome{
			engine.Died: {Log: "died", Fate: "Died of old age at {time}"},
		},
	},
}

// others are the kinds of event that are no rules.
var others = []*Kind{
	{
		Name:   "place",
		Action: engine.Placement,
		Outcomes: map[engine.Outcome]Outcome{
			engine.Placed: {Log: "placed", Origin: "Placed at the start"},
		},
	},
	{
		Name:   "replenish",
		Action: engine.Replenish,
		Outcomes: map[engine.Outcome]Outcome{
			engine.RefilledDish: {Log: "food added to every cell"},
			engine.RefilledCell: {Log: "food added"},
		},
	},
	{
		Name:   "intervene",
		Action: engine.Intervene,
		Outcomes: map[engine.Outcome]Outcome{
			engine.Intervened: {Origin: "Added by hand at {time}", Fate: "Removed by hand at {time}"},
		},
	},
}

// refusals are the outcomes of an attempt that did nothing, which any kind may have.
var refusals = map[engine.Outcome]string{
	engine.CellFull:  "blocked: cell full",
	engine.NoPartner: "blocked: no partner",
	engine.NoPrey:    "blocked: no prey",
	engine.OverLimit: "blocked: population limit",
	engine.FoodFull:  "blocked: food at its limit",
}
