package roundtrip

import (
	"sync"

	"interop/shared/control"
)

// AddOps lets tests fetch the catalog and have their echoes compared.
func AddOps(ops control.Ops, methods func() ([]Method, error)) {
	catalog := sync.OnceValues(func() (*Catalog, error) {
		list, err := methods()
		if err != nil {
			return nil, err
		}
		return NewCatalog(list)
	})
	ops["samples"] = control.Query(func(struct{}) (*Catalog, error) { return catalog() })
	ops["compare"] = control.Query(func(echo Echo) ([]string, error) {
		c, err := catalog()
		if err != nil {
			return nil, err
		}
		return c.Compare(echo)
	})
}
