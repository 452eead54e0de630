"""The program of main.ts, in Python."""

import cdk8s_preprovisioned as pp
import jsii
from cdk8s import ApiObject, ApiObjectMetadata, JsonPatch, Size
from cdk8s_preprovisioned import core_v1


@jsii.implements(pp.IRule)
class ClusterOwner:
    @property
    def id(self) -> str:
        return "cluster-owner"

    @property
    def severity(self) -> pp.Severity:
        return pp.Severity.WARNING

    @property
    def summary(self) -> str:
        return "Every cluster names its owner."

    def check(self, manifests: pp.ManifestSet) -> list[pp.Violation]:
        return [
            pp.Violation(
                object=cluster,
                field="metadata.labels",
                message=f"Nobody owns {cluster.name}.",
                fix="Add the label owner.",
            )
            for cluster in manifests.of_kind("Cluster.cluster.x-k8s.io")
            if cluster.value_at("metadata.labels.owner") is None
        ]


app = pp.FleetApp()
pp.Checks.of(app).add_rule(ClusterOwner())

inventory = pp.Inventory.from_file("hosts.ini")
prod = pp.PreprovisionedClusterStack(
    app,
    "prod",
    kubernetes_version="1.34.3",
    endpoint=pp.ControlPlaneEndpoint.virtual_ip("192.0.2.10", network_interface="eth0"),
    control_plane=pp.ControlPlaneOptions(hosts=inventory.group("control_plane")),
    olm=pp.OlmRelease.upstream("1.10.0"),
)
prod.add_worker_pool(
    "gpu",
    hosts=inventory.group("workers"),
    spares=1,
    node_labels={"rack": "r1", "accelerator": "a100"},
)

pp.OperatorExtension(
    prod.workload,
    "queue",
    install_namespace="queue",
    bundle=pp.OperatorBundle.from_directory("bundle"),
)

trainer = ApiObject(prod.workload, "trainer", api_version="v1", kind="Pod", metadata=ApiObjectMetadata(name="trainer"))
trainer.add_json_patch(
    JsonPatch.add("/spec", {"containers": [{"name": "main", "image": "registry.example.com/train:1"}]})
)
pp.ResourceClaimTemplate(
    prod.workload,
    "one-gpu",
    requests=[
        pp.DeviceRequest(
            name="gpu",
            device_class=pp.DeviceClass.from_name("gpu.nvidia.com"),
            selectors=[pp.DeviceSelector.capacity("gpu.nvidia.com/memory", pp.Comparison.AT_LEAST, Size.gibibytes(40))],
        )
    ],
).attach_to(trainer)

settings = core_v1.ConfigMap(prod.workload, "settings", data={"resume": "yes"})
settings.add_json_patch(JsonPatch.add("/data/epochs", "1_000"))

app.synth()
