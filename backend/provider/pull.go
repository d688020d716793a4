package provider

import (
	"context"
	"encoding/json"
	"io"

	"kosmo/backend/problem"
)

// PullFailed is Ollama's report that it could not download a model.
const PullFailed problem.Code = "provider.pullFailed"

// Pull has an Ollama server download a model, and reports the bytes of all its layers so far.
func Pull(ctx context.Context, e Endpoint, name string, progress func(done, total int64)) error {
	s, err := locate(e)
	if err != nil {
		return err
	}
	body, err := json.Marshal(map[string]string{"model": name})
	if err != nil {
		return err
	}
	type status struct {
		Status, Error, Digest string
		Completed, Total      int64
	}
	layers := map[string]status{}
	var done, total int64
	var pulled bool
	return s.stream(ctx, s.url("pull"), body, func(event []byte) error {
		var now status
		if err := json.Unmarshal(event, &now); err != nil {
			return err
		}
		switch before := layers[now.Digest]; {
		case now.Error != "":
			return &failure{message: now.Error, is: PullFailed}
		case now.Status == "success":
			pulled = true
			return io.EOF
		case now.Total > 0 && progress != nil:
			layers[now.Digest] = now
			done, total = done+now.Completed-before.Completed, total+now.Total-before.Total
			progress(done, total)
		}
		return nil
	}, func() bool { return pulled })
}
