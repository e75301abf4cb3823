package gridops_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"petrilab/gridops"
)

func ExampleTransform() {
	fmt.Println(gridops.Transform(gridops.Grid[int]{{1, 4}, {2, 7}}, 8))
	// Output: [[9 12] [10 15]] <nil>
}

func ExampleLoadRegular() {
	fmt.Println(gridops.LoadRegular(strings.NewReader("1 2 3\n4 5 6")))
	fmt.Println(gridops.LoadRegular(strings.NewReader("1 2 3\n4 5")))
	// Output:
	// [[1 2 3] [4 5 6]] <nil>
	// [] line 2 has 2 values, but line 1 has 3
}

func ExampleFlatten() {
	fmt.Println(gridops.Flatten(gridops.Grid[int]{{3, 1, 4}, {1, 5, 9}}))
	// Output: [3 1 4 1 5 9]
}

func ExamplePrintWithHeaders() {
	if err := gridops.PrintWithHeaders(os.Stdout, gridops.Grid[int]{{3, 1, 4}, {1, 5, 9}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	//   0 1 2
	// 0 3 1 4
	// 1 1 5 9
}

func ExampleReshape() {
	var items []gridops.Value
	for name := range strings.FieldsSeq("A1 B1 C1 D1 A2 B2 C2 D2 A3") {
		items = append(items, gridops.Text(name))
	}
	grid, _, err := gridops.Reshape(items, 3, 4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gridops.Literal(grid))
	// Output: [['A1', 'B1', 'C1', 'D1'], ['A2', 'B2', 'C2', 'D2'], ['A3', None, None, None]]
}

func ExampleCompare() {
	fmt.Println(gridops.Compare(gridops.Grid[int]{{1, 2}, {2, 1}}, gridops.Grid[int]{{1, 1}, {2, 2}}))
	// Output: [[true false] [true false]] <nil>
}

func ExampleRead() {
	reading, err := gridops.Read(strings.NewReader("Plate two\n0,5;tea\n7;\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reading)
	fmt.Println(gridops.Literal(reading.Grid))
	// Output:
	// a 2×2 grid, as values separated by semicolons, without the title on line 1
	// [[0.5, 'tea'], [7, None]]
}
