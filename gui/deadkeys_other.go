//go:build !linux

package gui

func enableDeadKeys() {}
