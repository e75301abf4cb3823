package gui

import (
	"reflect"
	"time"

	"fyne.io/fyne/v2"
)

const keepAliveEvery = 5 * time.Second

// keepAlive works round a fault of Fyne 2.7. While a window keeps painting,
// Fyne forgets after a minute which canvas its untouched objects are on. If no
// paint follows, their Refresh does nothing, and the window looks frozen until
// it is resized. Asking for an object's canvas renews it.
//
// Only reflection can reach the canvas's WalkTrees, whose argument has an internal type.
func keepAlive(canvas fyne.Canvas) {
	driver, forgotten := fyne.CurrentApp().Driver(), false
	walk := reflect.ValueOf(canvas).MethodByName("WalkTrees")
	renew := reflect.MakeFunc(walk.Type().In(0), func(args []reflect.Value) []reflect.Value {
		node := args[0].Interface().(interface{ Obj() fyne.CanvasObject })
		forgotten = driver.CanvasForObject(node.Obj()) == nil || forgotten
		return nil
	})
	walk.Call([]reflect.Value{renew, reflect.Zero(renew.Type())})
	if forgotten { // the computer has slept; a paint finds them all again
		canvas.Refresh(canvas.Content())
	}
}
