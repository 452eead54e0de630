import { CLUSTER, CLUSTER_RESOURCE_SET, MACHINE_HEALTH_CHECK } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { follow } from '../../../manifests/references';
import { objectAt, textAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { nearest } from '../../../support/nearest';
import * as views from '../../../views/clusters';
import { type IRule, Severity, type Violation } from '../../rule';
import { unresolvedReferences } from '../../unresolved';
import { selectorFaults } from '../cluster/selector-syntax';

/** How many objects' labels are searched for a suggestion. */
const MOST_COMPARED = 200;
const MACHINE_SET_LABEL = 'cluster.x-k8s.io/set-name';

export const selectorMatchesNothing: IRule = {
  id: 'selector-matches-nothing',
  severity: Severity.WARNING,
  summary:
    'A ClusterResourceSet selects a cluster, and a MachineHealthCheck selects machines. Within a stack, it is an error.',
  check: (manifests) => {
    const brokenOff = new Set(unresolvedReferences(manifests).flatMap(({ from, row }) => (row.external ? [] : from)));
    return [
      ...manifests.ofKind(CLUSTER_RESOURCE_SET).flatMap((object) => idleResourceSet(manifests, object)),
      ...manifests.ofKind(MACHINE_HEALTH_CHECK).flatMap((object) => idleHealthCheck(manifests, object, brokenOff)),
    ];
  },
};

function idleResourceSet(manifests: ManifestSet, object: Manifest): Violation[] {
  const clusters = views.clustersBeside(manifests, object);
  if (clusters.length === 0 || views.clustersSelectedBy(manifests, object).length > 0) return [];
  // The labels of a cluster that is only said to exist are unknown.
  if (clusters.some(({ provided, json }) => provided && json.spec === undefined)) return [];
  const candidates = clusters.slice(0, MOST_COMPARED).map(views.labelsOf);
  const message = `No Cluster in ${object.namespace} has these labels, so the resources are applied nowhere.`;
  return unmatched(object, 'spec.clusterSelector', candidates, message);
}

function idleHealthCheck(manifests: ManifestSet, object: Manifest, brokenOff: ReadonlySet<Manifest>): Violation[] {
  const owner = follow(manifests, object, CLUSTER);
  const cluster = owner && views.clusterOf(manifests, owner);
  if (!cluster?.controlPlane) return [];
  const requirements = views.requirementsOf(objectAt(object.json, 'spec.selector'));
  const selects = (labels: JsonObject): boolean =>
    requirements.every((each) => each.key === MACHINE_SET_LABEL || views.isMet(each, labels));
  const labelsOf = (group: views.MachineGroup): JsonObject => views.machineLabels(group, cluster.object.name);
  const candidates = cluster.groups.map(labelsOf);
  if (candidates.some(selects)) return [];
  // A pool whose cluster name is wrong has a finding already.
  if (
    brokenOff.size > 0 &&
    views.workerPools(manifests).some((pool) => brokenOff.has(pool.object) && selects(labelsOf(pool)))
  )
    return [];
  return unmatched(
    object,
    'spec.selector',
    candidates,
    `No machine of ${cluster.object.name} has these labels, so none is watched.`,
  );
}

/** Blames the first requirement that the closest candidate misses. */
function unmatched(object: Manifest, field: string, candidates: readonly JsonObject[], message: string): Violation[] {
  if (selectorFaults(object, field).length > 0) return [];
  const requirements = views.requirementsOf(objectAt(object.json, field));
  const missedBy = (labels: JsonObject): views.Requirement[] =>
    requirements.filter((each) => !views.isMet(each, labels));
  const closest = candidates.reduce((best, each) => (missedBy(each).length < missedBy(best).length ? each : best));
  const [missed] = missedBy(closest);
  if (!missed) return [];
  const { key, values } = missed;
  const meant = Object.hasOwn(closest, key)
    ? nearest(
        textAt(values, '[0]') ?? '',
        candidates.flatMap((labels) => (typeof labels[key] === 'string' ? labels[key] : [])),
      )
    : nearest(key, Object.keys(closest));
  const fix = meant ? `Did you mean ${meant}?` : 'Correct the selector, or add the label.';
  // Any other object may be meant for clusters or machines that are written elsewhere.
  const severity = object._source.creates === undefined ? Severity.WARNING : Severity.ERROR;
  return [{ object, field: `${field}.${missed.field}`, message, fix, severity }];
}
