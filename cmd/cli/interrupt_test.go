package cli

import (
	"io"
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlySIGTERMGivesUpOnASlowPlugin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		givesUp := func(received os.Signal, runsFor time.Duration) bool {
			began := time.Now()
			return giveUpOnPlugin(received, func() string {
				if time.Since(began) < runsFor {
					return "main.Place"
				}
				return ""
			}, io.Discard)
		}
		assert.False(t, givesUp(os.Interrupt, time.Hour))
		assert.False(t, givesUp(syscall.SIGTERM, 9*time.Second))
		assert.True(t, givesUp(syscall.SIGTERM, time.Hour))
	})
}
