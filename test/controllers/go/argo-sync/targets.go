package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/utils/kube"
	"github.com/gobwas/glob"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const trackingAnnotation = "argocd.argoproj.io/tracking-id"

// readTargets reads the folder as a directory source, and gives each object its namespace and tracking annotation.
func readTargets(r request, scopes kube.ResourceInfoProvider) []*unstructured.Unstructured {
	var targets []*unstructured.Unstructured
	folder := os.DirFS(r.Folder)
	check(fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isSelected(r, file) {
			targets = append(targets, must(kube.SplitYAML(must(fs.ReadFile(folder, file))))...)
		}
		return err
	}))
	for _, object := range targets {
		if !kube.IsNamespacedOrUnknown(scopes, object.GroupVersionKind().GroupKind()) {
			object.SetNamespace("")
		} else if object.GetNamespace() == "" {
			object.SetNamespace(r.Namespace)
		}
		// Argo CD does not track a CRD, and so never prunes one.
		if !kube.IsCRD(object) {
			id := trackingID(object, r.Name)
			check(unstructured.SetNestedField(object.Object, id, "metadata", "annotations", trackingAnnotation))
		}
	}
	return targets
}

func isSelected(r request, file string) bool {
	matches := func(pattern string) bool { return must(glob.Compile(pattern)).Match(file) }
	return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file)) &&
		(r.Recurse || !strings.Contains(file, "/")) &&
		(r.Include == "" || matches(r.Include)) &&
		(r.Exclude == "" || !matches(r.Exclude))
}

func trackingID(object *unstructured.Unstructured, application string) string {
	key := kube.GetResourceKey(object)
	return fmt.Sprintf("%s:%s/%s:%s/%s", application, key.Group, key.Kind, key.Namespace, key.Name)
}

// isTracked is false for an object that only carries a copy of another's annotation.
func isTracked(object *unstructured.Unstructured, application string) bool {
	id := object.GetAnnotations()[trackingAnnotation]
	if object.GetNamespace() != "" {
		return id == trackingID(object, application)
	}
	// An object whose kind was unknown at first has a namespace in its annotation, though it has none itself.
	return strings.HasPrefix(id, strings.TrimSuffix(trackingID(object, application), "/"+object.GetName())) &&
		strings.HasSuffix(id, "/"+object.GetName())
}
