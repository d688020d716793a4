package roster

import (
	"slices"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// UnknownLanguage is a language that Kosmo does not speak.
const UnknownLanguage problem.Code = "roster.unknownLanguage"

// SetDefault saves the model for new conversations. An empty id leaves the choice to Kosmo.
func (r *Roster) SetDefault(id string) error {
	if id != "" {
		if _, _, err := r.findModel(id); err != nil {
			return err
		}
	}
	return r.save(settings.Set(id, "model"))
}

// SetLevel saves a model's reasoning level, which must be one that it offers.
func (r *Roster) SetLevel(id string, l model.Level) error {
	s, name, err := r.findModel(id)
	if err != nil {
		return err
	}
	if _, err := r.record(s, r.known(s).listing, name).WithLevel(l); err != nil {
		return err
	}
	return r.save(settings.Set(string(l), "providers", s.id, "models", name, "level"))
}

// SetLanguage saves the language. An empty one follows the system.
func (r *Roster) SetLanguage(language string) error {
	if language != "" && !slices.Contains(settings.Languages(), language) {
		return UnknownLanguage.With("language", language)
	}
	return r.save(settings.Set(language, "language"))
}

func (r *Roster) save(change settings.Change) error {
	err := r.file.Save(change)
	if err == nil {
		r.announce()
	}
	return err
}
