package edit

import (
	"fmt"
	"regexp"
	"strconv"
)

// Title is what the dish is called, with the cycle that it starts from if that is not the first.
func (s State) Title() string {
	if s.EditedAt == 0 {
		return s.Name
	}
	return fmt.Sprintf("%.170s, edited at cycle %d", s.Name, s.EditedAt)
}

var storedTitle = regexp.MustCompile(`^(.*), edited at cycle ([1-9]\d{0,8})$`)

// WithStoredTitle names a dish that comes from the library or a file. Their formats have only the title, as one text.
func (s State) WithStoredTitle(title string) State {
	s.Name = title
	s.EditedAt = 0
	if found := storedTitle.FindStringSubmatch(title); found != nil {
		s.Name = found[1]
		s.EditedAt, _ = strconv.Atoi(found[2]) // the pattern lets only numbers through
	}
	return s
}
