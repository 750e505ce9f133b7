package server

import (
	"github.com/juju/juju/apiserver"
	"github.com/juju/juju/rpc/rpcreflect"

	"interop/shared/roundtrip"
)

// methods lists what the server's RPC layer finds in each facade.
func methods() ([]roundtrip.Method, error) {
	var all []roundtrip.Method
	for _, facade := range apiserver.AllFacades().ListDetails() {
		object := rpcreflect.ObjTypeOf(facade.Type)
		for _, name := range object.MethodNames() {
			method, err := object.Method(name)
			if err != nil {
				return nil, err
			}
			all = append(all, roundtrip.Method{
				Facade: facade.Name, Version: facade.Version, Name: name,
				Params: method.Params, Result: method.Result,
			})
		}
	}
	return all, nil
}
