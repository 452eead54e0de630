// Command argo-sync runs one sync of a folder with gitops-engine, the sync engine of Argo CD.
// It reads a request as JSON from standard input, and prints the result as JSON.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/cache"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/utils/kube"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/utils/tracing"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
)

// The fields are described by SyncOptions and SyncResult in support/argo-cd.ts.
type request struct {
	Kubeconfig, Folder, Name, Namespace string
	Include, Exclude                    string
	Recurse, Prune                      bool
	SyncOptions                         []string
	HealthyWhen                         conditionHealth
	StallSeconds                        float64
}

type result struct {
	Phase     common.OperationPhase `json:"phase"`
	Message   string                `json:"message"`
	Waves     []int                 `json:"waves"`
	Resources []resource            `json:"resources"`
}

type resource struct {
	Group     string                  `json:"group"`
	Kind      string                  `json:"kind"`
	Namespace string                  `json:"namespace"`
	Name      string                  `json:"name"`
	Status    common.ResultCode       `json:"status"`
	Message   string                  `json:"message"`
	Health    health.HealthStatusCode `json:"health,omitempty"`
}

// Argo CD pauses this long after a wave, so that controllers see it before its health is judged.
const waveDelay = 2 * time.Second

func main() {
	var r request
	check(json.NewDecoder(os.Stdin).Decode(&r))
	check(json.NewEncoder(os.Stdout).Encode(run(r)))
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func run(r request) result {
	config := must(clientcmd.BuildConfigFromFlags("", r.Kubeconfig))
	config.QPS = -1
	kubectl := &kube.KubectlCmd{Log: logr.Discard(), Tracer: tracing.NopTracer{}}
	cluster := cache.NewClusterCache(config, cache.SetLogr(logr.Discard()), cache.SetPopulateResourceInfoHandler(
		func(object *unstructured.Unstructured, _ bool) (any, bool) {
			tracked := isTracked(object, r.Name)
			return tracked, tracked
		}))
	check(cluster.EnsureSynced())
	targets := readTargets(r, cluster)
	liveObjects := func() map[kube.ResourceKey]*unstructured.Unstructured {
		return must(cluster.GetManagedLiveObjs(targets, func(each *cache.Resource) bool { return each.Info == true }))
	}

	out := result{Phase: common.OperationRunning, Waves: []int{}, Resources: []resource{}}
	afterWave := sync.WithSyncWaveHook(func(_ common.SyncPhase, wave int, final bool) error {
		out.Waves = append(out.Waves, wave)
		if !final {
			time.Sleep(waveDelay)
		}
		return nil
	})
	var done []common.ResourceSyncResult
	started, progressed := metav1.Now(), time.Now()
	for !out.Phase.Completed() && time.Since(progressed).Seconds() < r.StallSeconds {
		// A context keeps the live objects that it was made with, so each step needs a new one.
		state := sync.Reconcile(targets, liveObjects(), r.Namespace, cluster)
		options := append(engineOptions(r), afterWave, sync.WithInitialState(out.Phase, out.Message, done, started))
		step, cleanUp, err := sync.NewSyncContext("HEAD", state, config, config, kubectl, r.Namespace, options...)
		check(err)
		step.Sync()
		cleanUp()
		before := out.Message
		if out.Phase, out.Message, done = step.GetState(); out.Message != before {
			progressed = time.Now()
		} else {
			time.Sleep(250 * time.Millisecond)
		}
	}

	live := liveObjects()
	for _, each := range done {
		key := each.ResourceKey
		entry := resource{key.Group, key.Kind, key.Namespace, key.Name, each.Status, each.Message, ""}
		if object := live[key]; object != nil {
			if status, _ := health.GetResourceHealth(object, r.HealthyWhen); status != nil {
				entry.Health = status.Status
			}
		}
		out.Resources = append(out.Resources, entry)
	}
	return out
}

// engineOptions turns an Application's sync options into the engine's. One that it does not know is an error.
func engineOptions(r request) []sync.SyncOpt {
	propagation := func(policy metav1.DeletionPropagation) sync.SyncOpt {
		return sync.WithPrunePropagationPolicy(&policy)
	}
	known := map[string]sync.SyncOpt{
		"ClientSideApplyMigration=false":    sync.WithClientSideApplyMigration(false, ""),
		"Prune=confirm":                     sync.WithDefaultPruneOption(new("confirm")),
		"Prune=false":                       sync.WithDefaultPruneOption(new("false")),
		"PruneLast=true":                    sync.WithPruneLast(true),
		"PrunePropagationPolicy=background": propagation(metav1.DeletePropagationBackground),
		"PrunePropagationPolicy=foreground": propagation(metav1.DeletePropagationForeground),
		"PrunePropagationPolicy=orphan":     propagation(metav1.DeletePropagationOrphan),
		"Replace=true":                      sync.WithReplace(true),
		"ServerSideApply=true":              sync.WithServerSideApply(true),
		"SkipDryRunOnMissingResource=true":  sync.WithSkipDryRunOnMissingResource(true),
		"Validate=false":                    sync.WithManifestValidation(false),
	}
	options := []sync.SyncOpt{
		sync.WithLogr(logr.Discard()),
		sync.WithPrune(r.Prune),
		sync.WithHealthOverride(r.HealthyWhen),
		sync.WithServerSideApplyManager("argocd-controller"),
		propagation(metav1.DeletePropagationForeground),
	}
	for _, name := range r.SyncOptions {
		if known[name] == nil {
			check(fmt.Errorf("argo-sync does not know the sync option %s", name))
		}
		options = append(options, known[name])
	}
	return options
}

// conditionHealth stands in for Argo CD's Lua checks, which are no part of the engine.
// It maps "Kind.group" to the condition that must be true.
type conditionHealth map[string]string

func (h conditionHealth) GetResourceHealth(object *unstructured.Unstructured) (*health.HealthStatus, error) {
	wanted, listed := h[object.GroupVersionKind().GroupKind().String()]
	if !listed {
		return nil, nil
	}
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	if slices.ContainsFunc(conditions, func(each any) bool {
		condition, _ := each.(map[string]any)
		return condition["type"] == wanted && strings.EqualFold(fmt.Sprint(condition["status"]), "true")
	}) {
		return &health.HealthStatus{Status: health.HealthStatusHealthy}, nil
	}
	return &health.HealthStatus{Status: health.HealthStatusProgressing, Message: "waiting for " + wanted}, nil
}
