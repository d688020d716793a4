package agent_test

import (
	"strings"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// The scripted server runs in this process, so its checks are part of the time.
func BenchmarkATurnOf20Steps(b *testing.B) {
	for name, call := range map[string]scripted.Call{"read": read("a.go"), "shell": run("echo hello")} {
		b.Run(name, func(b *testing.B) {
			r := newRigOn(b, model.OpenAIChat)
			r.allow("echo")
			r.put("a.go", strings.Repeat("a line of code\n", 100))
			for b.Loop() {
				for range 20 {
					r.will(calls(call))
				}
				r.will(says("Done."))
				fresh := r.beside(r.project)
				fresh.terms = r.terms
				fresh.send("Go")
				fresh.ends("done")
			}
		})
	}
}
