import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { objectAt, textAt, textsAt } from '../../support/fields';
import { entryOf, groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { clustersBeside, clustersSelectedBy, type ClusterView, requirementsOf } from '../clusters';
import { asPayload, installed } from './installed';
import type { Contents, HeldObject, Payload } from './payloads';

/** A network plugin of a cluster, and the first object that installs it. */
export interface Cni {
  /** Such as `cilium`, however it is installed. Absent for a plugin that is known only by the folder that it mounts. */
  readonly name?: string;
  readonly payload: Payload;
  readonly held: HeldObject;
  /** Whether its own objects are here. A chart, or an object that is only said to exist, shows no settings. */
  readonly isReadable: boolean;
}

/** Each CNI, and the words by which its objects and charts are known. */
const NAMES: Readonly<Record<string, RegExp>> = {
  antrea: /antrea/,
  canal: /canal/,
  calico: /calico|tigera/,
  cilium: /cilium/,
  flannel: /flannel/,
  'kube-ovn': /kube-ovn/,
  'kube-router': /kube-router/,
  'ovn-kubernetes': /ovnkube/,
  weave: /weave-net/,
};

export const CALICO_INSTALLATION = 'Installation.operator.tigera.io';
/** These write CNI configuration too, but only on top of a network that another plugin provides. */
const CHAINED_NAME = /multus|istio|linkerd|whereabouts|sriov/;
const INSTALLERS = new Set(['Application', 'DaemonSet', 'HelmChart', 'HelmChartProxy', 'HelmRelease']);
const CHART_NAMES = ['spec.chartName', 'spec.chart', 'spec.chart.spec.chart', 'spec.source.chart', 'metadata.name'];

/** The CNI that a name, a chart or an image speaks of. */
export function cniNamed(words: string): string | undefined {
  return Object.keys(NAMES).find((each) => NAMES[each].test(words));
}

/** The CNI that one object installs, as a list of one or none. */
export function cniIn(held: HeldObject): Omit<Cni, 'payload'>[] {
  const { groupKind, kind, json } = held;
  if (groupKind === CALICO_INSTALLATION) return [{ name: 'calico', held, isReadable: true }];
  if (!INSTALLERS.has(kind)) return [];
  const isReadable = kind === 'DaemonSet' && json.spec !== undefined;
  const words = CHART_NAMES.map((field) => textAt(json, field)).join(' ');
  const name = cniNamed(words);
  const mounted = textsAt(json, 'spec.template.spec.volumes[].hostPath.path');
  const writesConfiguration = !CHAINED_NAME.test(held.name) && mounted.some((path) => path.includes('/cni/net.d'));
  return name || writesConfiguration ? [{ name, held, isReadable }] : [];
}

const cnisIn = derived(({ objects }: Contents) => objects.flatMap(cniIn));

/** The charts that Cluster API's Helm provider installs on each Cluster. An empty selector takes every one. */
function chartsByCluster(manifests: ManifestSet): Map<Manifest, Manifest[]> {
  const charts = new Map<Manifest, Manifest[]>();
  for (const proxy of manifests.ofKind('HelmChartProxy.addons.cluster.x-k8s.io')) {
    const selects = requirementsOf(objectAt(proxy.json, 'spec.clusterSelector')).length > 0;
    const selected = (selects ? clustersSelectedBy : clustersBeside)(manifests, proxy);
    for (const cluster of selected) entryOf(charts, cluster, () => []).push(proxy);
  }
  return charts;
}

const cnisByCluster = derived((manifests: ManifestSet) => {
  const charts = chartsByCluster(manifests);
  const assumed = groupBy(
    manifests.provided.filter((each) => !each._source.providedBy && cniIn(each).length > 0),
    ({ target }) => target.name,
  );
  return new Map(
    installed(manifests).map(({ cluster, payloads }) => {
      const others = [...(charts.get(cluster.object) ?? []), ...(assumed.get(cluster.object.name) ?? [])];
      const found = payloads.concat(others.map(asPayload)).flatMap((payload) =>
        cnisIn(payload.contents).map((each): Cni => ({
          ...each,
          payload,
          isReadable: each.isReadable && !others.includes(payload.holder),
        })),
      );
      return [cluster, [...groupBy(found, ({ name }) => name).values()].map(([first]) => first)];
    }),
  );
});

/**
 * The distinct CNIs of a cluster: those in its addons, among the objects written for it, in a HelmChartProxy, or said to
 * exist. The cluster may have another in an addon that cannot be read, which `Installed.hasUnknownAddon` tells.
 */
export function cnisOf(manifests: ManifestSet, cluster: ClusterView): readonly Cni[] {
  return cnisByCluster(manifests).get(cluster) ?? [];
}
