package server

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/canonical/sqlair"
	"github.com/juju/clock"
	"github.com/juju/juju/core/changestream"
	"github.com/juju/juju/core/database"
	"github.com/juju/juju/domain/schema"
	"github.com/juju/juju/internal/database/txn"
	streamworker "github.com/juju/juju/internal/worker/changestream"
)

// databases gives each namespace an SQLite file and a working change stream.
type databases struct {
	dir        string
	controller *store
	// blank is an empty model database. Copying it is far quicker than applying the schema.
	blank *runner

	mutex  sync.Mutex
	models map[string]*store
}

type store struct {
	*runner
	watchable streamworker.WatchableDBWorker
}

// newDatabases takes over the databases that the suite has seeded.
func newDatabases(ctx context.Context, seeded *sql.DB, models ...string) (*databases, error) {
	var path string
	if err := seeded.QueryRowContext(ctx, "SELECT file FROM pragma_database_list").Scan(&path); err != nil {
		return nil, err
	}
	d := &databases{dir: filepath.Dir(path), models: map[string]*store{}}
	var err error
	if d.controller, err = openStore(path); err != nil {
		return nil, err
	}
	for _, uuid := range models {
		if d.models[uuid], err = openStore(filepath.Join(d.dir, uuid)); err != nil {
			return nil, err
		}
	}
	if d.blank, err = openRunner(filepath.Join(d.dir, "blank")); err != nil {
		return nil, err
	}
	_, err = schema.ModelDDL().Ensure(ctx, d.blank)
	return d, err
}

func (d *databases) GetDB(ctx context.Context, namespace string) (database.TxnRunner, error) {
	return d.GetWatchableDB(ctx, namespace)
}

func (d *databases) GetWatchableDB(ctx context.Context, namespace string) (changestream.WatchableDB, error) {
	s, err := d.get(ctx, namespace)
	if err != nil {
		return nil, err
	}
	return s.watchable, nil
}

func (d *databases) get(ctx context.Context, namespace string) (*store, error) {
	if namespace == database.ControllerNS {
		return d.controller, nil
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if s, found := d.models[namespace]; found {
		return s, nil
	}

	listed, err := d.controller.column(ctx, "SELECT namespace FROM namespace_list WHERE namespace = ?", namespace)
	if err != nil {
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("database %q: %w", namespace, database.ErrDBNotFound)
	}
	path := filepath.Join(d.dir, namespace)
	if _, err := d.blank.db.PlainDB().Exec("VACUUM INTO ?", path); err != nil {
		return nil, err
	}
	s, err := openStore(path)
	if err == nil {
		d.models[namespace] = s
	}
	return s, err
}

// drop ends the change stream of a model that is gone.
func (d *databases) drop(namespace string) error {
	d.mutex.Lock()
	s, found := d.models[namespace]
	delete(d.models, namespace)
	d.mutex.Unlock()
	if !found {
		return nil
	}
	s.watchable.Kill()
	return errors.Join(s.watchable.Wait(), s.db.PlainDB().Close())
}

func openStore(path string) (*store, error) {
	r, err := openRunner(path)
	if err != nil {
		return nil, err
	}
	metrics := streamworker.NewMetricsCollector().ForNamespace(filepath.Base(path))
	watchable, err := streamworker.NewWatchableDB("0", r, neverPaused{}, impatient{clock.WallClock}, metrics, log)
	return &store{r, watchable}, err
}

type neverPaused struct{}

func (neverPaused) Changes() (<-chan bool, error) { return nil, nil }

// impatient keeps an idle change stream from backing off to ten seconds.
type impatient struct{ clock.Clock }

func (c impatient) After(d time.Duration) <-chan time.Time {
	if d <= 10*time.Second {
		d = min(d, 250*time.Millisecond)
	}
	return c.Clock.After(d)
}

// runner runs transactions with Juju's own retries.
type runner struct {
	db      *sqlair.DB
	retrier *txn.RetryingTxnRunner
}

func openRunner(path string) (*runner, error) {
	db, err := sql.Open("sqlite3", "file:"+path+"?_foreign_keys=1&_journal_mode=WAL&_synchronous=OFF")
	if err != nil {
		return nil, err
	}
	// A new connection parses the whole schema, so keep those that are open.
	db.SetMaxIdleConns(16)
	return &runner{sqlair.NewDB(db), txn.NewRetryingTxnRunner()}, nil
}

func (r *runner) Txn(ctx context.Context, run func(context.Context, *sqlair.TX) error) error {
	return r.retrier.Retry(ctx, func() error { return r.retrier.Txn(ctx, r.db, run) })
}

func (r *runner) StdTxn(ctx context.Context, run func(context.Context, *sql.Tx) error) error {
	return r.retrier.Retry(ctx, func() error { return r.retrier.StdTxn(ctx, r.db.PlainDB(), run) })
}

func (r *runner) Dying() <-chan struct{} { return nil }

// column runs a query that selects one text column.
func (r *runner) column(ctx context.Context, query string, args ...any) ([]string, error) {
	rows, err := r.db.PlainDB().QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []string
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}
