// Package server runs Juju 4's API server on SQLite and a dummy cloud.
//
// It is a test because Juju's fixtures need one. The module's path lies under
// Juju's so that it can use the packages that a controller is wired from.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/juju/clock"
	"github.com/juju/juju/apiserver"
	"github.com/juju/juju/apiserver/apiserverhttp"
	"github.com/juju/juju/apiserver/authentication"
	"github.com/juju/juju/apiserver/authentication/jwt"
	"github.com/juju/juju/apiserver/stateauthenticator"
	"github.com/juju/juju/controller"
	"github.com/juju/juju/core/instance"
	corelogger "github.com/juju/juju/core/logger"
	"github.com/juju/juju/core/model"
	"github.com/juju/juju/core/network"
	"github.com/juju/juju/core/permission"
	"github.com/juju/juju/core/unit"
	jujuversion "github.com/juju/juju/core/version"
	"github.com/juju/juju/domain/controllernode"
	servicestesting "github.com/juju/juju/domain/services/testing"
	"github.com/juju/juju/internal/jwtparser"
	coretesting "github.com/juju/juju/internal/testing"
	jujutesting "github.com/juju/juju/juju/testing"
	"github.com/juju/loggo/v3"
	"github.com/juju/tc"

	"interop/shared/control"
	"interop/shared/roundtrip"
	"interop/shared/tokens"
)

func TestServer(t *testing.T) {
	tc.Run(t, &server{})
}

type server struct {
	servicestesting.DomainServicesSuite
	backing *backing
	mux     *apiserverhttp.Mux
	https   *httptest.Server
}

func (s *server) port() int {
	return s.https.Listener.Addr().(*net.TCPAddr).Port
}

func (s *server) SetUpTest(c *tc.C) {
	s.mux = apiserverhttp.NewMux()
	s.https = httptest.NewUnstartedServer(s.mux)
	s.https.TLS = &tls.Config{Certificates: []tls.Certificate{*coretesting.ServerTLSCert}}

	s.ControllerModelUUID = model.UUID(coretesting.ModelTag.Id())
	s.ControllerConfig = coretesting.FakeControllerConfig()
	s.ControllerConfig[controller.APIPort] = s.port()
	s.ControllerConfig[controller.AgentRateLimitMax] = 0
	c.Assert(control.RestoreTempDir(), tc.ErrorIsNil)
	s.DomainServicesSuite.SetUpTest(c)
	c.Assert(control.RestoreTempDir(), tc.ErrorIsNil)

	// The suite's log grows in memory.
	loggo.ResetLogging()
	c.Assert(loggo.RegisterWriter("stderr", loggo.NewSimpleWriter(os.Stderr, loggo.DefaultFormatter)), tc.ErrorIsNil)
	c.Assert(loggo.ConfigureLoggers("<root>=WARNING"), tc.ErrorIsNil)

	// The suite files its models under "prod", where a real controller's own is admin/controller.
	_, err := s.DB().ExecContext(c.Context(), "UPDATE model SET qualifier = 'admin' WHERE uuid = ?", s.ControllerModelUUID)
	c.Assert(err, tc.ErrorIsNil)

	dbs, err := newDatabases(c.Context(), s.DB(), s.ControllerModelUUID.String(), s.DefaultModelUUID.String())
	c.Assert(err, tc.ErrorIsNil)
	s.backing, err = newBacking(dbs, c.MkDir(), s.ControllerModelUUID)
	c.Assert(err, tc.ErrorIsNil)
}

func (s *server) TestServe(c *tc.C) {
	ctx := c.Context()
	issuer, err := tokens.NewIssuer()
	c.Assert(err, tc.ErrorIsNil)
	c.Assert(s.bootstrap(ctx), tc.ErrorIsNil)
	c.Assert(s.startAPI(ctx, jujutesting.DefaultServerConfig(c, clock.WallClock), issuer), tc.ErrorIsNil)

	ops := control.Ops{
		"log":        control.Command(s.log),
		"start-unit": control.Command(func(args control.Unit) error { return s.startUnit(ctx, args) }),
		"token":      control.Query(issuer.Issue),
	}
	roundtrip.AddOps(ops, methods)
	control.Repeat(func() error { return s.backing.tendModels(ctx) })
	control.Repeat(s.stirLog)
	c.Assert(control.Serve(control.Description{
		Version:         jujuversion.Current.String(),
		Address:         s.https.Listener.Addr().String(),
		CACert:          coretesting.CACert,
		ControllerUUID:  coretesting.ControllerTag.Id(),
		ControllerModel: s.ControllerModelUUID.String(),
		AdminPassword:   jujutesting.AdminSecret,
		AgentTag:        "controller-0",
		AgentPassword:   control.Password,
	}, ops), tc.ErrorIsNil)
}

