package layers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// mostMethods is where a type has to be split into views or parts of its own.
const mostMethods = 45

func TestNoTypeOfTheWindowHasTooManyMethods(t *testing.T) {
	declared := map[string]int{}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				receiver := strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
				declared[file.Name.Name+"."+receiver]++
			}
		}
		return nil
	})
	if err != nil || declared["simtab.Tab"] == 0 {
		t.Fatalf("the source was not read: %v", err)
	}
	for name, count := range declared {
		if count > mostMethods {
			t.Errorf("%s has %d methods, and the limit is %d", name, count, mostMethods)
		}
	}
}
