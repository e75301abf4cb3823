package pycheck

// Mistake is the likely cause of a failure, worded as a hint that does not give the solution away.
type Mistake string

// The mistakes.
const (
	Unwritten     Mistake = "The function has no body yet."
	Unknown       Mistake = "Work this input through by hand, or watch it, and compare each step with your code."
	Endless       Mistake = "A loop or a recursion never ends. Does everything that its condition tests change on every pass?"
	Hoards        Mistake = "Something grows without end. Is a loop adding to the list that it goes through?"
	Quits         Mistake = "The function should end by returning, not by stopping the program."
	AsksForInput  Mistake = "Everything that the function needs comes through its parameters. It should not call input()."
	Signature     Mistake = "The function must take exactly the parameters in the signature."
	Remembers     Mistake = "It is right the first time and wrong later, so it keeps something between calls, such as a global list or a default argument."
	Swapped       Mistake = "Rows and columns are mixed up, or the grid is assumed to be square. Which index counts rows, and which length is which?"
	OutOfBounds   Mistake = "An index goes past the end. Is it checked before it is used, and is the last valid index one less than the length?"
	EdgeMissed    Mistake = "A neighbour on the edge is missed, so a bound is off by one. Rows and columns start at 0, and the last one counts too."
	Wraps         Mistake = "Growth comes out at the far side. In Python a negative index is no error: it counts from the end."
	SpreadsAtOnce Mistake = "A newborn has spread in the cycle of its birth. Only those that were there at the start should."
	Overwrites    Mistake = "An occupied cell has been overwritten. A newborn needs an empty one."
	NewbornAsB    Mistake = "A newborn is written as a small b."
	NotDiagonal   Mistake = "Only the four diagonal neighbours count."
	SharedRows    Mistake = "Several rows of the result are one and the same list, so changing one changes them all. [row] * n does that."
	LosesZero     Mistake = "A 0 has become None. Python treats 0 as false, so \"or\" and \"if item\" cannot tell it from a missing item."
	KeepsNewline  Mistake = "The values are still text, and the last on each line has kept its newline. split(' ') does not remove it."
	LeftAsText    Mistake = "The values are still text: '1' is not 1. What is read from a file has to be converted."
	JaggedEarly   Mistake = "The file is jagged further down than your check looks. Every line has to be compared."
	JaggedMissed  Mistake = "The lines of this file differ in length, so the result should be None."
	NotBooleans   Mistake = "The cells must be True and False themselves. 1, 0 and 'True' are other values."
	Prints        Mistake = "It prints its result. It has to return it."
	Returns       Mistake = "It returns the table. This function has to print it."
	NoResult      Mistake = "It gives no result. Does every path reach a return, or for a table a print?"
	NotLists      Mistake = "The result has the wrong form. A grid is a list of lists, and a flat list has no lists in it."
	WrongSize     Mistake = "The result has the wrong size. Does a loop stop early, or go on too long?"
	Spacing       Mistake = "The values are right, but the spacing is not. There is one space between values, and the column numbers stand over their columns."
	ExtraLines    Mistake = "Other lines are printed besides the table. Is a debugging print still there?"
)

// Further mistakes, which no other package needs to tell apart.
const (
	waits           Mistake = "It takes too long in real time. Is it sleeping, or waiting for something?"
	yields          Mistake = "A function with yield in it gives a generator, and its body has not run yet. Leave yield out, and build the result itself."
	joinsNumbers    Mistake = "Only text can be joined or added to text. Turn each number into text first, with str()."
	missingHeaders  Mistake = "The values are there, but headers are missing. The table needs a first line of column numbers, and each row's number in front of that row."
	reusesRow       Mistake = "Several rows of the result are one and the same list, so changing one changes them all. Is a new list made for each row?"
	rowsPileUp      Mistake = "Each row still holds the values of the rows before it. Is a new list started for each row?"
	treatsZeroApart Mistake = "It is right when another number takes the place of 0. Python treats 0 as false in a condition."
	tripsOnRepeats  Mistake = "It is right when all the values differ, and wrong when some are equal. Equal values, and equal rows, each count in their own place."
	findsFirstEqual Mistake = "It is right when all the values differ, and wrong when some are equal. index() finds the first equal item, which may not be the one you are at."
	missesNeighbour Mistake = "A lone B in the middle of a dish does not reach all four of its diagonal neighbours. Is each one looked at?"
)
