package roster

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

// embedded holds a few well-known models, with facts from models.dev and in its schema.
//
//go:embed catalog.json
var embedded []byte

const (
	catalogLife     = 24 * time.Hour
	catalogPatience = time.Minute
	maxCatalogBytes = 64 << 20
)

// page is a provider's part of the catalog, by model name.
type page map[string]catalogModel

// catalog is the models.dev catalog. The disk has a small file for each
// provider in use, so that nothing but a renewal parses the whole.
type catalog struct {
	data, url string
	table     func() map[string]struct{ Models page }
	renewing  sync.Mutex

	mu    sync.Mutex
	pages map[string]page // by file
}

func newCatalog(data, url string) *catalog {
	return &catalog{data: data, url: url, pages: map[string]page{}, table: sync.OnceValue(func() (table map[string]struct{ Models page }) {
		_ = json.Unmarshal(embedded, &table) // a test proves it
		return table
	})}
}

// file is where a provider's page is kept. A self-hosted server has none.
func (c *catalog) file(s source) (string, bool) {
	if s.hosted {
		return cacheFile(c.data, "catalog", s.id), true
	}
	return cacheFile(c.data, "catalog", s.address().Service()), !s.selfHosted()
}

// lookup returns what the catalog says of a model, then what the embedded table does.
func (c *catalog) lookup(s source, name string) (found []catalogModel) {
	file, ok := c.file(s)
	if !ok {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, read := c.pages[file]; !read {
		c.pages[file] = readCache[page](file)
	}
	if m, ok := c.pages[file][name]; ok {
		found = append(found, m)
	}
	if s.hosted {
		if m, ok := c.table()[s.id].Models[name]; ok {
			found = append(found, m)
		}
	}
	return found
}

func (c *catalog) facts(s source, name string) (layers []provider.Listed) {
	for _, m := range c.lookup(s, name) {
		layers = append(layers, m.facts(s))
	}
	return layers
}

// chats reports false for a model known to be for something else, such as speech or images.
func (c *catalog) chats(s source, name string) bool {
	found := c.lookup(s, name)
	return len(found) == 0 || found[0].chats()
}

// renew downloads the catalog if a provider's page is missing or old, and reports whether it did.
func (c *catalog) renew(ctx context.Context, sources []source) bool {
	c.renewing.Lock()
	defer c.renewing.Unlock()
	if !slices.ContainsFunc(sources, c.stale) {
		return false
	}
	all, err := c.download(ctx)
	if err != nil {
		slog.Debug("cannot renew the model catalog", "error", err)
		return false
	}
	for _, s := range sources {
		if file, ok := c.file(s); ok {
			p := pageOf(all, s)
			writeCache(file, p)
			c.mu.Lock()
			c.pages[file] = p
			c.mu.Unlock()
		}
	}
	return true
}

func (c *catalog) stale(s source) bool {
	file, ok := c.file(s)
	info, err := os.Stat(file)
	return ok && (err != nil || time.Since(info.ModTime()) > catalogLife)
}

// published is a provider as models.dev gives it.
type published struct {
	API    settings.Address           `json:"api"`
	Models map[string]json.RawMessage `json:"models"`
}

// download sends a bare GET, which says nothing of the user or of their providers.
func (c *catalog) download(ctx context.Context) (map[string]published, error) {
	ctx, cancel := context.WithTimeout(ctx, catalogPatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	var all map[string]published
	err = json.NewDecoder(io.LimitReader(response.Body, maxCatalogBytes)).Decode(&all)
	for _, p := range all {
		if len(p.Models) > 0 {
			return all, nil // a field of a new type, somewhere, spoils nothing else
		}
	}
	return nil, errors.Join(errors.New("it lists no model"), err)
}

// pageOf finds a ready-made provider by its id and any other by its address.
func pageOf(all map[string]published, s source) page {
	p := page{}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if s.hosted && id != s.id || !s.hosted && !s.at(all[id].API) {
			continue
		}
		for name, raw := range all[id].Models {
			var m catalogModel
			if json.Unmarshal(raw, &m) == nil {
				p[name] = m
			}
		}
		break
	}
	return p
}
