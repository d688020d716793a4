package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"golang.org/x/net/html"

	"kosmo/backend/workspace/text"
)

// fromHTML turns the page's text into Markdown: its title, its main content, and then the rest.
// It returns as soon as ctx ends, although some steps of the conversion cannot be interrupted.
func (p Page) fromHTML(ctx context.Context) (Page, error) {
	done := make(chan error, 1)
	go func() {
		err := errors.New("the page's HTML cannot be converted")
		defer func() {
			_ = recover() // no stranger's page may end the app
			done <- err
		}()
		err = p.convert(ctx)
	}()
	select {
	case err := <-done:
		return p, err
	case <-ctx.Done():
		return Page{}, ctx.Err()
	}
}

// stoppable is a reader that fails once its context has ended.
type stoppable struct {
	io.Reader
	ctx context.Context
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(buffer)
}

func (p *Page) convert(ctx context.Context) error {
	doc, err := html.Parse(stoppable{strings.NewReader(p.Text), ctx})
	if err != nil {
		return fmt.Errorf("the page's HTML cannot be read: %w", err)
	}
	title := ""
	if n := first(doc, "title"); n != nil {
		title = strings.Join(strings.Fields(dom.CollectText(n)), " ")
	}
	if main, body := first(doc, "main"), first(doc, "body"); main != nil && body != nil {
		main.Parent.RemoveChild(main)
		body.InsertBefore(main, body.FirstChild)
	}
	t := trimmer{base: baseOf(doc, p.URL), room: maxWeight}
	t.trim(doc, 0)
	markdown, err := newConverter(ctx).ConvertNode(doc)
	if p.Text, p.Cut = text.Plain(string(markdown)), p.Cut || t.cut; title != "" {
		p.Text = strings.TrimSpace("Title: " + title + "\n\n" + p.Text)
	}
	return err
}

func first(doc *html.Node, tag string) *html.Node {
	return dom.FindFirstNode(doc, func(n *html.Node) bool { return n.Type == html.ElementNode && n.Data == tag && n.Namespace == "" })
}

// baseOf is what a page's relative links start from.
func baseOf(doc *html.Node, page *url.URL) *url.URL {
	if n := first(doc, "base"); n != nil {
		if u, err := page.Parse(dom.GetAttributeOr(n, "href", "")); err == nil {
			return u
		}
	}
	return page
}

// newConverter makes Markdown for a model to read, not for a browser to show, so it escapes nothing.
func newConverter(ctx context.Context) *converter.Converter {
	c := converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false)), strikethrough.NewStrikethroughPlugin()))
	// The library always writes < and > as entities. These two undo that, and spare a text's own "&lt;".
	c.Register.TextTransformer(replacing("&", "&amp;"), converter.PriorityEarly)
	c.Register.TextTransformer(replacing("&amp;", "&", "&lt;", "<", "&gt;", ">"), converter.PriorityLate)
	c.Register.Renderer(func(converter.Context, converter.Writer, *html.Node) converter.RenderStatus {
		if ctx.Err() != nil {
			return converter.RenderSuccess // skips all that is left
		}
		return converter.RenderTryNext
	}, converter.PriorityEarly)
	c.Register.RendererFor("tr", converter.TagTypeBlock, renderRow, converter.PriorityEarly)
	return c
}

func replacing(oldNew ...string) converter.HandleTextTransformFunc {
	replacer := strings.NewReplacer(oldNew...)
	return func(_ converter.Context, content string) string { return replacer.Replace(content) }
}

// renderRow puts a row of data on one line, and leaves a row that only lays out a page as paragraphs.
// The library's own tables pad and repeat cells without limit.
func renderRow(ctx converter.Context, w converter.Writer, row *html.Node) converter.RenderStatus {
	const longestData = 2000
	var cells []string
	for _, n := range dom.AllChildElements(row) {
		var cell bytes.Buffer
		ctx.RenderChildNodes(ctx, &cell, n)
		cells = append(cells, strings.TrimSpace(cell.String()))
	}
	line := "| " + strings.Join(cells, " | ") + " |"
	if len(line) > longestData || first(row, "table") != nil || first(row, "pre") != nil {
		_, _ = w.WriteString("\n\n" + strings.Join(cells, "\n\n") + "\n\n")
	} else {
		_, _ = w.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return converter.RenderSuccess
}
