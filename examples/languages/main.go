// The program of main.ts, in Go.
package main

import (
	pp "example.com/cdk8s-preprovisioned-go/cdk8spreprovisioned"
	"example.com/cdk8s-preprovisioned-go/cdk8spreprovisioned/corev1"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
)

type clusterOwner struct {
	label string
}

func (*clusterOwner) Id() *string           { return jsii.String("cluster-owner") }
func (*clusterOwner) Severity() pp.Severity { return pp.Severity_WARNING }
func (*clusterOwner) Summary() *string      { return jsii.String("Every cluster names its owner.") }

func (rule *clusterOwner) Check(manifests pp.ManifestSet) *[]*pp.Violation {
	violations := []*pp.Violation{}
	for _, cluster := range *manifests.OfKind(jsii.String("Cluster.cluster.x-k8s.io")) {
		if cluster.ValueAt(jsii.String("metadata.labels."+rule.label)) == nil {
			violations = append(violations, &pp.Violation{
				Object:  cluster,
				Field:   jsii.String("metadata.labels"),
				Message: jsii.Sprintf("Nobody owns %s.", *cluster.Name()),
				Fix:     jsii.Sprintf("Add the label %s.", rule.label),
			})
		}
	}
	return &violations
}

func main() {
	defer jsii.Close()
	s := jsii.String

	app := pp.NewFleetApp(nil)
	pp.Checks_Of(app).AddRule(&clusterOwner{label: "owner"})

	inventory := pp.Inventory_FromFile(s("hosts.ini"))
	prod := pp.NewPreprovisionedClusterStack(app, s("prod"), &pp.PreprovisionedClusterStackProps{
		KubernetesVersion: s("1.34.3"),
		Endpoint:          pp.ControlPlaneEndpoint_VirtualIp(s("192.0.2.10"), &pp.VirtualIpOptions{NetworkInterface: s("eth0")}),
		ControlPlane:      &pp.ControlPlaneOptions{Hosts: inventory.Group(s("control_plane"))},
		Olm:               pp.OlmRelease_Upstream(s("1.10.0"), nil),
	})
	prod.AddWorkerPool(s("gpu"), &pp.WorkerPoolOptions{
		Hosts:      inventory.Group(s("workers")),
		Spares:     jsii.Number(1),
		NodeLabels: &map[string]*string{"rack": s("r1"), "accelerator": s("a100")},
	})

	pp.NewOperatorExtension(prod.Workload(), s("queue"), &pp.OperatorExtensionProps{
		InstallNamespace: s("queue"),
		Bundle:           pp.OperatorBundle_FromDirectory(s("bundle")),
	})

	trainer := cdk8s.NewApiObject(prod.Workload(), s("trainer"), &cdk8s.ApiObjectProps{
		ApiVersion: s("v1"),
		Kind:       s("Pod"),
		Metadata:   &cdk8s.ApiObjectMetadata{Name: s("trainer")},
	})
	trainer.AddJsonPatch(cdk8s.JsonPatch_Add(s("/spec"), map[string]any{
		"containers": []any{map[string]any{"name": "main", "image": "registry.example.com/train:1"}},
	}))
	memory := pp.DeviceSelector_Capacity(s("gpu.nvidia.com/memory"), pp.Comparison_AT_LEAST, cdk8s.Size_Gibibytes(jsii.Number(40)))
	pp.NewResourceClaimTemplate(prod.Workload(), s("one-gpu"), &pp.ResourceClaimTemplateProps{
		Requests: &[]*pp.DeviceRequest{{
			Name:        s("gpu"),
			DeviceClass: pp.DeviceClass_FromName(s("gpu.nvidia.com")),
			Selectors:   &[]pp.DeviceSelector{memory},
		}},
	}).AttachTo(trainer, nil)

	settings := corev1.NewConfigMap(prod.Workload(), s("settings"), &corev1.ConfigMapProps{
		Data: &map[string]*string{"resume": s("yes")},
	})
	settings.AddJsonPatch(cdk8s.JsonPatch_Add(s("/data/epochs"), "1_000"))

	app.Synth()
}
