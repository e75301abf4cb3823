package hint

// errorHints explain the exceptions that beginners meet most, whatever the exercise.
var errorHints = []struct{ message, hint string }{
	{"list indices must be integers or slices, not list", "A row is used as an index. “for row in grid” gives the rows themselves, and “range(len(grid))” gives their numbers."},
	{"'builtin_function_or_method' object is not subscriptable", "A function is called with round brackets, as in items.append(x), and not with square ones."},
	{"'NoneType' object has no attribute 'append'", "append changes its list, and gives None. Is its result assigned to something?"},
	{"No such file or directory", "Open the file that the function is given in its parameter. That holds a whole path, of which only the end is shown here."},
}

func commonError(ev Evidence) string {
	for _, known := range errorHints {
		if ev.Smallest.says(known.message) {
			return known.hint
		}
	}
	return ""
}
