//go:build !ci

package fynefix

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// waitForInput reports whether it could wait. It is not itself guarded, since
// it runs Fyne's handlers of input, and their panics must not be hidden.
func waitForInput(longest time.Duration) bool {
	if !usesGLFW(func() { glfw.GetTime() }) {
		return false
	}
	glfw.WaitEventsTimeout(longest.Seconds())
	return true
}

func interruptWait() bool { return usesGLFW(glfw.PostEmptyEvent) }

// largestWorkArea returns the room for windows on the largest screen, in GLFW's units, or none if that is not known.
func largestWorkArea() (area image.Point) {
	usesGLFW(func() {
		for _, monitor := range glfw.GetMonitors() {
			if _, _, width, height := monitor.GetWorkarea(); width*height > area.X*area.Y {
				area = image.Pt(width, height)
			}
		}
	})
	return area
}

// usesGLFW makes a call, which panics if Fyne has not started this version of GLFW.
func usesGLFW(call func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	call()
	return true
}
