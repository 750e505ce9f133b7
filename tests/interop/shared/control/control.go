// Package control is the side door of a test server: it tells the Rust tests
// where the server is, and does for them what no API call can.
//
// A request is one line of JSON, {"op": ..., "args": ...}, and so is its
// answer, {"result": ...} or {"error": ...}.
package control

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
)

// Juju's suites clear the environment, so it is read before they start.
var (
	descriptionPath = os.Getenv("JUJU_INTEROP_SERVER")
	tempDir         = os.TempDir()
)

// RestoreTempDir undoes the clearing of TMPDIR by Juju's suites.
func RestoreTempDir() error {
	return os.Setenv("TMPDIR", tempDir)
}

// Description is what a client needs to know of a server.
type Description struct {
	Version         string `json:"version"`
	Address         string `json:"address"`
	CACert          string `json:"ca-cert"`
	ControllerUUID  string `json:"controller-uuid"`
	ControllerModel string `json:"controller-model"`
	KubernetesModel string `json:"kubernetes-model"`
	AdminPassword   string `json:"admin-password"`
	AgentTag        string `json:"agent-tag"`
	AgentPassword   string `json:"agent-password"`
	AgentNonce      string `json:"agent-nonce"`
	Control         string `json:"control"`
}

// LogRecord is a line for a model's debug-log.
type LogRecord struct {
	Model, Entity, Module, Level, Message string
}

// Unit names a unit of a model.
type Unit struct {
	Model, Unit string
}

// Password and Nonce are what every agent of a test server logs in with.
const (
	Password = "password-of-a-test-agent"
	Nonce    = "nonce-of-a-test-machine"
)

// Op is something that a test can ask for.
type Op func(args json.RawMessage) (any, error)

// Ops holds a server's operations by name.
type Ops map[string]Op

// Query makes an Op of a function with a result.
func Query[A, R any](run func(A) (R, error)) Op {
	return func(raw json.RawMessage) (any, error) {
		var args A
		if err := json.Unmarshal(raw, &args); err != nil {
			return nil, err
		}
		return run(args)
	}
}

// Command makes an Op of a function without a result.
func Command[A any](run func(A) error) Op {
	return Query(func(args A) (any, error) { return nil, run(args) })
}

// Serve publishes the description and answers requests until stdin closes.
func Serve(description Description, ops Ops) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go ops.converse(conn)
		}
	}()

	description.Control = listener.Addr().String()
	if err := publish(description); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

// publish renames the file into place, so that nobody reads half of it.
func publish(description Description) error {
	text, err := json.Marshal(description)
	if err != nil {
		return err
	}
	draft := descriptionPath + ".draft"
	if err := os.WriteFile(draft, text, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, descriptionPath)
}

func (ops Ops) converse(conn net.Conn) {
	defer conn.Close()
	requests, answers := json.NewDecoder(conn), json.NewEncoder(conn)
	for {
		var request struct {
			Op   string
			Args json.RawMessage
		}
		if requests.Decode(&request) != nil {
			return
		}
		result, err := ops.run(request.Op, request.Args)
		answer := map[string]any{"result": result}
		if err != nil {
			answer = map[string]any{"error": err.Error()}
		}
		if answers.Encode(answer) != nil {
			return
		}
	}
}

func (ops Ops) run(name string, args json.RawMessage) (any, error) {
	op, found := ops[name]
	if !found {
		return nil, fmt.Errorf("this server has no operation %q", name)
	}
	return op(args)
}
