package panics

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAModuleHoldsOnlyItsOwnFunctions(t *testing.T) {
	assert.True(t, inModule("run.(*mine).Place", "run"))
	assert.True(t, inModule("run/policy.New", "run"))
	assert.False(t, inModule("runtime.gopark", "run"))
}
