// Package tally is what an engine counts of a species, and what a record keeps of that.
package tally

// Point is a species at one time.
type Point struct {
	Count    int
	Min, Max int // since the point before, so that a brief spike shows
	Tally
}

// Tally counts the ways that a species has gained and lost members since the start.
type Tally struct {
	Common
	Rare
}

// Common is the part of a tally that any run can change, if only by hand.
type Common struct {
	Placed  int64
	Born    int64
	Formed  int64 // made by a fusion
	Fused   int64 // used up in a fusion
	Aged    int64 // died naturally
	Starved int64
	Eaten   int64
	Killed  int64
	Added   int64 // by an intervention or a rule of the dish
	Removed int64 // by the same
}

// Rare is the part that only some rules change.
type Rare struct {
	ChangedIn  int64 // from another species, by Become or Convert
	ChangedOut int64 // into another species
	Displaced  int64 // by a child
}
