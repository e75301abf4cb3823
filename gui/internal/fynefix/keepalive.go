package fynefix

import (
	"reflect"
	"time"

	"fyne.io/fyne/v2"
)

const keepAliveEvery = 5 * time.Second

// keepAlive keeps a window repainting. While a window keeps painting,
// Fyne forgets after a minute which canvas its untouched objects are on. If no
// paint follows, their Refresh does nothing, and the window looks frozen until
// it is resized. Asking for an object's canvas renews it.
//
// Only reflection can reach the canvas's WalkTrees, whose arguments have an
// internal type. It reports whether that was there.
//
// Not needed once, without it, the Stop button still greys out at the end of a run that was watched for two minutes.
func keepAlive(canvas fyne.Canvas) bool {
	walk := reflect.ValueOf(canvas).MethodByName("WalkTrees")
	if !walk.IsValid() || !takesTwoVisitors(walk.Type()) {
		return false
	}
	driver := fyne.CurrentApp().Driver()
	forgotten := false
	renew := reflect.MakeFunc(walk.Type().In(0), func(args []reflect.Value) []reflect.Value {
		if node, ok := args[0].Interface().(treeNode); ok && driver.CanvasForObject(node.Obj()) == nil {
			forgotten = true
		}
		return nil
	})
	walk.Call([]reflect.Value{renew, reflect.Zero(walk.Type().In(1))})
	if forgotten { // the computer has slept; a paint finds them all again
		canvas.Refresh(canvas.Content())
	}
	return true
}

type treeNode interface{ Obj() fyne.CanvasObject }

func takesTwoVisitors(method reflect.Type) bool {
	if method.NumIn() != 2 || method.In(0).Kind() != reflect.Func {
		return false
	}
	visitor := method.In(0)
	return visitor.NumIn() > 0 && visitor.NumOut() == 0
}
