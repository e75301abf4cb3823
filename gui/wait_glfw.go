//go:build !ci

package gui

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func waitForInput(longest time.Duration) { glfw.WaitEventsTimeout(longest.Seconds()) }
func interruptWait()                     { glfw.PostEmptyEvent() }