// bootstrap adds the records that a real controller's first start does.
func (s *server) bootstrap(ctx context.Context) error {
	services, err := s.backing.ServicesForModel(ctx, s.ControllerModelUUID)
	if err != nil {
		return err
	}
	addresses := map[string]network.SpaceHostPorts{"0": network.NewSpaceHostPorts(s.port(), "localhost")}
	return errors.Join(
		services.Macaroon().InitialiseBakeryConfig(ctx),
		services.Access().AddExternalUser(ctx, permission.EveryoneUserName, "", s.AdminUserUUID),
		services.ControllerNode().SetAPIAddresses(ctx, controllernode.SetAPIAddressArgs{APIAddresses: addresses}),
		services.AgentPassword().SetControllerNodePassword(ctx, "0", control.Password),
	)
}

func (s *server) startAPI(ctx context.Context, config apiserver.ServerConfig, issuer *tokens.Issuer) error {
	services, err := s.backing.ServicesForModel(ctx, s.ControllerModelUUID)
	if err != nil {
		return err
	}
	authenticator, err := stateauthenticator.NewAuthenticator(
		ctx, s.ControllerModelUUID, services.ControllerConfig(), s, services.Access(), services.Macaroon(),
		authentication.NewAgentAuthenticatorGetter(services.AgentPassword(), log), clock.WallClock,
	)
	if err != nil {
		return err
	}
	parser := jwtparser.NewParserWithHTTPClient(ctx, http.DefaultClient)
	if err := errors.Join(authenticator.AddHandlers(s.mux), parser.SetJWKSCache(ctx, issuer.KeysURL)); err != nil {
		return err
	}

	config.Mux = s.mux
	config.LocalMacaroonAuthenticator = authenticator
	config.JWTAuthenticator = jwt.NewAuthenticator(parser)
	config.ControllerConfigService = services.ControllerConfig()
	config.DBGetter = s.backing
	config.DomainServicesGetter = s.backing
	config.ObjectStoreGetter = s.backing
	config.EphemeralProviderFactory = s.backing
	config.LeaseManager = s.backing.leases
	config.LogSink = s.backing
	config.LogDir = s.backing.dir
	if _, err := apiserver.NewServer(ctx, config); err != nil {
		return err
	}
	s.https.StartTLS()
	return nil
}

func (s *server) GetAgentPasswordServiceForModel(ctx context.Context, uuid model.UUID) (authentication.AgentPasswordService, error) {
	services, err := s.backing.ServicesForModel(ctx, uuid)
	if err != nil {
		return nil, err
	}
	return services.AgentPassword(), nil
}

func (s *server) log(record control.LogRecord) error {
	level, known := corelogger.ParseLevelFromString(record.Level)
	if !known {
		return fmt.Errorf("%q is not a log level", record.Level)
	}
	return s.backing.logs.Log([]corelogger.LogRecord{{
		Time:      time.Now(),
		ModelUUID: record.Model,
		Entity:    record.Entity,
		Level:     level,
		Module:    record.Module,
		Location:  "server.go:1",
		Message:   record.Message,
	}})
}

// stirLog keeps the log file busy, as a real controller's is. Juju's tailer can
// miss a line that is written just as it begins to follow, until the next comes.
func (s *server) stirLog() error {
	const noModel = "00000000-0000-4000-8000-00000000f00d"
	return s.log(control.LogRecord{Model: noModel, Entity: "controller-0", Module: "idle", Level: "TRACE"})
}

// startUnit does what must happen before a unit's agent can log in.
func (s *server) startUnit(ctx context.Context, args control.Unit) error {
	services, err := s.backing.ServicesForModel(ctx, model.UUID(args.Model))
	if err != nil {
		return err
	}
	name, err := services.Application().GetUnitMachineName(ctx, unit.Name(args.Unit))
	if err != nil {
		return err
	}
	machine, err := services.Machine().GetMachineUUID(ctx, name)
	if err != nil {
		return err
	}
	if _, unprovisioned := services.Machine().GetInstanceID(ctx, machine); unprovisioned != nil {
		id := instance.Id("instance-" + name.String())
		if err := services.Machine().SetMachineCloudInstance(ctx, machine, id, "", control.Nonce, nil); err != nil {
			return err
		}
	}
	// No two units, and no two machines, may share a password.
	return errors.Join(
		services.AgentPassword().SetMachinePassword(ctx, name, control.Password+name.String()),
		services.AgentPassword().SetUnitPassword(ctx, unit.Name(args.Unit), control.Password+args.Unit),
		// A real controller notes this at login. Without it, status says that the agent is lost.
		services.Status().SetUnitPresence(ctx, unit.Name(args.Unit)),
	)
}
