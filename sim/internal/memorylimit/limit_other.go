//go:build !linux

package memorylimit

import "math"

func processLimit() uint64 { return math.MaxUint64 }
