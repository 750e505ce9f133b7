package main

import (
	"context"
	"database/sql"

	"github.com/mattn/go-sqlite3"

	"github.com/juju/juju/environs"
	"github.com/juju/juju/internal/cloudconfig/instancecfg"
	"github.com/juju/juju/internal/provider/unmanaged"
)

const (
	// Juju 4 has a fixed table of cloud types, so the lab borrows one that it does not link.
	cloudType         = "oci"
	bootstrapInstance = unmanaged.BootstrapInstanceId
)

type (
	baseProvider = unmanaged.UnmanagedProvider
	callContext  = context.Context
)

var finishInstanceConfig = instancecfg.FinishInstanceConfig

// Built without Dqlite, Juju opens plain SQLite. This sets up each connection as Dqlite would.
func init() {
	db, err := sql.Open("sqlite3", "")
	if err != nil {
		panic(err)
	}
	db.Driver().(*sqlite3.SQLiteDriver).ConnectHook = func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec("PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; PRAGMA foreign_keys=ON", nil)
		return err
	}
}

func (p labProvider) Open(ctx context.Context, args environs.OpenParams, invalidator environs.CredentialInvalidator) (environs.Environ, error) {
	base, err := p.baseProvider.Open(ctx, args, invalidator)
	if err != nil {
		return nil, err
	}
	return extend(base, args), nil
}
