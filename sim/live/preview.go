package live

import (
	"context"

	"petrilab/sim"
)

// Preview returns a run with its starting bacteria placed and nothing more.
func Preview(ctx context.Context, program *sim.Program) (*sim.Record, error) {
	world := program.Start()
	for world.Placing() && ctx.Err() == nil {
		placeSome(world, batch)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return world.Record(), nil
}

// placeSome goes one event at a time because round 0 is at time 0 too.
func placeSome(world *sim.World, count int64) {
	for ; count > 0 && world.Placing(); count-- {
		world.Advance(0, 1)
	}
}

// FrameOfPreview shows a [Preview], in which each bacterium is a founder.
func FrameOfPreview(start *sim.Record, name string) *Frame {
	f := &Frame{Record: start, Whole: start, Name: name, Founders: make([]uint8, len(start.Dish.Bacteria))}
	for i := range f.Founders {
		f.Founders[i] = uint8(i + 1)
	}
	return f
}
