package server

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/juju/clock"
	"github.com/juju/errors"
	"github.com/juju/juju/core/changestream"
	"github.com/juju/juju/core/database"
	corelogger "github.com/juju/juju/core/logger"
	"github.com/juju/juju/core/model"
	coreobjectstore "github.com/juju/juju/core/objectstore"
	"github.com/juju/juju/core/providertracker"
	"github.com/juju/juju/core/trace"
	domainservices "github.com/juju/juju/domain/services"
	"github.com/juju/juju/environs"
	"github.com/juju/juju/environs/config"
	internallease "github.com/juju/juju/internal/lease"
	internallogger "github.com/juju/juju/internal/logger"
	"github.com/juju/juju/internal/logsink"
	"github.com/juju/juju/internal/objectstore"
	objectstoretesting "github.com/juju/juju/internal/objectstore/testing"
	"github.com/juju/juju/internal/services"
	sshimporter "github.com/juju/juju/internal/ssh/importer"
	"github.com/juju/juju/internal/storage"
	dummystorage "github.com/juju/juju/internal/storage/provider/dummy"
	coretesting "github.com/juju/juju/internal/testing"
	servicesworker "github.com/juju/juju/internal/worker/domainservices"
	"github.com/juju/juju/internal/worker/lease"
	"github.com/prometheus/client_golang/prometheus"
)

var log = internallogger.GetLogger("juju.interop")

// backing is what a controller's workers would hand to the API server. Juju's
// own fixture has stubs here, on which uploads, watchers and removals fail.
type backing struct {
	*databases
	services.DomainServicesGetter
	leases          *lease.Manager
	logs            *logsink.LogSink
	dir             string
	controllerModel model.UUID

	storesMutex sync.Mutex
	stores      map[string]coreobjectstore.ObjectStore
}

func newBacking(dbs *databases, dir string, controllerModel model.UUID) (*backing, error) {
	b := &backing{databases: dbs, dir: dir, controllerModel: controllerModel, stores: map[string]coreobjectstore.ObjectStore{}}

	logFile, err := os.Create(filepath.Join(dir, "logsink.log"))
	if err != nil {
		return nil, err
	}
	b.logs = logsink.NewLogSink(logFile, 1, coretesting.ShortWait, clock.WallClock)

	b.leases, err = lease.NewManager(lease.ManagerConfig{
		SecretaryFinder:      internallease.NewSecretaryFinder(coretesting.ControllerTag.Id()),
		Store:                lease.NewStore(dbs, log),
		Logger:               log,
		Clock:                clock.WallClock,
		MaxSleep:             coretesting.LongWait,
		EntityUUID:           coretesting.ControllerTag.Id(),
		PrometheusRegisterer: prometheus.NewRegistry(),
		Tracer:               trace.NoopTracer{},
	})
	if err != nil {
		return nil, err
	}

	controller := servicesworker.NewControllerDomainServices(dbs, controllerStore{b}, clock.WallClock, log, b)
	b.DomainServicesGetter = servicesworker.NewDomainServicesGetter(
		controller, dbs, servicesworker.NewProviderTrackerModelDomainServices,
		b, b, b, sshimporter.NewImporter(http.DefaultClient), b.leases, b, http.DefaultClient, dir, clock.WallClock, b,
	)
	return b, nil
}

func (b *backing) GetObjectStore(_ context.Context, namespace string) (coreobjectstore.ObjectStore, error) {
	if namespace == database.ControllerNS {
		namespace = b.controllerModel.String()
	}
	b.storesMutex.Lock()
	defer b.storesMutex.Unlock()
	if store, found := b.stores[namespace]; found {
		return store, nil
	}
	metadata := domainservices.NewObjectStoreServices(
		changestream.NewWatchableDBFactoryForNamespace(b.GetWatchableDB, database.ControllerNS),
		changestream.NewWatchableDBFactoryForNamespace(b.GetWatchableDB, namespace),
		clock.WallClock, log,
	)
	store, err := objectstore.ObjectStoreFactory(context.Background(), objectstore.DefaultBackendType(), namespace,
		objectstore.WithRootDir(b.dir),
		objectstore.WithMetadataService(storeMetadata{metadata}),
		objectstore.WithClaimer(objectstoretesting.MemoryClaimer()),
		objectstore.WithLogger(log),
		objectstore.WithClock(clock.WallClock),
		objectstore.WithControllerNodeID("0"),
	)
	if err != nil {
		return nil, err
	}
	b.stores[namespace] = store
	return store, nil
}

type storeMetadata struct{ services services.ObjectStoreServices }

func (m storeMetadata) ObjectStore() coreobjectstore.RemoteObjectStoreMetadata {
	return m.services.ObjectStore()
}

type controllerStore struct{ backing *backing }

func (s controllerStore) GetObjectStore(ctx context.Context) (coreobjectstore.ObjectStore, error) {
	return s.backing.GetObjectStore(ctx, database.ControllerNS)
}

func (b *backing) GetStorageRegistry(context.Context, string) (storage.ProviderRegistry, error) {
	return dummystorage.StorageProviders(), nil
}

func (b *backing) ProviderForModel(ctx context.Context, uuid string) (providertracker.Provider, error) {
	settings, err := config.New(config.UseDefaults, coretesting.FakeConfig().Merge(coretesting.Attrs{"type": "dummy", "uuid": uuid}))
	if err != nil {
		return nil, err
	}
	provider, err := environs.Provider("dummy")
	if err != nil {
		return nil, err
	}
	return environs.Open(ctx, provider, environs.OpenParams{Config: settings}, environs.NoopCredentialInvalidator())
}

func (b *backing) EphemeralProviderFromConfig(ctx context.Context, c providertracker.EphemeralProviderConfig) (providertracker.Provider, error) {
	if c.CloudSpec.Type != "dummy" {
		return nil, errors.NotSupportedf("a cloud of type %q", c.CloudSpec.Type)
	}
	return b.ProviderForModel(ctx, c.ModelConfig.UUID())
}

func (b *backing) ClusterDetails(context.Context) ([]database.ClusterNodeInfo, error) {
	return nil, nil
}

func (b *backing) GetLogWriter(context.Context, model.UUID) (corelogger.LogWriter, error) {
	return b.logs, nil
}

func (b *backing) GetLoggerContext(context.Context, model.UUID) (corelogger.LoggerContext, error) {
	return internallogger.DefaultContext(), nil
}
