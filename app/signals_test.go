package app

import (
	"testing"
	"testing/synctest"
)

func TestNoSignalIsLostOrReplayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s signals
		expect := func(since int, kind SignalKind) int {
			t.Helper()
			signal := s.after(t.Context(), since)
			if signal.Kind != kind {
				t.Fatalf("after %d came %+v, want %q", since, signal, kind)
			}
			return signal.Version
		}

		// Those sent before the page has loaded all come, in order.
		s.send(Signal{Kind: OpenConversation})
		s.send(Signal{Kind: ConfirmQuit})
		had := expect(expect(expect(0, OpenConversation), ConfirmQuit), NoSignal)

		// A reloaded page gets none of them.
		expect(0, NoSignal)

		// One that answers the call of a page that is gone comes again.
		go s.send(Signal{Kind: Focus})
		expect(had, Focus)
		expect(expect(0, Focus), NoSignal)
	})
}
