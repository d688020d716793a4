package mcp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// beStub plays a server with some faults. In its folder it notes each start and each message.
func beStub(dir string, faults []string) {
	has := func(fault string) bool { return slices.Contains(faults, fault) }
	note(dir+"/starts", os.Getpid())
	if has("stubborn") {
		signal.Ignore(syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	}
	for _, err := os.Stat(dir + "/go"); has("slow") && err != nil; _, err = os.Stat(dir + "/go") {
		time.Sleep(5 * time.Millisecond)
	}
	if has("dead") {
		fmt.Fprintln(os.Stderr, "cannot sign in with", os.Getenv("API_TOKEN"))
		os.Exit(3)
	}
	if has("noisy") {
		go makeNoise()
	}
	tools := `{"name":"do","inputSchema":{"type":"object","properties":{"$top":{"type":"number"}}}}`
	for i := 0; has("many") && i < 200; i++ {
		tools += fmt.Sprintf(`,{"name":"t%d","inputSchema":{"type":"object"}}`, i)
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		note(dir+"/heard", lines.Text())
		message := gjson.Parse(lines.Text())
		answer := func(result string) {
			fmt.Printf(`{"result":%s,"jsonrpc":"2.0","id":%s}`+"\n", result, message.Get("id").Raw)
		}
		switch method := message.Get("method").Str; method + message.Get("params.arguments.what").Str {
		case "initialize":
			if has("modern") {
				fmt.Printf(`{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"no"}}`+"\n", message.Get("id").Raw)
				continue
			}
			answer(`{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"stub","version":"1"}}`)
		case "server/discover":
			answer(`{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`)
		case "tools/list":
			answer(`{"tools":[` + tools + `]}`)
		case "tools/call":
			folder, _ := os.Getwd()
			answer(textResult(fmt.Sprint(message.Get("params.arguments").Raw, " in ", folder, " with ", os.Getenv("API_TOKEN"))))
		case "tools/call length":
			answer(textResult(fmt.Sprint(len(os.Getenv("API_TOKEN")))))
		case "tools/call size":
			answer(textResult(strings.Repeat("x", int(message.Get("params.arguments.bytes").Int()))))
		case "tools/call grow":
			tools += `,{"name":"new","inputSchema":{}}`
			fmt.Println(`{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`)
			answer(textResult("grown"))
		case "tools/call crash":
			os.Exit(7)
		case "tools/call deaf":
			answer(textResult("deaf"))
			time.Sleep(time.Minute)
		}
	}
	if has("stubborn") {
		time.Sleep(time.Minute)
	}
}

func makeNoise() {
	for i := 0; ; i++ {
		fmt.Println("Listening {soon} \xff\x00")
		fmt.Println(`{"level":"info","id":"x","msg":"a log line"}`)
		fmt.Println(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"x"}}`)
		fmt.Println(`{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`)
		fmt.Fprintln(os.Stderr, strings.Repeat("flood ", 100))
		if i%100 == 0 {
			fmt.Printf(`{"jsonrpc":"2.0","id":"p%d","method":"ping"}`+"\n", i)
		}
	}
}

func textResult(text string) string {
	quoted, _ := json.Marshal(text)
	return `{"content":[{"type":"text","text":` + string(quoted) + `}]}`
}

func note(path string, line any) {
	if file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintln(file, line)
		file.Close()
	}
}
