package provider

import (
	"context"

	"kosmo/backend/model"
)

// Listed is a model as its provider describes it. A zero field is one that the listing does not give.
type Listed struct {
	Name, Label        string
	Tools, Images      *bool
	Context, MaxOutput int // Ollama gives the trained window; other local servers the loaded one
	Reasoning          model.Reasoning
	Levels             []model.Level // in the scale's order, without Auto
	Dialect            model.Dialect
	Price              *model.Price
}

// List asks a provider for the models that can chat. It is also the test of an address and a key.
func List(ctx context.Context, e Endpoint) ([]Listed, error) {
	s, err := locate(e)
	if err != nil {
		return nil, err
	}
	var page struct{ Data []struct{ ID string } }
	if err := s.fetch(ctx, s.url("models"), nil, &page); err != nil {
		return nil, err
	}
	var models []Listed
	for _, m := range page.Data {
		models = append(models, Listed{Name: m.ID})
	}
	return models, nil
}
