package conversation

import (
	"cmp"
	"slices"
)

// knowledge is which content of a file the model has seen, and how much of it.
type knowledge struct {
	Seen
	pages   []Sight
	earlier []string // the hashes that the model's own edits, and nothing else, led here from
}

// Seen says what the model knows of the file with this name.
func (s *State) Seen(path string) Seen {
	if known := s.files[path]; known != nil {
		return known.Seen
	}
	return Seen{}
}

func (s *State) learn(result Result) {
	if sight := result.Sight; sight != nil {
		if known := s.files[sight.Path]; known == nil || known.Hash != sight.Hash {
			s.files[sight.Path] = &knowledge{Seen: Seen{Hash: sight.Hash}}
		}
		s.files[sight.Path].add(*sight)
	}
	if change := result.Change; change != nil {
		whole := change.Whole || s.Seen(change.Path) == Seen{Hash: change.Before, Whole: true}
		next := &knowledge{Seen: Seen{Hash: change.After, Whole: whole}}
		if known := s.files[change.Path]; known != nil && known.Hash == change.Before {
			next.earlier = append([]string{change.Before}, known.earlier...)
		}
		s.files[change.Path] = next
	}
}

// forgetPages is for when the history has been cut: a file stays known by its
// hash, but is whole only if what remains holds all of it.
func (s *State) forgetPages() {
	known := s.files
	s.files = map[string]*knowledge{}
	for _, exchange := range s.History {
		for _, step := range exchange.Calls {
			if step.Result != nil {
				s.learn(*step.Result)
			}
		}
	}
	for path, k := range known {
		k.Whole, k.pages = false, nil
		if kept := s.files[path]; kept != nil {
			k.Whole, k.pages = kept.Whole, kept.pages
		}
	}
	s.files = known
}

func (k *knowledge) add(sight Sight) {
	if k.Whole {
		return
	}
	if sight.From > 0 {
		k.pages = append(k.pages, sight)
	}
	slices.SortFunc(k.pages, func(a, b Sight) int { return cmp.Compare(a.From, b.From) })
	covered := 0
	for _, page := range k.pages {
		if page.From <= covered+1 {
			covered = max(covered, page.To)
		}
	}
	k.Whole = covered >= sight.Lines
}
