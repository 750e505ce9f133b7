// Package server runs Juju's API server on MongoDB and a dummy cloud.
//
// It is a test because Juju's fixtures need one. Juju 2.9 and 3.6 share every
// file but release_test.go, through symbolic links.
package server

import (
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/juju/juju/core/instance"
	corelogger "github.com/juju/juju/core/logger"
	jujutesting "github.com/juju/juju/juju/testing"
	"github.com/juju/juju/state"
	coretesting "github.com/juju/juju/testing"
	"github.com/juju/juju/testing/factory"
	jujuversion "github.com/juju/juju/version"
	"github.com/juju/loggo"
	gc "gopkg.in/check.v1"

	"interop/shared/control"
	"interop/shared/roundtrip"
)

func TestServer(t *testing.T) {
	gc.Suite(&server{ops: control.Ops{}})
	coretesting.MgoTestPackage(t)
}

type server struct {
	jujutesting.JujuConnSuite
	description control.Description
	ops         control.Ops
}

func (s *server) SetUpSuite(c *gc.C) {
	// The first directory fixes where the others go, while TMPDIR is still set.
	c.MkDir()
	s.JujuConnSuite.SetUpSuite(c)
	s.configure(c)
}

func (s *server) TestServe(c *gc.C) {
	c.Assert(control.RestoreTempDir(), gc.IsNil)
	c.Assert(logWarningsToStderr(), gc.IsNil)

	agent, _ := s.Factory.MakeMachineReturningPassword(c, &factory.MachineParams{
		Jobs:     []state.MachineJob{state.JobManageModel},
		Password: control.Password,
		Nonce:    control.Nonce,
	})
	s.description = control.Description{
		Version:         jujuversion.Current.String(),
		Address:         fmt.Sprintf("127.0.0.1:%d", s.ControllerConfig.APIPort()),
		CACert:          coretesting.CACert,
		ControllerUUID:  s.State.ControllerUUID(),
		ControllerModel: s.State.ModelUUID(),
		AdminPassword:   jujutesting.AdminSecret,
		AgentTag:        agent.Tag().String(),
		AgentPassword:   control.Password,
		AgentNonce:      control.Nonce,
	}
	s.ops["log"] = control.Command(s.log)
	s.ops["start-unit"] = control.Command(s.startUnit)
	roundtrip.AddOps(s.ops, methods)
	s.populate(c)

	control.Repeat(s.tendModels)
	c.Assert(control.Serve(s.description, s.ops), gc.IsNil)
}

// logWarningsToStderr replaces the suite's log, which grows in memory.
func logWarningsToStderr() error {
	loggo.ResetLogging()
	return errors.Join(
		loggo.RegisterWriter("stderr", loggo.NewSimpleWriter(os.Stderr, loggo.DefaultFormatter)),
		loggo.ConfigureLoggers("<root>=WARNING"),
	)
}

func (s *server) inModel(uuid string, run func(*state.State) error) error {
	st, err := s.StatePool.Get(uuid)
	if err != nil {
		return err
	}
	defer st.Release()
	return run(st.State)
}

func (s *server) log(record control.LogRecord) error {
	level, known := loggo.ParseLevel(record.Level)
	if !known {
		return fmt.Errorf("%q is not a log level", record.Level)
	}
	return s.inModel(record.Model, func(st *state.State) error {
		logger := state.NewDbLogger(st)
		defer logger.Close()
		return logger.Log([]corelogger.LogRecord{{
			Time:     time.Now(),
			Entity:   record.Entity,
			Version:  jujuversion.Current,
			Level:    level,
			Module:   record.Module,
			Location: "server.go:1",
			Message:  record.Message,
		}})
	})
}

// startUnit does what must happen before a unit's agent can log in.
func (s *server) startUnit(args control.Unit) error {
	return s.inModel(args.Model, func(st *state.State) error {
		unit, err := st.Unit(args.Unit)
		if err != nil {
			return err
		}
		id, err := unit.AssignedMachineId()
		if err != nil {
			return err
		}
		machine, err := st.Machine(id)
		if err != nil {
			return err
		}
		if !machine.CheckProvisioned(control.Nonce) {
			if err := machine.SetProvisioned(instance.Id("instance-"+id), "", control.Nonce, nil); err != nil {
				return err
			}
		}
		return errors.Join(machine.SetPassword(control.Password), unit.SetPassword(control.Password))
	})
}
