package server

import (
	"github.com/juju/juju/controller"
	"github.com/juju/juju/core/secrets"
	"github.com/juju/juju/state"
	gc "gopkg.in/check.v1"

	"interop/shared/control"
	"interop/shared/tokens"
)

// configure makes the controller trust our tokens.
func (s *server) configure(c *gc.C) {
	issuer, err := tokens.NewIssuer()
	c.Assert(err, gc.IsNil)
	s.ControllerConfigAttrs = map[string]any{controller.LoginTokenRefreshURL: issuer.KeysURL}
	s.ops["token"] = control.Query(issuer.Issue)
	s.ops["parse"] = control.Query(parseAll)
}

// populate adds nothing: tests deploy what they need.
func (s *server) populate(*gc.C) {}

func cleanUp(st *state.State) error {
	// Secrets live in the database here, so there is no outside content to delete.
	return st.Cleanup(func(*secrets.URI, int) error { return nil })
}
