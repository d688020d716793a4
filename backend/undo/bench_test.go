package undo

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func benchRig(b *testing.B, count int) *rig {
	r := newRig(b, files{".gitignore": "*.log\nbuild/\nnode_modules/\n"})
	for i := range count {
		r.put(fmt.Sprintf("p%d/q%d/file%d.go", i/1000, i/20, i), strings.Repeat(fmt.Sprintln("// line of file", i), 50))
	}
	r.age()
	return r
}

// BenchmarkLargeProject is 100,000 files in 5,100 folders.
func BenchmarkLargeProject(b *testing.B) {
	r := benchRig(b, 100_000)
	turns := 0
	turn := func() {
		turns++
		r.restart()
		r.during(func() { r.put("p0/q0/file0.go", fmt.Sprint(turns)) })
		r.finish()
	}
	b.Run("first turn", func(b *testing.B) {
		for b.Loop() {
			r.restart()
			r.check(os.RemoveAll(r.vault.dir))
			turn()
		}
	})
	for range 5 { // each copies for a limited time
		turn()
	}
	b.Run("warm turn in a new process", func(b *testing.B) {
		for b.Loop() {
			turn()
		}
	})
	b.Run("later command", func(b *testing.B) {
		r.during(r.age)
		for b.Loop() {
			r.during(func() {})
		}
		r.finish()
	})
}

// BenchmarkSmallProject is 100 files.
func BenchmarkSmallProject(b *testing.B) {
	r := benchRig(b, 100)
	for _, name := range []string{"first turn", "warm turn in a new process"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				if r.restart(); name == "first turn" {
					r.check(os.RemoveAll(r.vault.dir))
				}
				b.StartTimer()
				r.during(func() {})
				r.finish()
			}
		})
	}
}
