package memory

import "golang.org/x/sys/unix"

// Go starts a large allocation on a page boundary, as madvise needs.
func askForHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a refusal costs only speed
}
