//go:build !linux

package workflow

func reserveHeap(_, _ int64) {}
