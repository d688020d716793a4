package provider

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"kosmo/backend/problem"
)

// Failures that end a request for good.
const (
	BadAddress   problem.Code = "provider.badAddress"
	MalformedKey problem.Code = "provider.malformedKey"
	Unreachable  problem.Code = "provider.unreachable"
	Redirected   problem.Code = "provider.redirected"
	NotAnAPI     problem.Code = "provider.notAnAPI"
	BadKey       problem.Code = "provider.badKey"
	Forbidden    problem.Code = "provider.forbidden"
	Billing      problem.Code = "provider.billing"
	NotFound     problem.Code = "provider.notFound"
	Rejected     problem.Code = "provider.rejected"
)

// Failures that come as a Transient.
const (
	RateLimited problem.Code = "provider.rateLimited"
	ServerError problem.Code = "provider.serverError"
	Cut         problem.Code = "provider.cut"
	Stalled     problem.Code = "provider.stalled"
)

// failure is an error that the server reported, with an HTTP status or inside a stream.
type failure struct {
	status   int    // 0 if it gave none
	kind     string // its names for the error
	message  string
	after    time.Duration
	location *url.URL
	is       problem.Code // set if there is no need to sort it
}

func (f *failure) Error() string { return f.message }

func readFailure(response *http.Response, body io.Reader) *failure {
	data, _ := io.ReadAll(io.LimitReader(body, maxFailure)) // the status says enough if this fails
	f := parseFailure(data)
	f.status = response.StatusCode
	f.message = cmp.Or(f.message, response.Status)
	f.after = cmp.Or(retryAfter(response.Header), f.after)
	if f.status/100 == 3 {
		f.location, _ = response.Location()
	}
	return f
}

// parseFailure finds an error's facts in any of the many shapes that servers give them.
func parseFailure(data []byte) *failure {
	if !gjson.ValidBytes(data) {
		if text := strings.TrimSpace(string(data)); !strings.HasPrefix(text, "<") {
			return &failure{message: text}
		}
		return &failure{}
	}
	e := gjson.ParseBytes(data)
	for _, wrapper := range []string{"0", "response", "error"} {
		if inner := e.Get(wrapper); inner.Type != gjson.Null {
			e = inner
		}
	}
	f := &failure{
		status:  int(e.Get("code").Num),
		kind:    e.Get("type").Str + " " + e.Get("code").Str + " " + e.Get("status").Str,
		message: cmp.Or(e.Str, e.Get("message").String(), e.Get("detail").String(), e.Raw),
	}
	if upstream := e.Get("metadata.raw").Str; upstream != "" { // OpenRouter's own message says only that there was an error
		f.message += ": " + upstream
	}
	f.after, _ = time.ParseDuration(e.Get("details.#(retryDelay).retryDelay").Str)
	return f
}

func retryAfter(h http.Header) time.Duration {
	const longest = 7 * 24 * 60 * 60 // keeps the arithmetic from overflowing
	value := h.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longest) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}

// code sorts a failure. Services agree on little, so their words count as much as the status.
func (f *failure) code() problem.Code {
	words := strings.ToLower(f.kind + " " + f.message)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
	}
	switch {
	case f.status == http.StatusUnauthorized || says("authentication_error", "api key not valid", "api key expired"):
		return BadKey
	case f.status == http.StatusPaymentRequired || says("insufficient_quota", "billing_", "credit balance", "credits are depleted",
		"insufficient balance", "insufficient credit", "spend limit", "spending limit", "spending cap", "api usage limits"):
		return Billing
	case f.status == http.StatusTooManyRequests && says("request too large"):
		return Overflow // larger than a whole minute's allowance, so waiting cannot help
	case f.status == http.StatusTooManyRequests || f.status == 0 && says("rate_limit", "slow_down"):
		return RateLimited
	case f.status == http.StatusRequestEntityTooLarge || says("prompt is too long", "prompt too long", "input is too long", "context length",
		"context_length_exceeded", "context window", "context size", "context limit", "exceed_context_size", "input token count", "maximum prompt length",
		"too much media", "too many images", "payload size exceeds"):
		return Overflow
	case f.status < http.StatusInternalServerError && f.status != http.StatusForbidden && says("signature", "bound to a different conversation",
		"`thinking` block", "thinking block", "redacted_thinking", "encrypted content", "encrypted_content", "of type 'reasoning'", "reasoning_content", "reasoning_details"):
		return BadReplay
	case f.status == http.StatusForbidden:
		return Forbidden
	case f.status == http.StatusNotFound || says("unexpected endpoint"):
		return NotFound
	case f.status == 0 && says("invalid_"), f.status == http.StatusNotImplemented, says("requires more system memory"):
		return Rejected
	case f.status == 0, f.status == http.StatusRequestTimeout, f.status >= http.StatusInternalServerError:
		return ServerError
	}
	return Rejected
}

// explain words the failure of a request to u.
func (s *server) explain(u *url.URL, err error) error {
	word := func(code problem.Code, message string) *problem.Problem {
		return code.With("url", s.show(u), "message", clip(s.redact(message)))
	}
	if f, ok := errors.AsType[*failure](err); ok {
		if f.location != nil {
			return word(Redirected, s.show(f.location))
		}
		p := word(cmp.Or(f.is, f.code()), f.message)
		if p.Code == RateLimited || p.Code == ServerError {
			return &Transient{p, f.after}
		}
		return p
	}
	if _, ok := errors.AsType[unreachable](err); ok {
		return word(Unreachable, err.Error())
	}
	switch {
	case errors.Is(err, errNotAnAPI):
		return word(NotAnAPI, "")
	case errors.Is(err, errStalled):
		return &Transient{Problem: word(Stalled, "")}
	}
	return &Transient{Problem: word(Cut, "")}
}

// clip makes a server's message one short, printable line.
func clip(message string) string {
	const longest = 600
	runes := []rune(strings.Join(strings.FieldsFunc(message, func(r rune) bool { return !strconv.IsPrint(r) || r == ' ' }), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}
