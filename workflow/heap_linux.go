package workflow

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// reserveHeap asks for huge pages under the heap that may be filled, and has the kernel map now the part that
// surely will be. Go has no setting for this, so the advice is given on a block that is then freed: what is
// allocated next reuses its addresses.
func reserveHeap(surely, atMost int64) {
	const limit = 512 << 20
	block := make([]byte, min(atMost, limit))
	// Both are only advice, which an older kernel may refuse.
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(block[:min(surely, limit)], unix.MADV_POPULATE_WRITE)
	runtime.GC()
}
