// Prints the name and type of every field in the specs of Flux's Go types, as JSON by API version and kind.
package main

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"

	helm "github.com/fluxcd/helm-controller/api/v2"
	automation "github.com/fluxcd/image-automation-controller/api/v1"
	reflector "github.com/fluxcd/image-reflector-controller/api/v1"
	notification "github.com/fluxcd/notification-controller/api/v1"
	notificationbeta "github.com/fluxcd/notification-controller/api/v1beta3"
	source "github.com/fluxcd/source-controller/api/v1"
)

var specs = map[string]any{
	"v2 HelmRelease":           helm.HelmReleaseSpec{},
	"v1 Bucket":                source.BucketSpec{},
	"v1 HelmChart":             source.HelmChartSpec{},
	"v1 HelmRepository":        source.HelmRepositorySpec{},
	"v1 ImagePolicy":           reflector.ImagePolicySpec{},
	"v1 ImageRepository":       reflector.ImageRepositorySpec{},
	"v1 ImageUpdateAutomation": automation.ImageUpdateAutomationSpec{},
	"v1 Receiver":              notification.ReceiverSpec{},
	"v1beta3 Alert":            notificationbeta.AlertSpec{},
	"v1beta3 Provider":         notificationbeta.ProviderSpec{},
}

func describe(t reflect.Type, path string, types map[string]string) {
	switch {
	case t.Kind() == reflect.Pointer:
		describe(t.Elem(), path, types)
	case t.Name() == "JSON":
		types[path] = "any"
	case t.Name() == "Duration", t.Kind() == reflect.String:
		types[path] = "string"
	case t.Kind() == reflect.Bool:
		types[path] = "boolean"
	case t.Kind() == reflect.Slice:
		describe(t.Elem(), path+"[]", types)
	case t.Kind() == reflect.Map:
		describe(t.Elem(), path+".*", types)
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			describe(field.Type, strings.TrimSuffix(path+"."+name, "."), types)
		}
	case strings.HasPrefix(t.Kind().String(), "int"):
		types[path] = "integer"
	default:
		types[path] = t.Kind().String()
	}
}

func main() {
	kinds := map[string]map[string]string{}
	for kind, spec := range specs {
		kinds[kind] = map[string]string{}
		describe(reflect.TypeOf(spec), "spec", kinds[kind])
	}
	if err := json.NewEncoder(os.Stdout).Encode(kinds); err != nil {
		panic(err)
	}
}
