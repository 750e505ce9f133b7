package roundtrip

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// style is a way to fill a type. A call or an item of a bulk call carries
// either a payload or an error, so only `failed` sets those errors.
type style string

const (
	// full gives every field a value of its own.
	full style = "full"
	// zeros points each pointer to a scalar or a list at its zero value.
	zeros style = "zeros"
	// nils leaves those pointers nil.
	nils style = "nils"
	// failed sets the error of the call, or of each item, and nothing beside it.
	failed style = "failed"
)

// literals are samples of the types that have an encoding of their own.
var literals = map[string]string{
	"time.Time":              `"2024-03-01T09:30:00.123456789+13:00"`,
	"version.Number":         `"4.0-beta7.1"`,
	"semversion.Number":      `"4.0-beta7.1"`,
	"version.Binary":         `"3.6.14-ubuntu-amd64"`,
	"semversion.Binary":      `"3.6.14-ubuntu-amd64"`,
	"macaroon.Macaroon":      macaroon,
	"bakery.Macaroon":        `{"m":` + macaroon + `,"v":3,"ns":"std:"}`,
	"assumes.ExpressionTree": `["juju >= 3.1",{"any-of":["k8s-api"]}]`,
	"charm.URL":              `"ch:amd64/postgresql-7"`,
	"json.RawMessage":        `{"raw":[1]}`,
}

const macaroon = `{"l":"here","i":"id","c":[{"i":"caveat"}],"s64":"AQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyA"}`

var deltaKinds = []string{
	"action", "annotation", "application", "applicationOffer", "block", "branch",
	"charm", "machine", "model", "relation", "remoteApplication", "unit",
}

// itemDepth is how deep the items of a reply's list lie: struct, list, item.
const itemDepth = 2

type filler struct {
	style style
	role  role
	// count makes each value differ from the others.
	count int
	// open counts the structs being filled, to cut recursive types short.
	open       map[reflect.Type]int
	sawOutcome bool
}

func (f *filler) fill(v reflect.Value, depth int) error {
	f.count++
	if literal, found := literals[v.Type().String()]; found {
		return json.Unmarshal([]byte(literal), v.Addr().Interface())
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.Type() == reflect.TypeFor[time.Duration]():
		v.SetInt(int64(time.Hour) + int64(f.count))
	case v.CanInt():
		// Negative and huge values catch a number of the wrong signedness.
		v.SetInt(-int64(f.count))
	case v.CanUint():
		v.SetUint(1<<(v.Type().Bits()-1) + uint64(f.count%100))
	case v.CanFloat():
		v.SetFloat(float64(f.count) + 0.5)
	case kind == reflect.String:
		v.SetString(fmt.Sprintf("text-%d", f.count))
	case kind == reflect.Interface:
		// JSON cannot be read into an interface that has methods, such as error.
		if v.NumMethod() == 0 {
			v.Set(reflect.ValueOf(map[string]any{"any": []any{f.count, "text", true}}))
		}
	case kind == reflect.Pointer:
		return f.fillPointer(v, depth)
	case kind == reflect.Slice:
		return f.fillSlice(v, depth)
	case kind == reflect.Map:
		return f.fillMap(v, depth)
	case kind == reflect.Struct:
		return f.fillStruct(v, depth)
	default:
		return fmt.Errorf("cannot fill a %v", v.Type())
	}
	return nil
}

func (f *filler) tooDeep(t reflect.Type) bool {
	return f.open[t] > 1
}

func (f *filler) fillPointer(v reflect.Value, depth int) error {
	target := v.Type().Elem()
	plain := target.Kind() != reflect.Struct
	if f.tooDeep(target) || plain && f.style == nils {
		return nil
	}
	v.Set(reflect.New(target))
	if plain && f.style == zeros {
		if target.Kind() == reflect.Slice {
			v.Elem().Set(reflect.MakeSlice(target, 0, 0))
		}
		return nil
	}
	return f.fill(v.Elem(), depth)
}

func (f *filler) fillSlice(v reflect.Value, depth int) error {
	item := v.Type().Elem()
	if f.tooDeep(item) {
		return nil
	}
	if item.String() == "params.Delta" {
		return f.fillDeltas(v, depth)
	}
	v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	return f.fill(v.Index(0), depth+1)
}

// fillDeltas makes a change and a removal of every kind of entity.
func (f *filler) fillDeltas(v reflect.Value, depth int) error {
	for _, kind := range deltaKinds {
		for _, verb := range []string{"change", "remove"} {
			delta := reflect.New(v.Type().Elem())
			if err := json.Unmarshal(fmt.Appendf(nil, "[%q,%q,{}]", kind, verb), delta.Interface()); err != nil {
				return err
			}
			entity := delta.Elem().FieldByName("Entity").Elem().Elem()
			if err := f.fill(entity, depth+itemDepth); err != nil {
				return err
			}
			v.Set(reflect.Append(v, delta.Elem()))
		}
	}
	return nil
}

func (f *filler) fillMap(v reflect.Value, depth int) error {
	if f.tooDeep(v.Type().Elem()) {
		return nil
	}
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for _, part := range []reflect.Value{key, value} {
		if err := f.fill(part, depth+1); err != nil {
			return err
		}
	}
	v.Set(reflect.MakeMap(v.Type()))
	v.SetMapIndex(key, value)
	return nil
}

func (f *filler) fillStruct(v reflect.Value, depth int) error {
	f.open[v.Type()]++
	defer func() { f.open[v.Type()]-- }()

	outcome, hasOutcome := outcomeOf(v.Type())
	hasOutcome = hasOutcome && f.role != request && depth <= itemDepth
	if hasOutcome && f.style == failed {
		f.sawOutcome = true
		return f.fill(v.FieldByIndex(outcome.Index), itemDepth+1)
	}
	for field, value := range v.Fields() {
		key, embedded := wireKey(field)
		var err error
		switch {
		case key == "-", hasOutcome && field.Name == outcome.Name:
		case f.role == event && (key == "watcher-id" || key == "NotifyWatcherId"):
		case key == "reconfigure-delay":
			// A count of seconds, which is never negative.
			value.SetInt(17)
		case embedded:
			err = f.fill(value, depth)
		default:
			err = f.fill(value, depth+1)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	mirrorShadowed(v)
	return nil
}

// outcomeOf finds the field that says why a call or an item failed. For a
// bundle, that is a list of messages.
func outcomeOf(t reflect.Type) (reflect.StructField, bool) {
	if field, found := t.FieldByName("Errors"); found && field.Type == reflect.TypeFor[[]string]() {
		return field, true
	}
	return t.FieldByName("Error")
}

// mirrorShadowed gives a field that an outer one hides the outer one's value.
// That is how Juju keeps one setting under an old key and a new one.
func mirrorShadowed(v reflect.Value) {
	for field, value := range v.Fields() {
		if !field.Anonymous || value.Kind() != reflect.Struct {
			continue
		}
		for inner, hidden := range value.Fields() {
			outer, found := v.Type().FieldByName(inner.Name)
			if found && len(outer.Index) == 1 && outer.Type == inner.Type && hidden.CanSet() {
				hidden.Set(v.FieldByIndex(outer.Index))
			}
		}
	}
}

// wireKey gives a field's key, which is "-" if it is not sent, and says whether
// the field's own fields stand in its place.
func wireKey(field reflect.StructField) (key string, embedded bool) {
	key, _, _ = strings.Cut(field.Tag.Get("json"), ",")
	switch {
	case !field.IsExported() && !field.Anonymous:
		return "-", false
	case key == "":
		return field.Name, field.Anonymous
	}
	return key, false
}
