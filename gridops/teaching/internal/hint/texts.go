package hint

import "fmt"

// Plural counts something, as "1 row" or "2 rows".
func Plural(count int, unit string) string {
	if count == 1 {
		return "1 " + unit
	}
	return fmt.Sprint(count, " ", unit, "s")
}

// Ordinal gives a place from 1, as "first" or "12th".
func Ordinal(n int) string {
	if words := []string{"first", "second", "third", "fourth", "fifth"}; n <= len(words) {
		return words[n-1]
	}
	if suffixes := []string{"st", "nd", "rd"}; n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		return fmt.Sprint(n, suffixes[n%10-1])
	}
	return fmt.Sprint(n, "th")
}

// The hints. None gives a solution away.
const (
	Unwritten       = "The function has no body yet."
	Unknown         = "Work this input through by hand, or watch it, and compare each step with your code."
	Rare            = "It is right on nearly every other input. What is special about this one?"
	Refuses         = "Your own code refuses this input, which the exercise allows. Which condition leads to that line?"
	Endless         = "A loop or a recursion never ends. Does everything that its condition tests change on every pass?"
	Hoards          = "Something grows without end. Is a loop adding to the list that it goes through?"
	Quits           = "The function should end by returning, not by stopping the program."
	AsksForInput    = "Everything that the function needs comes through its parameters. It should not call input()."
	Signature       = "The function must take exactly the parameters in the signature."
	Remembers       = "It is right the first time and wrong later, so it keeps something between calls, such as a global list or a default argument."
	Swapped         = "Rows and columns are mixed up, or the grid is assumed to be square. Which index counts rows, and which length is which?"
	OutOfBounds     = "An index goes past the end. Is it checked before it is used, and is the last valid index one less than the length?"
	EdgeMissed      = "A neighbour on the edge is missed, so a bound is off by one. Rows and columns start at 0, and the last one counts too."
	Wraps           = "Growth comes out at the far side. In Python a negative index is no error: it counts from the end."
	SpreadsAtOnce   = "A newborn has spread in the cycle of its birth. Only those that were there at the start should."
	Overwrites      = "An occupied cell has been overwritten. A newborn needs an empty one."
	NewbornAsB      = "A newborn is written as a small b."
	NotDiagonal     = "Only the four diagonal neighbours count."
	SharedRows      = "Several rows of the result are one and the same list, so changing one changes them all. [row] * n does that."
	LosesZero       = "A 0 has become None. Python treats 0 as false, so \"or\" and \"if item\" cannot tell it from a missing item."
	KeepsNewline    = "The values are still text, and the last on each line has kept its newline. split(' ') does not remove it."
	LeftAsText      = "The values are still text: '1' is not 1. What is read from a file has to be converted."
	JaggedEarly     = "The file is jagged further down than your check looks. Every line has to be compared."
	JaggedMissed    = "The lines of this file differ in length, so the result should be None."
	NotBooleans     = "The cells must be True and False themselves. 1, 0 and 'True' are other values."
	Prints          = "It prints its result. It has to return it."
	Returns         = "It returns the table. This function has to print it."
	NoResult        = "It gives no result. Does every path reach a return, or for a table a print?"
	NotLists        = "The result has the wrong form. A grid is a list of lists, and a flat list has no lists in it."
	WrongSize       = "The result has the wrong size. Does a loop stop early, or go on too long?"
	Spacing         = "The values are right, but the spacing is not. There is one space between values, and the column numbers stand over their columns."
	ExtraLines      = "Other lines are printed besides the table. Is a debugging print still there?"
	Waits           = "It takes too long in real time. Is it sleeping, or waiting for something?"
	Yields          = "A function with yield in it gives a generator, and its body has not run yet. Leave yield out, and build the result itself."
	OpensOtherFile  = "Open the file that the function is given in its parameter. That holds a whole path, of which only the end is shown here."
	MissingHeaders  = "The values are there, but headers are missing. The table needs a first line of column numbers, and each row's number in front of that row."
	ReusesRow       = "Several rows of the result are one and the same list, so changing one changes them all. Is a new list made for each row?"
	RowsPileUp      = "Each row still holds the values of the rows before it. Is a new list started for each row?"
	TreatsZeroApart = "It is right when another number takes the place of 0. Python treats 0 as false in a condition."
	TripsOnRepeats  = "It is right when all the values differ, and wrong when some are equal. Equal values, and equal rows, each count in their own place."
	FindsFirstEqual = "It is right when all the values differ, and wrong when some are equal. index() finds the first equal item, which may not be the one you are at."
	MissesNeighbour = "A lone B in the middle of a dish does not reach all four of its diagonal neighbours. Is each one looked at?"
	HoldsArrays     = "The rows of the result are numpy arrays, not lists. An array's tolist() turns all of it into lists."
)
