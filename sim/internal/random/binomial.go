package random

import "math/bits"

// Binomial returns how many of n trials succeed, each with a chance from 0 to 1. It takes about n/32 words.
//
// A trial succeeds if its uniform number is below the chance. The two are compared one binary digit
// at a time, for all the trials at once, and each digit decides half of those that are left.
func (s *Source) Binomial(n int64, chance float64) (successes int64) {
	if chance >= 1 {
		return n
	}
	for n > 0 && chance > 0 {
		decided := s.heads(n)
		n -= decided
		if chance += chance; chance >= 1 {
			chance--
			successes += decided
		}
	}
	return successes
}

// heads tosses n coins.
func (s *Source) heads(n int64) (heads int64) {
	for ; n > 0; n -= 64 {
		heads += int64(bits.OnesCount64(s.Uint64() >> max(64-n, 0)))
	}
	return heads
}
