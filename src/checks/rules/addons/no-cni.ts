import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { textAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { installed } from '../../../views/addons/installed';
import type { Contents, HeldObject } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';

const CNI_NAME = /antrea|calico|canal|cilium|flannel|kube-ovn|kube-router|ovnkube|tigera|weave-net/;
/** These write CNI configuration too, but only on top of a network that another plugin provides. */
const CHAINED_NAME = /multus|istio|linkerd|whereabouts|sriov/;
const INSTALLERS = new Set(['Application', 'DaemonSet', 'HelmChart', 'HelmChartProxy', 'HelmRelease']);
const CHART_NAMES = ['metadata.name', 'spec.chartName', 'spec.chart', 'spec.chart.spec.chart', 'spec.source.chart'];

function isCni({ groupKind, kind, name, json }: HeldObject): boolean {
  if (groupKind === 'Installation.operator.tigera.io') return true;
  if (!INSTALLERS.has(kind)) return false;
  if (CHART_NAMES.some((field) => CNI_NAME.test(textAt(json, field) ?? ''))) return true;
  const hostPaths = valuesAt(json, 'spec.template.spec.volumes[].hostPath.path');
  return (
    !CHAINED_NAME.test(name) && hostPaths.some(({ value }) => typeof value === 'string' && value.includes('/cni/net.d'))
  );
}

const holdsCni = derived(({ objects }: Contents) => objects.some(isCni));

const placeOf = ({ target, namespace }: Manifest): string => `${target.name}/${namespace}`;

/** The clusters that are said to have a CNI, and the namespaces in which Cluster API's Helm provider installs one. */
function otherwiseServed(manifests: ManifestSet): Set<string> {
  const proxies = manifests.ofKind('HelmChartProxy.addons.cluster.x-k8s.io');
  const assumed = manifests.provided.filter((each) => !each._source.providedBy && isCni(each));
  return new Set([...proxies.filter(isCni).map(placeOf), ...assumed.map(({ target }) => target.name)]);
}

export const noCni: IRule = {
  id: 'no-cni',
  severity: Severity.WARNING,
  summary: 'A cluster needs a CNI before any of its nodes is ready.',
  check: (manifests) => {
    const served = otherwiseServed(manifests);
    return installed(manifests)
      .filter(({ cluster, hasUnknownAddon }) => cluster.infrastructure && !hasUnknownAddon)
      .filter(({ cluster: { object } }) => !served.has(object.name) && !served.has(placeOf(object)))
      .filter(({ payloads }) => !payloads.some(({ contents }) => holdsCni(contents)))
      .map(({ cluster: { object } }) => ({
        object,
        message: 'Nothing here installs a CNI on this cluster, and its nodes stay NotReady until something does.',
        fix: "Add one with addAddon('cni', ...) or a ClusterResourceSet, or suppress no-cni if it comes another way.",
      }));
  },
};
