// Package wholefile writes a file whole or not at all, whatever interrupts the program.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates a file. It follows a symbolic link, keeps the file's permissions, and refuses a file
// that is read-only.
func Write(path string, content []byte) error {
	if err := write(path, content); err != nil {
		// The name of the temporary file would only confuse.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("cannot write %s, so it is left as it was: %w", path, err)
	}
	return nil
}

func write(path string, content []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		// A device or a pipe, such as /dev/stdout, has nothing to lose and must not be replaced.
		return os.WriteFile(path, content, 0o666)
	case old.Mode().Perm()&0o222 == 0:
		return fs.ErrPermission
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = fill(file, content, old)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // The first error is the one to tell.
	}
	return err
}

// fill waits for the disk only where a power cut could otherwise take the old content with it.
func fill(file *os.File, content []byte, old fs.FileInfo) error {
	if _, err := file.Write(content); err != nil || old == nil {
		return err
	}
	if err := file.Chmod(old.Mode().Perm()); err != nil {
		return err
	}
	return file.Sync()
}
