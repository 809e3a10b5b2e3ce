// Package counters is added to a module by an overlay, and notes which statements each test runs.
package counters

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Replaced with the number of statements.
const size = 0

var (
	mutex sync.Mutex
	seen  [size]uint32
	// An array, because tests that count allocations must not see ours.
	hits     [size]int
	hitCount int
	report   *os.File
	// Read at once, since a TestMain may clear the environment.
	out = os.Getenv("CODELORE_PROBE_OUT")
)

type test interface {
	Name() string
	Failed() bool
	Skipped() bool
	Cleanup(func())
}

func Hit(statement int) {
	if atomic.LoadUint32(&seen[statement]) == 0 {
		note(statement)
	}
}

func note(statement int) {
	mutex.Lock()
	if atomic.SwapUint32(&seen[statement], 1) == 0 {
		hits[hitCount] = statement
		hitCount++
	}
	mutex.Unlock()
}

// Start opens every test function. `file` is the number of the test's file.
func Start(t test, name string, file int) {
	// One test function may call another.
	if t.Name() != name || runsPart() {
		return
	}
	if report == nil {
		report, _ = os.Create(out + "/" + strconv.Itoa(os.Getpid()) + ".hits")
		flush("setup - -")
	}
	t.Cleanup(func() {
		outcome := "passed"
		if t.Failed() {
			outcome = "failed"
		} else if t.Skipped() {
			outcome = "skipped"
		}
		flush(outcome + " " + name + " " + strconv.Itoa(file))
	})
}

// Some of a test's subtests say nothing of what the others run.
func runsPart() bool {
	for _, argument := range os.Args {
		if strings.HasPrefix(argument, "-test.run=") && strings.Contains(argument, "/") {
			return true
		}
	}
	return false
}

func flush(head string) {
	mutex.Lock()
	defer mutex.Unlock()
	line := []byte(head)
	for _, statement := range hits[:hitCount] {
		atomic.StoreUint32(&seen[statement], 0)
		line = strconv.AppendInt(append(line, ' '), int64(statement), 10)
	}
	hitCount = 0
	report.Write(append(line, '\n'))
}
