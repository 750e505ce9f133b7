// The lab's cloud, which `cargo xtask lab` compiles into Juju's agent in place of the real clouds.
//
// An instance is a directory /cloud/instances/N. While it holds a file named "running", the lab's
// supervisor runs a machine for it at 10.77.0.N. What differs between releases is in juju-*.go.
package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/juju/juju/core/instance"
	"github.com/juju/juju/core/network"
	"github.com/juju/juju/core/status"
	"github.com/juju/juju/environs"
	"github.com/juju/juju/environs/imagemetadata"
	"github.com/juju/juju/environs/instances"
	"github.com/juju/juju/environs/manual/sshprovisioner"
	"github.com/juju/juju/environs/tools"
)

const (
	instancesDir = "/cloud/instances"
	subnetPrefix = "10.77.0."
	// The bridge is 1 and the client machine is 2.
	firstNumber = 3
	lastNumber  = 254
)

func init() {
	environs.RegisterProvider(cloudType, labProvider{})
	// Juju would otherwise look for agents and images on the internet.
	tools.DefaultBaseURL = "file:///opt/lab/metadata"
	imagemetadata.DefaultUbuntuBaseURL = ""
}

// labProvider is the provider for existing machines, extended to start new ones.
type labProvider struct{ baseProvider }

type labEnviron struct {
	environs.NetworkingEnviron
	// The address of the machine that the controller was bootstrapped onto.
	bootstrapAddress string
}

func extend(base environs.Environ, args environs.OpenParams) environs.Environ {
	endpoint := args.Cloud.Endpoint
	return labEnviron{base.(environs.NetworkingEnviron), endpoint[strings.Index(endpoint, "@")+1:]}
}

func (labEnviron) Provider() environs.EnvironProvider { return labProvider{} }

func (labEnviron) PrecheckInstance(callContext, environs.PrecheckInstanceParams) error { return nil }

func (e labEnviron) StartInstance(_ callContext, args environs.StartInstanceParams) (*environs.StartInstanceResult, error) {
	if err := args.InstanceConfig.SetTools(args.Tools); err != nil {
		return nil, err
	}
	if err := finishInstanceConfig(args.InstanceConfig, e.Config()); err != nil {
		return nil, err
	}
	userData, err := sshprovisioner.ProvisioningScript(args.InstanceConfig)
	if err != nil {
		return nil, err
	}
	id, err := reserveInstance()
	if err != nil {
		return nil, err
	}
	write := func(name, content string) error { return os.WriteFile(instanceFile(id, name), []byte(content), 0o644) }
	if err := errors.Join(write("model", e.Config().UUID()), write("user-data", userData), write("running", "")); err != nil {
		return nil, err
	}
	arch := runtime.GOARCH
	return &environs.StartInstanceResult{Instance: e.instance(id), Hardware: &instance.HardwareCharacteristics{Arch: &arch}}, nil
}

func reserveInstance() (instance.Id, error) {
	for number := firstNumber; number <= lastNumber; number++ {
		id := strconv.Itoa(number)
		if err := os.Mkdir(filepath.Join(instancesDir, id), 0o755); !os.IsExist(err) {
			return instance.Id(id), err
		}
	}
	return "", errors.New("the lab has no address left")
}

func instanceFile(id instance.Id, name string) string {
	return filepath.Join(instancesDir, filepath.Base(string(id)), name)
}

func (labEnviron) StopInstances(_ callContext, ids ...instance.Id) error {
	for _, id := range ids {
		if err := os.Remove(instanceFile(id, "running")); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}

func (e labEnviron) Destroy(ctx callContext) error {
	all, err := e.AllInstances(ctx)
	for _, each := range all {
		err = errors.Join(err, e.StopInstances(ctx, each.Id()))
	}
	return err
}

func (e labEnviron) AllInstances(callContext) ([]instances.Instance, error) {
	running, err := filepath.Glob(instanceFile("*", "running"))
	var all []instances.Instance
	for _, path := range running {
		id := instance.Id(filepath.Base(filepath.Dir(path)))
		if model, err := os.ReadFile(instanceFile(id, "model")); err == nil && string(model) == e.Config().UUID() {
			all = append(all, e.instance(id))
		}
	}
	return all, err
}

func (e labEnviron) AllRunningInstances(ctx callContext) ([]instances.Instance, error) {
	return e.AllInstances(ctx)
}

func (e labEnviron) Instances(_ callContext, ids []instance.Id) ([]instances.Instance, error) {
	var found []instances.Instance
	for _, id := range ids {
		found = append(found, e.instance(id))
	}
	return found, nil
}

func (e labEnviron) NetworkInterfaces(_ callContext, ids []instance.Id) ([]network.InterfaceInfos, error) {
	var all []network.InterfaceInfos
	for _, id := range ids {
		all = append(all, network.InterfaceInfos{{
			InterfaceName: "eth0",
			InterfaceType: network.EthernetDevice,
			Origin:        network.OriginProvider,
			Addresses:     e.instance(id).addresses(),
		}})
	}
	return all, nil
}

func (e labEnviron) instance(id instance.Id) labInstance {
	if id == bootstrapInstance {
		return labInstance{id, e.bootstrapAddress}
	}
	return labInstance{id, subnetPrefix + string(id)}
}

type labInstance struct {
	id      instance.Id
	address string
}

func (i labInstance) Id() instance.Id { return i.id }

func (labInstance) Status(callContext) instance.Status {
	return instance.Status{Status: status.Running, Message: "Running"}
}

func (i labInstance) Addresses(callContext) (network.ProviderAddresses, error) {
	return i.addresses(), nil
}

func (i labInstance) addresses() network.ProviderAddresses {
	address := network.NewMachineAddress(i.address, network.WithCIDR(subnetPrefix+"0/24"))
	return network.ProviderAddresses{address.AsProviderAddress()}
}
