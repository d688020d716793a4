package conversation

import (
	"cmp"
	"slices"
)

// knowledge is which content of a file the model has seen, and how much of it.
type knowledge struct {
	Seen
	pages []Sight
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
		if s.Seen(sight.Path).Hash != sight.Hash {
			s.files[sight.Path] = &knowledge{Seen: Seen{Hash: sight.Hash}}
		}
		s.files[sight.Path].add(*sight)
	}
	if change := result.Change; change != nil {
		whole := change.Whole || s.Seen(change.Path) == Seen{Hash: change.Before, Whole: true}
		s.files[change.Path] = &knowledge{Seen: Seen{Hash: change.After, Whole: whole}}
	}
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
