import { DEVICE_TAINT_RULE } from '../../../kubernetes/device-kinds';
import { DRA_GATE, DraFeature, draSwitches, FIRST_DRA_MINOR, TAINT_RULES_GATE } from '../../../kubernetes/dra-releases';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import type { Manifest } from '../../../manifests/manifest';
import { groupBy } from '../../../support/maps';
import { listed } from '../../../support/wording';
import type { ClusterView } from '../../../views/clusters';
import { workloads } from '../../../views/workloads';
import { violation } from '../../devices/claims';
import { draObjects, type FeatureUse, featureUses, isServed } from '../../devices/features';
import { createdClusters, isApiOn, programsWithout } from '../../devices/switches';
import { type IRule, Severity, type Violation } from '../../rule';

export const draSwitchedOff: IRule = {
  id: 'dra-switched-off',
  severity: Severity.ERROR,
  summary: 'A cluster that is written here has the feature gates and API versions on that its claims need.',
  check(manifests) {
    const users = [...draObjects(manifests).filter(isServed), ...workloads(manifests).map(({ object }) => object)];
    const usesOn = groupBy(featureUses(manifests), ({ object }) => object.target.name);
    return [...groupBy(users, ({ target }) => target.name)].flatMap(([target, objects]) => {
      const cluster = createdClusters(manifests).get(target);
      const minor = parseKubernetesVersion(cluster?.controlPlane?.version)?.minor ?? 0;
      if (!cluster || minor < FIRST_DRA_MINOR) return [];
      const features = [...groupBy(usesOn.get(target) ?? [], ({ feature }) => feature).values()];
      const gates = [
        ...mainGate(cluster, objects[0]),
        ...features.flatMap(([use]) => featureGate(cluster, use)),
        ...taintRulesGate(cluster, objects),
      ];
      // The props that set the gates turn their API versions on too.
      return gates.length > 0 ? gates : apis(cluster, minor, objects);
    });
  },
};

function mainGate(cluster: ClusterView, object: Manifest): Violation[] {
  const programs = programsWithout(cluster, DRA_GATE);
  if (programs.length === 0) return [];
  const message = `${isOff(cluster, DRA_GATE, programs)} Pods would be accepted, and get no devices.`;
  const fix = `Set dynamicResourceAllocation on the stack, or add ${DRA_GATE}=true to their feature-gates.`;
  return [{ object, message, fix }];
}

function featureGate(cluster: ClusterView, { object, field, feature, what }: FeatureUse): Violation[] {
  const programs = programsWithout(cluster, feature);
  if (programs.length === 0) return [];
  const member = Object.entries(DraFeature).find(([, gate]) => gate === feature)?.[0];
  const message = `${isOff(cluster, feature, programs)} Without it, ${what} is dropped, ignored or refused.`;
  const fix = `Add DraFeature.${member} to the stack's draFeatures, or ${feature}=true to their feature-gates.`;
  return [violation(object, field, message, fix)];
}

function taintRulesGate(cluster: ClusterView, objects: readonly Manifest[]): Violation[] {
  const object = objects.find(({ groupKind }) => groupKind === DEVICE_TAINT_RULE);
  const programs = object ? programsWithout(cluster, TAINT_RULES_GATE) : [];
  if (!object || programs.length === 0) return [];
  const message = `${isOff(cluster, TAINT_RULES_GATE, programs)} Without it, a DeviceTaintRule taints nothing.`;
  return [{ object, message, fix: `Set ${TAINT_RULES_GATE} in the stack's featureGates, or in their feature-gates.` }];
}

function isOff({ object }: ClusterView, gate: string, programs: readonly string[]): string {
  return `The cluster ${object.name} has the gate ${gate} off on ${listed(programs, 4)}.`;
}

/** The versions that the objects are written in, and those that the cluster's own components speak. */
function apis(cluster: ClusterView, minor: number, objects: readonly Manifest[]): Violation[] {
  const own = draSwitches(minor, []).runtimeConfig.map((setting) => setting.split('=')[0]);
  const needs = [
    ...objects
      .filter(({ apiVersion }) => apiVersion.startsWith('resource.'))
      .map((each) => [each.apiVersion, each] as const),
    // The newest version is there only for those who write it.
    ...own.slice(0, 1).map((apiVersion) => [apiVersion, objects[0]] as const),
  ];
  return [...groupBy(needs, ([apiVersion]) => apiVersion).values()]
    .filter(([[apiVersion]]) => !isApiOn(cluster, apiVersion))
    .map(([[apiVersion, object]]) => ({
      object,
      message: `The API server of the cluster ${cluster.object.name} does not serve ${apiVersion}.`,
      fix: `Add ${apiVersion}=true to its runtime-config.`,
    }));
}
