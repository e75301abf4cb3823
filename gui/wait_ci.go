//go:build ci

package gui

import "time"

// A build with no window must not link OpenGL.

func waitForInput(time.Duration) {}
func interruptWait()             {}
