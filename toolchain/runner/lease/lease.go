// Package lease gives a process GPUs that no other test on the machine has. Its locks belong to open
// files, so the system frees them however their holder ends, and there is no state to go stale.
package lease

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// retryInterval paces the wait. No system call waits for whichever of several locks comes free first.
const retryInterval = 20 * time.Millisecond

// Lease is a set of held devices.
type Lease struct {
	// Devices are in the order of the candidates.
	Devices []gpus.GPU
	locks   []*flock.Flock
}

// Acquire waits until it holds count of the candidates. It calls waiting once if they are not free at once.
func Acquire(candidates []gpus.GPU, count int, waiting func()) (*Lease, error) {
	if count > len(candidates) {
		return nil, fmt.Errorf("cannot lease %d of %d GPUs", count, len(candidates))
	}
	waiting = sync.OnceFunc(waiting)
	// Keeping each device as it comes free stops smaller tests from starving this one. Two tests that did so
	// at once could each wait for the other's, so they take turns.
	if count > 1 {
		var turn Lease
		defer turn.Release()
		if err := retry(waiting, func() (bool, error) { return turn.tryLock(turnPath(candidates[0])) }); err != nil {
			return nil, err
		}
	}
	lease := new(Lease)
	if err := retry(waiting, func() (bool, error) { return lease.gather(candidates, count) }); err != nil {
		lease.Release()
		return nil, err
	}
	slices.SortFunc(lease.Devices, func(a, b gpus.GPU) int {
		return cmp.Compare(slices.Index(candidates, a), slices.Index(candidates, b))
	})
	return lease, nil
}

func retry(waiting func(), try func() (bool, error)) error {
	for {
		if done, err := try(); done || err != nil {
			return err
		}
		waiting()
		time.Sleep(retryInterval)
	}
}

// gather takes free candidates, and tells whether it now has enough.
func (l *Lease) gather(candidates []gpus.GPU, count int) (bool, error) {
	for _, device := range candidates {
		if len(l.Devices) == count || slices.Contains(l.Devices, device) {
			continue
		}
		locked, err := l.tryLock(devicePath(device))
		if err != nil {
			return false, err
		}
		if locked {
			l.Devices = append(l.Devices, device)
		}
	}
	return len(l.Devices) == count, nil
}

func (l *Lease) tryLock(path string) (bool, error) {
	// Linux can refuse O_CREATE on another user's file in a shared folder.
	flags := os.O_RDONLY
	if _, err := os.Stat(path); err != nil && filepath.Dir(path) == sharedFolder() {
		flags |= os.O_CREATE
	}
	lock := flock.New(path, flock.SetFlag(flags), flock.SetPermissions(0o644))
	locked, err := lock.TryLock()
	if err != nil {
		return false, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	if locked {
		l.locks = append(l.locks, lock)
	}
	return locked, nil
}

// Release frees the devices.
func (l *Lease) Release() {
	for _, lock := range l.locks {
		// The system frees a lock that this cannot, when the process ends.
		_ = lock.Unlock()
	}
	l.Devices, l.locks = nil, nil
}
