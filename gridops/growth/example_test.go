package growth_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"petrilab/gridops/growth"
)

func ExampleGrow() {
	reading, err := growth.Read(strings.NewReader("B...\n....\n..#.\n"))
	if err != nil {
		log.Fatal(err)
	}
	g, err := growth.Grow(context.Background(), reading.Dish, growth.Rule{Spread: growth.Diagonal})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("finished after", g.Cycles())
	if err := g.At(2).WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// finished after 3
	// B . b .
	// . B . .
	// b . # .
}
