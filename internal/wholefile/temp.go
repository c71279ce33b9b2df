package wholefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
)

// temps holds the names of the temporary files that exist.
var temps = struct {
	sync.Mutex
	names map[string]bool
}{names: map[string]bool{}}

// createTemp makes a file beside path. Unlike os.CreateTemp, it leaves the mode to the umask.
func createTemp(path string) (*os.File, error) {
	temps.Lock()
	defer temps.Unlock()
	f, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".kumiko-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		temps.names[f.Name()] = true
	}
	return f, err
}

func removeTemp(f *os.File) error {
	temps.Lock()
	defer temps.Unlock()
	delete(temps.names, f.Name())
	return os.Remove(f.Name())
}

// Abandon removes what unfinished writes have written. It is for a process that is about to exit: no write returns after it.
func Abandon() {
	temps.Lock()
	for name := range temps.names {
		_ = os.Remove(name) // nothing more can be done about it
	}
}
