package compact

import (
	"context"
	"errors"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
	"kosmo/backend/prompt"
	"kosmo/backend/provider"
	"kosmo/backend/workspace"
)

// NoSummary means that the model answered, but with nothing that can stand for the history.
const NoSummary problem.Code = "compact.noSummary"

const (
	longestSummary = 4096 // tokens
	smallestPiece  = 1024 // bytes
)

// Ask makes one request with no tools, of about so many tokens.
type Ask func(ctx context.Context, messages []llms.MessageContent, tokens int) (provider.Reply, error)

// Summarise condenses a history, in as many pieces as it takes for each request to fit the window.
func (g Gauge) Summarise(ctx context.Context, history []conversation.Exchange, ask Ask) (summary string, err error) {
	budget := g.summaryBudget()
	pieceBytes := int(float64(g.Window*3/5*prompt.BytesPerToken) / g.skew)
	for rest := prompt.Retell(history); rest != ""; {
		piece := firstPiece(rest, pieceBytes)
		reply, err := ask(ctx, prompt.Summary(summary, piece, budget/2), prompt.Tokens(len(summary)+len(piece)))
		switch {
		case errors.Is(err, provider.Overflow) && len(piece) > smallestPiece: // the estimate was too hopeful
			pieceBytes = len(piece) / 2
			continue
		case err != nil:
			return "", err
		case reply.Stop == provider.Declined || strings.TrimSpace(reply.Text) == "":
			return "", NoSummary
		}
		summary, rest = workspace.Clip(strings.TrimSpace(reply.Text), budget*prompt.BytesPerToken), rest[len(piece):]
	}
	return summary, nil
}

func (g Gauge) summaryBudget() int { return min(g.Window/10, longestSummary) }

// firstPiece ends at a line's end, where there is one in its second half.
func firstPiece(text string, limit int) string {
	piece := workspace.Clip(text, max(limit, smallestPiece/2))
	if end := strings.LastIndexByte(piece, '\n'); len(piece) < len(text) && end > len(piece)/2 {
		return piece[:end+1]
	}
	return piece
}
