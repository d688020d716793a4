//go:build live

// Package live runs the real kosmo command against real llama.cpp and Ollama
// servers, with a small real model. build/live.sh provides all three.
package live

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
)

const (
	modelName    = "small"
	window       = 8192 // tokens
	longestReply = "64" // tokens: a small model may never stop
)

// weights are a model's files: Qwen3 as a GGUF file, or SmolLM2 as a folder of safetensors.
type weights string

func (w weights) isGGUF() bool { return filepath.Ext(string(w)) == ".gguf" }

// modelfile writes Ollama's recipe, and gives the arguments that create the model from it.
func (w weights) modelfile(t *testing.T) []string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "Modelfile")
	args, opening := []string{"create", modelName, "--file", file}, ""
	if w.isGGUF() {
		opening = "<think>\n\n</think>\n\n" // Qwen3 then answers at once
	} else {
		args = append(args, "--quantize", "q8_0") // five times as fast in conda-forge's llama.cpp
	}
	recipe, err := os.ReadFile("testdata/Modelfile")
	rig.Must(t, err)
	blanks := strings.NewReplacer("WEIGHTS", string(w), "LONGEST_REPLY", longestReply, "OPENING", opening)
	rig.Must(t, os.WriteFile(file, []byte(blanks.Replace(string(recipe))), 0o600))
	return args
}

// startOllama serves the weights, and gives its address and the GGUF file that it has made of them.
func startOllama(t *testing.T, w weights) (address, gguf string) {
	t.Helper()
	home := t.TempDir()
	address = "http://127.0.0.1:" + rig.FreePort(t)
	ollama := func(args ...string) *rig.Process {
		cmd := exec.Command("ollama", args...)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "OLLAMA_HOST=" + address, "OLLAMA_NO_CLOUD=1"}
		return rig.Start(t, cmd)
	}
	ollama("serve")
	awaitOK(t, address+"/api/version")

	if status := ollama(w.modelfile(t)...).Wait(t); status != 0 {
		t.Fatalf("ollama create exited with %d", status)
	}

	shown := ollama("show", modelName, "--modelfile")
	shown.Wait(t)
	from := regexp.MustCompile(`(?m)^FROM (.+)$`).FindStringSubmatch(shown.Stdout.String())
	if from == nil {
		t.Fatalf("ollama names no file for the model:\n%s", &shown.Stdout)
	}
	return address, from[1]
}

// startLlama serves a GGUF file, and gives its address.
func startLlama(t *testing.T, w weights, gguf string) string {
	t.Helper()
	port := rig.FreePort(t)
	cmd := exec.Command("llama-server", "--model", gguf, "--alias", modelName, "--host", "127.0.0.1", "--port", port,
		"--offline", "--ctx-size", strconv.Itoa(window), "--parallel", "1", "--temp", "0", "--predict", longestReply, "--reasoning", "off")
	if !w.isGGUF() {
		cmd.Args = append(cmd.Args, "--chat-template-file", "testdata/chat.jinja",
			"--override-kv", "tokenizer.ggml.pre=str:smollm") // Ollama's conversion leaves it out
	}
	// Threads that spin while they wait make a busy machine several times slower.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "OMP_WAIT_POLICY=PASSIVE"}
	rig.Start(t, cmd)
	address := "http://127.0.0.1:" + port
	awaitOK(t, address+"/health")
	return capReplies(t, address)
}

// capReplies stands before a server and lowers each request's token limit. The
// Messages protocol always names one, and that overrides the server's own.
func capReplies(t *testing.T, address string) string {
	target, err := url.Parse(address)
	rig.Must(t, err)
	limit := regexp.MustCompile(`"max_tokens":\d+`)
	proxy := httptest.NewServer(&httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		if r.Out.Body != nil {
			body, _ := io.ReadAll(r.Out.Body) // a request that was cut is refused by the server
			body = limit.ReplaceAll(body, []byte(`"max_tokens":`+longestReply))
			r.Out.Body, r.Out.ContentLength, r.Out.Close = io.NopCloser(bytes.NewReader(body)), int64(len(body)), true
		}
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func awaitOK(t *testing.T, page string) {
	t.Helper()
	rig.Until(t, func() error {
		response, err := http.Get(page)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		return rig.Expect(response.StatusCode == http.StatusOK, "%s answers %s", page, response.Status)
	})
}
