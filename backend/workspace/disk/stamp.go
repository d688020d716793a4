package disk

import (
	"io/fs"
	"time"
)

// Tick is the longest that the clock which stamps files stands still.
const Tick = 20 * time.Millisecond

// Stamp tells one version of a file from another without reading it. Times are in Unix nanoseconds.
type Stamp struct {
	Size     int64
	Modified int64
	Changed  int64 // set by the system at any change, and by nobody else
	Inode    uint64
	Mode     fs.FileMode // a pipe, socket or device is fs.ModeDevice
}

// Slack is how much later than its stamp says a change may have been, on a disk that keeps whole seconds.
func (s Stamp) Slack() int64 {
	if s.Changed%int64(time.Second) == 0 {
		return int64(2 * time.Second)
	}
	return 0
}

func roughlyNow() (past, future int64) {
	now := time.Now()
	return now.UnixNano() + 1, now.Add(-Tick).UnixNano()
}
