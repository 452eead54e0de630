import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { clusters } from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';

/** From this minor, a kubelet may be three minors behind the API server in place of two. */
const WIDER_SKEW = 28;

export const versionSkew: IRule = {
  id: 'version-skew',
  severity: Severity.ERROR,
  summary: 'Workers are never newer than their control plane, nor too old for it. An older minor is a warning.',
  check: (manifests) =>
    clusters(manifests).flatMap(({ controlPlane, pools }) =>
      pools.flatMap((pool) => {
        const problem = skewOf(pool.version, controlPlane?.version);
        return problem ? { object: pool.object, field: pool.versionField, ...problem } : [];
      }),
    ),
};

function skewOf(own?: string, controlPlane?: string): Omit<Violation, 'object'> | undefined {
  const worker = parseKubernetesVersion(own)?.minor;
  const master = parseKubernetesVersion(controlPlane)?.minor;
  if (worker === undefined || master === undefined || worker === master) return undefined;
  const both = `The pool runs ${own} and the control plane ${controlPlane}`;
  if (worker > master) {
    return {
      message: `${both}. Cluster API creates no machine that is newer than its control plane.`,
      fix: 'Upgrade the control plane first.',
    };
  }
  const most = master < WIDER_SKEW ? 2 : 3;
  if (master - worker > most) {
    return {
      message: `${both}, but a kubelet may be at most ${most} minors behind.`,
      fix: `Upgrade the pool to 1.${master - most} or later first.`,
    };
  }
  return {
    message: `${both}. Its machines keep running, but kubeadm joins no new one, so it can neither grow nor replace a machine.`,
    fix: `Upgrade the pool to 1.${master} once the control plane has rolled.`,
    severity: Severity.WARNING,
  };
}
