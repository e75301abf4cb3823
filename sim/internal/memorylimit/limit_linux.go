package memorylimit

import (
	"math"

	"golang.org/x/sys/unix"
)

func processLimit() uint64 {
	// Go's runtime reserves about this much address space before it allocates anything.
	const reserved = 2 << 30
	limit := uint64(math.MaxUint64)
	var data, addresses unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_DATA, &data) == nil {
		limit = data.Cur
	}
	if unix.Getrlimit(unix.RLIMIT_AS, &addresses) == nil {
		limit = min(limit, max(addresses.Cur, reserved)-reserved)
	}
	return limit
}
