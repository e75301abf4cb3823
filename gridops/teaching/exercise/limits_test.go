package exercise

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnExerciseIsTakenUpToEachLimitAndRefusedPastIt(t *testing.T) {
	decode := func(parameters, cases, bytes int) error {
		names := make([]string, parameters)
		for i := range names {
			names[i] = fmt.Sprintf(`{"name": "p%d"}`, i)
		}
		arguments := "[1" + strings.Repeat(",1", parameters-1) + "]"
		example := fmt.Sprintf(`{"example": 1, "arguments": %s, "answer": %q}`, arguments, strings.Repeat("x", bytes-len(arguments+`""`)))
		_, err := DecodeSet(fmt.Appendf(nil, `{"title": "Set", "exercises": [{"function": "f", "title": "F", "result": %q, "parameters": [%s], "cases": [%s]}]}`,
			returns, strings.Join(names, ","), example+strings.Repeat(","+example, cases-1)))
		return err
	}
	for want, errs := range map[string][2]error{
		"up to 20 parameters": {decode(20, 1, 50), decode(21, 1, 50)},
		"up to 2000 cases":    {decode(1, 2000, 50), decode(1, 2001, 50)},
		"up to 200000 bytes":  {decode(1, 1, 200_000), decode(1, 1, 200_001)},
	} {
		if at, past := errs[0], errs[1]; at != nil || past == nil || !strings.Contains(past.Error(), want) {
			t.Errorf("%s: got %v at the limit, and %v past it", want, at, past)
		}
	}
}
