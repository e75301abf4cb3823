package picture

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var cyclesItem = regexp.MustCompile(`(?i)^(\d{1,9})(?:\s*(?:to|-|–)\s*(\d{1,9})(?:\s*by\s*([1-9]\d{0,8}))?)?(?:[\s,;]+|$)`)

// ErrPastTheEnd is in the error for a cycle after the last.
var ErrPastTheEnd = errors.New("the timeline ends")

// ParseCycles reads a choice of cycles from 0 to last, such as "0, 5, 10" or "0 to 40 by 10".
func ParseCycles(text string, last int) (cycles []int, err error) {
	const most = 1 << 20
	for text = strings.TrimSpace(text); text != "" || cycles == nil; {
		found := cyclesItem.FindStringSubmatch(text)
		if found == nil {
			return nil, errors.New("write the cycles as whole numbers, such as 0, 5, 10, or as a range, such as 0 to 40 by 10")
		}
		from, _ := strconv.Atoi(found[1]) // the pattern lets only numbers through
		to, _ := strconv.Atoi(found[2])
		step, _ := strconv.Atoi(found[3])
		if found[2] == "" {
			to = from
		}
		switch step = max(step, 1); {
		case from > to:
			return nil, fmt.Errorf("a range must go upwards, as in %d to %d", to, from)
		case to > last:
			return nil, fmt.Errorf("%w at cycle %d", ErrPastTheEnd, last)
		case len(cycles)+(to-from)/step >= most:
			return nil, errors.New("that is over a million cycles; take fewer with a range such as 0 to 40 by 10")
		}
		for cycle := from; cycle <= to; cycle += step {
			cycles = append(cycles, cycle)
		}
		text = text[len(found[0]):]
	}
	return cycles, nil
}
