//go:build ci

package fynefix

import (
	"image"
	"time"
)

// A build with no window must not link OpenGL.

func waitForInput(time.Duration) bool { return false }
func interruptWait() bool             { return false }
func largestWorkArea() image.Point    { return image.Point{} }
