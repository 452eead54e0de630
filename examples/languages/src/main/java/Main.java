import com.example.cdk8s.preprovisioned.*;
import com.example.cdk8s.preprovisioned.core_v1.ConfigMap;
import java.util.List;
import java.util.Map;
import org.cdk8s.ApiObject;
import org.cdk8s.ApiObjectMetadata;
import org.cdk8s.JsonPatch;
import org.cdk8s.Size;

/** The program of main.ts, in Java. */
public final class Main {
  public static final class ClusterOwner implements IRule {
    @Override
    public String getId() {
      return "cluster-owner";
    }

    @Override
    public Severity getSeverity() {
      return Severity.WARNING;
    }

    @Override
    public String getSummary() {
      return "Every cluster names its owner.";
    }

    @Override
    public List<Violation> check(ManifestSet manifests) {
      return manifests.ofKind("Cluster.cluster.x-k8s.io").stream()
          .filter(cluster -> cluster.valueAt("metadata.labels.owner") == null)
          .map(cluster -> Violation.builder()
              .object(cluster)
              .field("metadata.labels")
              .message("Nobody owns " + cluster.getName() + ".")
              .fix("Add the label owner.")
              .build())
          .toList();
    }
  }

  public static void main(String[] args) {
    var app = new FleetApp();
    Checks.of(app).addRule(new ClusterOwner());

    var inventory = Inventory.fromFile("hosts.ini");
    var prod = PreprovisionedClusterStack.Builder.create(app, "prod")
        .kubernetesVersion("1.34.3")
        .endpoint(ControlPlaneEndpoint.virtualIp("192.0.2.10", VirtualIpOptions.builder().networkInterface("eth0").build()))
        .controlPlane(ControlPlaneOptions.builder().hosts(inventory.group("control_plane")).build())
        .olm(OlmRelease.upstream("1.10.0"))
        .build();
    prod.addWorkerPool("gpu", WorkerPoolOptions.builder()
        .hosts(inventory.group("workers"))
        .spares(1)
        .nodeLabels(Map.of("rack", "r1", "accelerator", "a100"))
        .build());

    OperatorExtension.Builder.create(prod.getWorkload(), "queue")
        .installNamespace("queue")
        .bundle(OperatorBundle.fromDirectory("bundle"))
        .build();

    var trainer = ApiObject.Builder.create(prod.getWorkload(), "trainer")
        .apiVersion("v1")
        .kind("Pod")
        .metadata(ApiObjectMetadata.builder().name("trainer").build())
        .build();
    trainer.addJsonPatch(JsonPatch.add("/spec",
        Map.of("containers", List.of(Map.of("name", "main", "image", "registry.example.com/train:1")))));
    ResourceClaimTemplate.Builder.create(prod.getWorkload(), "one-gpu")
        .requests(List.of(DeviceRequest.builder()
            .name("gpu")
            .deviceClass(DeviceClass.fromName("gpu.nvidia.com"))
            .selectors(List.of(DeviceSelector.capacity("gpu.nvidia.com/memory", Comparison.AT_LEAST, Size.gibibytes(40))))
            .build()))
        .build()
        .attachTo(trainer);

    var settings = ConfigMap.Builder.create(prod.getWorkload(), "settings").data(Map.of("resume", "yes")).build();
    settings.addJsonPatch(JsonPatch.add("/data/epochs", "1_000"));

    app.synth();
  }
}
