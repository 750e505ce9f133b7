// Package roundtrip checks another program's idea of Juju's wire types against
// the types themselves. It makes sample values by reflection, and says what
// differs when a sample comes back after being decoded and encoded again.
package roundtrip

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Method is one method of one facade version. A type is nil if it has none.
type Method struct {
	Facade         string
	Version        int
	Name           string
	Params, Result reflect.Type
}

// Catalog lists a server's methods and the samples of their types.
type Catalog struct {
	Methods []entry  `json:"methods"`
	Samples []sample `json:"samples"`
	known   map[subject][]int
}

// entry refers to samples by their place in the catalog.
type entry struct {
	Facade  string `json:"facade"`
	Version int    `json:"version"`
	Name    string `json:"name"`
	Params  []int  `json:"params"`
	Result  []int  `json:"result"`
}

type sample struct {
	Type  string          `json:"type"`
	Style style           `json:"style"`
	JSON  json.RawMessage `json:"json"`
	of    reflect.Type
}

// role is the part that a type plays in a method.
type role int

const (
	request role = iota
	reply
	// event is the reply to a watcher's Next, which never repeats the watcher's id.
	event
)

type subject struct {
	of   reflect.Type
	role role
}

// NewCatalog makes the samples for every type of the methods.
func NewCatalog(methods []Method) (*Catalog, error) {
	c := &Catalog{known: map[subject][]int{}}
	for _, method := range methods {
		resultRole := reply
		if method.Name == "Next" {
			resultRole = event
		}
		params, err := c.samplesOf(subject{method.Params, request})
		if err != nil {
			return nil, err
		}
		result, err := c.samplesOf(subject{method.Result, resultRole})
		if err != nil {
			return nil, err
		}
		c.Methods = append(c.Methods, entry{method.Facade, method.Version, method.Name, params, result})
	}
	return c, nil
}

func (c *Catalog) samplesOf(s subject) ([]int, error) {
	if places, found := c.known[s]; found || s.of == nil {
		return places, nil
	}
	var places []int
	for _, style := range []style{full, zeros, nils, failed} {
		value := reflect.New(s.of)
		f := filler{style: style, role: s.role, open: map[reflect.Type]int{}}
		if err := f.fill(value.Elem(), 0); err != nil {
			return nil, fmt.Errorf("filling %v: %w", s.of, err)
		}
		if style == failed && !f.sawOutcome {
			continue
		}
		text, err := json.Marshal(value.Interface())
		if err != nil {
			return nil, fmt.Errorf("marshalling %v: %w", s.of, err)
		}
		places = append(places, len(c.Samples))
		c.Samples = append(c.Samples, sample{s.of.String(), style, text, s.of})
	}
	c.known[s] = places
	return places, nil
}

// Echo is a sample as the other program encoded it.
type Echo struct {
	Sample int
	JSON   json.RawMessage
}

// Compare reads an echo as Juju would, and lists what was lost or changed.
func (c *Catalog) Compare(echo Echo) ([]string, error) {
	if echo.Sample < 0 || echo.Sample >= len(c.Samples) {
		return nil, fmt.Errorf("there is no sample %d", echo.Sample)
	}
	sample := c.Samples[echo.Sample]
	sent, got := reflect.New(sample.of), reflect.New(sample.of)
	if err := json.Unmarshal(sample.JSON, sent.Interface()); err != nil {
		return nil, fmt.Errorf("reading the sample of %s: %w", sample.Type, err)
	}
	if err := json.Unmarshal(echo.JSON, got.Interface()); err != nil {
		return []string{"Juju cannot read it: " + err.Error()}, nil
	}
	return differences("", sent.Elem(), got.Elem()), nil
}
