package remote

import (
	"encoding/json"

	"kosmo/backend/problem"
)

// On the socket, the server first sends a greeting. Then each request gets a response with its id, in
// any order. Each is one JSON value in one Write, which a net.Conn keeps apart from any other.
type (
	greeting struct {
		Version string `json:"version"`
	}
	request struct {
		ID     int             `json:"id"`
		Method string          `json:"method"`
		Args   json.RawMessage `json:"args"`
	}
	response struct {
		ID      int              `json:"id"`
		Result  json.RawMessage  `json:"result,omitempty"`
		Problem *problem.Problem `json:"problem,omitempty"`
	}
)

// respond makes a result that cannot be encoded fail its own call, and not the connection.
func respond(id int, reply Reply) response {
	if reply.Result == nil {
		return response{ID: id, Problem: reply.Problem}
	}
	result, err := json.Marshal(reply.Result)
	return response{id, result, problem.From(err)}
}

func (r response) outcome() (json.RawMessage, error) {
	if r.Problem != nil {
		return nil, r.Problem
	}
	return r.Result, nil
}
