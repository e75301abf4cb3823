//go:build !linux

package memory

import "math"

func processLimit() uint64 { return math.MaxUint64 }
