package roundtrip

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// differences walks two values of one type. It takes a nil list or map for an
// empty one, as Juju does, but never a nil pointer for a pointer to zero.
func differences(path string, sent, got reflect.Value) []string {
	if instant, ok := sent.Interface().(time.Time); ok {
		return unless(instant.Equal(got.Interface().(time.Time)), path, sent, got)
	}
	if _, opaque := literals[sent.Type().String()]; opaque {
		return unless(show(sent) == show(got), path, sent, got)
	}
	var found []string
	switch sent.Kind() {
	case reflect.Pointer, reflect.Interface:
		if sent.IsNil() || got.IsNil() || sent.Elem().Type() != got.Elem().Type() {
			return unless(sent.IsNil() && got.IsNil(), path, sent, got)
		}
		return differences(path, sent.Elem(), got.Elem())
	case reflect.Slice:
		if sent.Len() != got.Len() {
			return unless(false, path, sent, got)
		}
		for i := range sent.Len() {
			found = append(found, differences(path+"[]", sent.Index(i), got.Index(i))...)
		}
	case reflect.Map:
		if sent.Len() != got.Len() {
			return unless(false, path, sent, got)
		}
		for key, value := range sent.Seq2() {
			other := got.MapIndex(key)
			if !other.IsValid() {
				return unless(false, path, sent, got)
			}
			found = append(found, differences(path+".*", value, other)...)
		}
	case reflect.Struct:
		for field, value := range sent.Fields() {
			if key, _ := wireKey(field); key != "-" {
				found = append(found, differences(path+"."+key, value, got.FieldByIndex(field.Index))...)
			}
		}
	default:
		return unless(sent.Equal(got), path, sent, got)
	}
	return found
}

func unless(same bool, path string, sent, got reflect.Value) []string {
	if same {
		return nil
	}
	return []string{fmt.Sprintf("%s: sent %.80s, got %.80s", path, show(sent), show(got))}
}

func show(v reflect.Value) string {
	// Some types marshal only through a pointer.
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	text, err := json.Marshal(pointer.Interface())
	if err != nil {
		return err.Error()
	}
	return string(text)
}
