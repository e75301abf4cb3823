//go:build !linux

package fynefix

func enableDeadKeys() {}
