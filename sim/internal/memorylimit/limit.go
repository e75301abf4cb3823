// Package memorylimit finds out how much memory there is to use.
package memorylimit

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Bytes returns the most bytes that this process could use: the computer's
// memory, or any lower cap that a container or ulimit has set.
func Bytes() int64 {
	limit := processLimit()
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := provider(); err == nil {
			limit = min(limit, bytes)
		}
	}
	return int64(min(limit, math.MaxInt64))
}
