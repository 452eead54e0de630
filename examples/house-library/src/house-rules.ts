import { Checks, type IRule, type Manifest, Severity } from 'cdk8s-preprovisioned';
import type { IConstruct } from 'constructs';

/** The kinds that set up a kubelet, each with its kubeadm spec. */
const KUBEADM_SPECS = {
  'KubeadmControlPlane.controlplane.cluster.x-k8s.io': 'spec.kubeadmConfigSpec',
  'KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io': 'spec.template.spec',
};
const FLAG = 'protect-kernel-defaults';

/** A pool's own flags replace the stack's, so having a `CisHardening` proves nothing. The final objects do. */
const hardenedKubelets: IRule = {
  id: 'hardened-kubelets',
  severity: Severity.ERROR,
  summary: "No kubelet may change the kernel's settings.",
  check: (manifests) =>
    Object.entries(KUBEADM_SPECS).flatMap(([kind, spec]) => {
      const field = `${spec}.joinConfiguration.nodeRegistration.kubeletExtraArgs`;
      return manifests
        .ofKind(kind)
        .filter((object) => flagOf(object, field) !== 'true')
        .map((object) => ({
          object,
          field,
          message: `These kubelets run without ${FLAG}.`,
          fix: 'Add a CisHardening to the stack, and leave that flag to it.',
        }));
    }),
};

/** Cluster API v1beta1 has flags in a map, and v1beta2 in a list. */
function flagOf(object: Manifest, field: string): unknown {
  const flags = object.valueAt(field);
  return Array.isArray(flags) ? flags.find(({ name }) => name === FLAG)?.value : object.valueAt(`${field}.${FLAG}`);
}

/**
 * What every program of ours must obey.
 */
export class HouseRules {
  /**
   * Adds our rule to a scope, such as the app. Nothing in that scope can suppress it, or `plain-text-secret`.
   */
  public static enforceOn(scope: IConstruct): void {
    const checks = Checks.of(scope);
    checks.addRule(hardenedKubelets);
    checks.enforce(hardenedKubelets.id);
    checks.enforce('plain-text-secret');
  }

  private constructor() {}
}
