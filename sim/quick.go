package sim

// IsQuickToCheck reports whether the dish is so small that [Scenario.Validate], which may go over every cell, takes no time to speak of.
func (s Scenario) IsQuickToCheck() bool {
	const mostCells = 128 * 128
	return s.Geometry().Cells() <= mostCells
}
