package storage_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"

	"petrilab/sim"
	"petrilab/storage"
)

func Example() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "library.db")
	ctx := context.Background()

	world, err := sim.NewWorld(sim.Scenario{}.WithSeed(7))
	if err != nil {
		log.Fatal(err)
	}
	world.Advance(math.Inf(1), 500)

	library, err := storage.Open(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := library.SaveRun(ctx, "My first run", world.Record()); err != nil {
		log.Fatal(err)
	}
	if err := library.Close(); err != nil {
		log.Fatal(err)
	}

	// Another day, it is all still there.
	library, err = storage.Open(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	items, err := library.List(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range items {
		run, err := library.Run(ctx, item.ID)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: a %s of %d events\n", item.Name, item.Kind, run.Events)
	}

	if err := library.Close(); err != nil {
		log.Fatal(err)
	}
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	// Output: My first run: a run of 500 events
}
