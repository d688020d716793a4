package history

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/fold"
)

const (
	maxHits     = 50
	maxMessages = 3 // that are shown of one conversation
	titleItem   = -1
)

// Hit is a place where a query was found. Before, Match and After are one line, in the original spelling.
type Hit struct {
	Conversation conversation.Summary `json:"conversation"`
	Item         int                  `json:"item"` // its Index, or -1 for the title
	Before       string               `json:"before"`
	Match        string               `json:"match"`
	After        string               `json:"after"`
}

// search is one query on its way through the conversations.
type search struct {
	query
	record
	together []Hit // titles, then messages, that have every term
	apart    []Hit // in conversations that have every term, but not in one place
}

// Search finds the conversations that have all the words of a query, or words between
// quotes as a phrase. Titles come first, then messages that have all the words, then
// conversations that have them in several places; of each kind, the latest first.
// What is out of date in the cache is read again, and what cannot be read is passed over.
func (x *Index) Search(ctx context.Context, typed string, summaries []conversation.Summary, load Load) ([]Hit, error) {
	s := search{query: parse(typed), together: []Hit{}}
	if len(s.terms) == 0 {
		return s.together, nil
	}
	summaries = slices.SortedStableFunc(slices.Values(summaries), func(a, b conversation.Summary) int { return b.Updated.Compare(a.Updated) })
	for _, c := range summaries {
		if len(s.together) < maxHits && holdsAll(fold.Append(nil, c.Title), s.terms) {
			s.together = append(s.together, s.hit(c, titleItem, c.Title))
		}
	}
	for _, c := range summaries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(s.together) >= maxHits {
			break
		}
		if err := x.visit(&s, c, load); err != nil {
			slog.Warn("cannot search a conversation", "id", c.ID, "error", err)
		}
	}
	s.together = append(s.together, s.apart...)
	return s.together[:min(len(s.together), maxHits)], nil
}

// visit searches a conversation's file or, failing that, its transcript.
func (x *Index) visit(s *search, c conversation.Summary, load Load) error {
	if f, err := os.Open(x.path(c.ID)); err == nil {
		found := !isChanging(c) && s.scan(f, c) == nil
		if _ = f.Close(); found {
			return nil
		}
	}
	items, err := load(c.ID)
	if err != nil {
		return err
	}
	data := encode(c.Updated, items)
	if err := x.save(c, data); err != nil {
		slog.Warn("cannot keep a conversation's text for searching", "id", c.ID, "error", err)
	}
	return s.scan(bytes.NewReader(data), c)
}

// scan adds a conversation's hits, or none if it fails.
func (s *search) scan(source io.Reader, c conversation.Summary) error {
	if err := s.open(source, c.Updated); err != nil {
		return err
	}
	needed := missingFrom(fold.Append(nil, c.Title), s.terms)
	if slices.ContainsFunc(needed, func(t term) bool { return !s.sieve.mayHold(t) }) {
		return nil
	}
	folded, err := s.next()
	if err != nil {
		return err
	}
	first := firstMessages(folded, needed)
	if len(first) < len(needed) {
		return nil
	}
	if numbers := messagesWithAll(folded, s.terms); len(numbers) > 0 {
		return s.add(&s.together, c, numbers)
	}
	if len(needed) == 0 || len(s.together)+len(s.apart) >= maxHits {
		return nil
	}
	slices.Sort(first)
	first = slices.Compact(first)
	return s.add(&s.apart, c, first[:min(len(first), maxMessages)])
}

// firstMessages gives the number of the first message with each term, up to a term that none has.
func firstMessages(folded []byte, terms []term) (numbers []int) {
	for _, t := range terms {
		at := t.index(folded)
		if at < 0 {
			break
		}
		numbers = append(numbers, bytes.Count(folded[:at], []byte(separator)))
	}
	return numbers
}

func messagesWithAll(folded []byte, terms []term) (numbers []int) {
	number := 0
	for text := range bytes.SplitSeq(folded, []byte(separator)) {
		if holdsAll(text, terms) {
			if numbers = append(numbers, number); len(numbers) == maxMessages {
				break
			}
		}
		number++
	}
	return numbers
}

func (s *search) add(hits *[]Hit, c conversation.Summary, numbers []int) error {
	original, err := s.next()
	if err != nil {
		return err
	}
	more := *hits
	for _, number := range numbers {
		item, text, err := message(original, number)
		if err != nil {
			return err
		}
		more = append(more, s.hit(c, item, text))
	}
	*hits = more
	return nil
}

func (q query) hit(c conversation.Summary, item int, text string) Hit {
	before, match, after := q.snippet(text)
	return Hit{c, item, before, match, after}
}
