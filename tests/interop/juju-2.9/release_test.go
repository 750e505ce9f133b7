// Juju 2.9's fixtures make keys that today's Go refuses.
//go:debug rsa1024min=0

package server

import (
	k8sprovider "github.com/juju/juju/caas/kubernetes/provider"
	k8stesting "github.com/juju/juju/caas/kubernetes/provider/testing"
	"github.com/juju/juju/state"
	"github.com/juju/juju/testing/factory"
	gc "gopkg.in/check.v1"

	"interop/shared/control"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apimachinery/pkg/version"
	fakediscovery "k8s.io/client-go/discovery/fake"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

const podSpec = `
version: 2
containers:
  - name: web
    image: example/web
`

func (s *server) configure(*gc.C) {
	k8sprovider.NewK8sClients = func(config *rest.Config) (kubernetes.Interface, clientset.Interface, dynamic.Interface, error) {
		core, extensions, others, err := k8stesting.NoopFakeK8sClients(config)
		// Juju deploys nothing to a cluster that gives no version.
		core.Discovery().(*fakediscovery.FakeDiscovery).FakedServerVersion = &version.Info{Major: "1", Minor: "23"}
		return core, extensions, others, err
	}
}

// populate adds a Kubernetes model, and a way to add applications without a charm.
func (s *server) populate(c *gc.C) {
	st := s.Factory.MakeCAASModel(c, &factory.ModelParams{Name: "kubernetes"})
	s.description.KubernetesModel = st.ModelUUID()
	c.Assert(st.Close(), gc.IsNil)

	s.ops["add-application"] = control.Command(func(args struct{ Model, Name string }) error {
		return s.inModel(args.Model, func(st *state.State) error { return s.addApplication(c, st, args.Name) })
	})
}

// addApplication adds an application with one unit.
func (s *server) addApplication(c *gc.C, st *state.State, name string) error {
	maker := factory.NewFactory(st, s.StatePool)
	if st.ModelUUID() != s.description.KubernetesModel {
		application := maker.MakeApplication(c, &factory.ApplicationParams{Name: name})
		maker.MakeUnit(c, &factory.UnitParams{Application: application})
		return nil
	}

	charm := maker.MakeCharm(c, &factory.CharmParams{Name: "gitlab", Series: "kubernetes"})
	application := maker.MakeApplication(c, &factory.ApplicationParams{Name: name, Charm: charm})
	if err := application.SetScale(1, 0, true); err != nil {
		return err
	}
	if _, err := application.AddUnit(state.AddUnitParams{}); err != nil {
		return err
	}
	model, err := st.Model()
	if err != nil {
		return err
	}
	caasModel, err := model.CAASModel()
	if err != nil {
		return err
	}
	spec := podSpec
	return caasModel.SetPodSpec(nil, application.ApplicationTag(), &spec)
}

func cleanUp(st *state.State) error {
	return st.Cleanup()
}
