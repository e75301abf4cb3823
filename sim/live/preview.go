package live

import (
	"context"

	"petrilab/sim"
)

// Preview shows a run with its starting bacteria placed and nothing more. Each of them is a founder.
func Preview(ctx context.Context, program *sim.Program, name string) (*Frame, error) {
	world := program.Start()
	for world.Placing() && ctx.Err() == nil {
		placeSome(world, batch)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	start := world.Record()
	f := &Frame{Record: start, Whole: start, Name: name, Founders: make([]uint8, len(start.Dish.Bacteria))}
	for i := range f.Founders {
		f.Founders[i] = uint8(i + 1)
	}
	return f, nil
}

// placeSome goes one event at a time because round 0 is at time 0 too.
func placeSome(world *sim.World, count int64) {
	for ; count > 0 && world.Placing(); count-- {
		world.Advance(0, 1)
	}
}
