package chain

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnEmptyChainHasNoFirstEntry(t *testing.T) {
	c := New(0, 1)
	if _, err := c.Next(); !errors.Is(err, ErrEmpty) {
		t.Errorf("Next: %v", err)
	}
	if err := c.DeleteFirst(); !errors.Is(err, ErrEmpty) {
		t.Errorf("DeleteFirst: %v", err)
	}
}

func TestEqualTimesAreAllKeptInOrderOfKey(t *testing.T) {
	c := New(4, 1)
	for _, e := range []Entry{{2, 9}, {2, 3}, {1, 7}, {2, 5}} {
		c.Add(e)
	}
	if got, want := slices.Collect(c.Show()), []Entry{{1, 7}, {2, 3}, {2, 5}, {2, 9}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The workload changes its size and time scale abruptly, and has ties and
// wrong hints, so that every path of the tuning is taken.
func TestTheChainBehavesAsASortedList(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		anyScale := func() float64 { return math.Pow(10, r.Float64()*18-9) }
		c, list, now := New(r.IntN(5000), anyScale()), []Entry{}, 0.0
		for range 8 {
			scale, size, ties := anyScale(), 1<<r.IntN(13), r.IntN(4) == 0
			for range 6000 {
				if r.IntN(2*size) >= len(list) {
					delay := r.ExpFloat64()
					if ties {
						delay = math.Floor(delay)
					}
					e := Entry{now + delay*scale, r.Uint64()}
					at, _ := slices.BinarySearchFunc(list, e, compare)
					list = slices.Insert(list, at, e)
					c.Add(e)
					continue
				}
				if r.IntN(1000) == 0 {
					odd := func(e Entry) bool { return e.Key%7 == 0 && e != list[0] }
					c = c.Clone()
					if r.IntN(2) == 0 {
						c.DeleteFunc(odd)
						list = slices.DeleteFunc(list, odd)
					}
				}
				if r.IntN(9) == 0 {
					if c.BringToHand(math.Nextafter(list[0].Time, -1), nil) {
						t.Fatalf("seed %d: an entry was due before its time", seed)
					}
				}
				if r.IntN(2) == 0 {
					if !c.BringToHand(list[0].Time, nil) {
						t.Fatalf("seed %d: %v was not due at its time", seed, list[0])
					}
					if got := c.TakeAtHand(); got != list[0] {
						t.Fatalf("seed %d: TakeAtHand = %v; want %v", seed, got, list[0])
					}
					now, list = list[0].Time, list[1:]
					continue
				}
				if got, err := c.Next(); err != nil || got != list[0] {
					t.Fatalf("seed %d: Next = %v, %v; want %v", seed, got, err, list[0])
				}
				if err := c.DeleteFirst(); err != nil {
					t.Fatal(err)
				}
				now, list = list[0].Time, list[1:]
			}
			if !slices.Equal(slices.Collect(c.Show()), list) {
				t.Fatalf("seed %d: Show differs from the list", seed)
			}
		}
	}
}
