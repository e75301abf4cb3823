package pycheck

import "petrilab/gridops/internal/hint"

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
type Mistake string

// The mistakes that have names. An exercise's own hints may be others.
const (
	Unwritten     Mistake = hint.Unwritten
	Unknown       Mistake = hint.Unknown
	Endless       Mistake = hint.Endless
	Hoards        Mistake = hint.Hoards
	Quits         Mistake = hint.Quits
	AsksForInput  Mistake = hint.AsksForInput
	Signature     Mistake = hint.Signature
	Remembers     Mistake = hint.Remembers
	Swapped       Mistake = hint.Swapped
	OutOfBounds   Mistake = hint.OutOfBounds
	EdgeMissed    Mistake = hint.EdgeMissed
	Wraps         Mistake = hint.Wraps
	SpreadsAtOnce Mistake = hint.SpreadsAtOnce
	Overwrites    Mistake = hint.Overwrites
	NewbornAsB    Mistake = hint.NewbornAsB
	NotDiagonal   Mistake = hint.NotDiagonal
	SharedRows    Mistake = hint.SharedRows
	LosesZero     Mistake = hint.LosesZero
	KeepsNewline  Mistake = hint.KeepsNewline
	LeftAsText    Mistake = hint.LeftAsText
	JaggedEarly   Mistake = hint.JaggedEarly
	JaggedMissed  Mistake = hint.JaggedMissed
	NotBooleans   Mistake = hint.NotBooleans
	Prints        Mistake = hint.Prints
	Returns       Mistake = hint.Returns
	NoResult      Mistake = hint.NoResult
	NotLists      Mistake = hint.NotLists
	WrongSize     Mistake = hint.WrongSize
	Spacing       Mistake = hint.Spacing
	ExtraLines    Mistake = hint.ExtraLines
)
