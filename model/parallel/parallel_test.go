package parallel_test

import (
	"slices"
	"strings"
	"testing"

	"plansift/model/parallel"
)

func TestEachIndexIsWorkedOnOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000, 1009} {
		calls := make([]int, count)
		parallel.For(count, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, count)) {
			t.Errorf("got %v", calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	err := parallel.Guard(func() error {
		parallel.For(10, func(int) { panic("the cause") })
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "the cause") {
		t.Errorf("got %v", err)
	}
}
