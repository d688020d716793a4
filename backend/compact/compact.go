// Package compact decides when a history must shrink and where to cut it, and
// has the part before the cut summarised. It changes nothing itself.
package compact

import (
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/prompt"
)

// LeastPercent is how full the window must be for there to be anything to compact.
const LeastPercent = 10

// Gauge is how full a window is. Kosmo's estimate of a request is corrected by the provider's count of the last one.
type Gauge struct {
	conversation.Context
	skew float64 // real tokens for each estimated one
}

// Read measures a request of these parts, given the context as it was last measured.
func Read(last conversation.Context, parts conversation.ContextParts, window int) Gauge {
	g := Gauge{conversation.Context{Used: parts.Sum(), Window: window, Estimated: true, Parts: parts}, 1}
	if basis := last.Parts.Sum(); basis > 0 {
		g.skew = min(max(float64(last.Used)/float64(basis), 1), 2)
		g.Used = max(last.Used+g.real(parts.Sum()-basis), 0)
	}
	return g
}

func (g Gauge) real(estimated int) int { return int(float64(estimated) * g.skew) }

// With gives the gauge for a request that has been rebuilt from other parts.
func (g Gauge) With(parts conversation.ContextParts) Gauge {
	g.Used, g.Parts = g.real(parts.Sum()), parts
	return g
}

// room is the window without what is kept free for a short reply.
func (g Gauge) room() int { return g.Window - min(g.Window/16, 8192) }

// Due reports whether a request would pass 80% of the room.
func (g Gauge) Due() bool { return g.Used*5 > g.room()*4 }

// Fits reports whether a request can be sent at all.
func (g Gauge) Fits() bool { return g.Used <= g.room() }

// Percent is how much of the whole window is used, rounded down.
func (g Gauge) Percent() int { return g.Used * 100 / g.Window }

// Cut chooses how many exchanges to summarise, and says about how many tokens that
// frees, given that notes of retold tokens follow any compaction. Both are 0 if nothing
// would shrink. A call and its result are one exchange, so no cut can part them.
func (g Gauge) Cut(history []conversation.Exchange, retold int) (cut, freed int) {
	whole := size(history)
	kept, sawReply := 0, false
	for cut = len(history); cut > 0; cut-- {
		exchange := history[cut-1 : cut]
		allowed := min(whole/4, g.Window/5)
		if !sawReply { // the latest reply is worth more
			allowed = min(whole*2/3, g.Window/3)
		}
		if kept += g.real(size(exchange)); kept > allowed {
			break
		}
		sawReply = sawReply || exchange[0].Speaker == conversation.Assistant
	}
	left := func(cut int) int {
		return g.Parts.Instructions + g.Parts.Tools + retold + size(conversation.Compacted{Cut: cut}.Shorten(history))
	}
	unseen := unseenResults(history)
	if unseen < cut && g.real(left(unseen))+g.summaryBudget() <= g.room() {
		cut = unseen
	}
	if !shrinks(history, cut) {
		if cut = len(history); !shrinks(history, cut) || unseen < cut && g.Fits() {
			return 0, 0
		}
	}
	return cut, max(g.Used-g.real(left(cut)), g.Parts.Sum()-left(cut))
}

// unseenResults is the index of the latest reply if the model has yet to see its results, or else the history's length.
func unseenResults(history []conversation.Exchange) int {
	for i, exchange := range slices.Backward(history) {
		if exchange.Speaker == conversation.Assistant {
			if len(exchange.Calls) > 0 {
				return i
			}
			break
		}
	}
	return len(history)
}

// shrinks reports whether a cut takes more than what comes back after it: a summary, notes and the latest request.
func shrinks(history []conversation.Exchange, cut int) bool {
	latest := min(conversation.LatestRequest(history), cut)
	said := func(speaker conversation.Speaker) func(conversation.Exchange) bool {
		return func(e conversation.Exchange) bool { return e.Speaker == speaker }
	}
	return slices.ContainsFunc(history[:cut], said(conversation.Assistant)) || slices.ContainsFunc(history[:latest], said(conversation.User))
}

func size(history []conversation.Exchange) int { return prompt.Measure("", nil, history).Sum() }
