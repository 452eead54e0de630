// What an object pulls, whether it is written by itself or held by an addon.
import * as kinds from '../kubernetes/kinds';
import { POD_PLACES } from '../kubernetes/pod-places';
import { textAt, textsAt, valueAt } from '../support/fields';
import type { HeldObject } from '../views/addons/payloads';
import { imagesInText, imagesOfPods, imagesWithin } from '../views/images';
import { joined, named, type Pulls, unknown } from './pulls';

const CHART = 'What Helm charts run. Pipe helm template into this command.';
const NO_BUNDLE =
  'Operators whose bundles the tree does not record. Synthesize again, with a bundle or a catalog with contents for each OperatorExtension.';

/** What a kind is known to pull without naming it. */
const UNNAMED: Readonly<Record<kinds.GroupKind, string>> = {
  [kinds.APPLICATION]: "Argo CD's own images, and what its Applications take from outside these files.",
  [kinds.CLUSTER_EXTENSION]: NO_BUNDLE,
  [kinds.KUSTOMIZATION]: "Flux's own images, and what its Kustomizations take from outside these files.",
  [kinds.PREPROVISIONED_CLUSTER]:
    "The vendor's own images: Cluster API, the provider, its image builder and what that puts on each host, such as containerd's pause image. Take them from the vendor's air-gapped bundle.",
  'HelmChart.helm.cattle.io': CHART,
  'HelmChartProxy.addons.cluster.x-k8s.io': CHART,
  'HelmRelease.helm.toolkit.fluxcd.io': CHART,
  'InferenceService.serving.kserve.io': "KServe's serving runtimes and its storage initializer.",
  'Installation.operator.tigera.io': "Calico's own images, which the Tigera operator chooses.",
  'Subscription.operators.coreos.com': 'Operators that OLM v0 installs.',
};

const CUSTOM = 'What the controllers of custom resources run for them.';
const KUBE_VIP = 'kube-vip, whose image the provider chooses for a virtual IP.';

/** The groups whose kinds start no Pod, or are read elsewhere. */
const QUIET_GROUP =
  /(^|\.)(cluster\.x-k8s\.io|konvoy\.d2iq\.io|k8s\.io|source\.toolkit\.fluxcd\.io|external-secrets\.io|metallb\.io)$/;

const NOTHING = unknown();

export function objectImages(object: Pick<HeldObject, 'groupKind' | 'json' | 'kind'>): Pulls {
  const { groupKind, json, kind } = object;
  const unnamed = Object.hasOwn(UNNAMED, groupKind) ? unknown(UNNAMED[groupKind]) : undefined;
  const type = kinds.typeOf(textAt(json, 'apiVersion') ?? '', kind);
  const isCustom = kinds.isCustomKind(type);
  if (POD_PLACES.has(groupKind)) {
    const { pulled, mentioned } = imagesOfPods(object);
    // An operator's kind can name images beside its pod specs, as Ray does for its autoscaler.
    const beside = isCustom ? imagesWithin(json.spec) : [];
    return joined([named([...pulled, ...mentioned, ...beside]), unnamed ?? NOTHING]);
  }
  if (groupKind === kinds.CONFIG_MAP) return named(textsAt(json, 'data.*').flatMap(imagesInText));
  if (groupKind === kinds.CLUSTER_CATALOG || groupKind === kinds.CLUSTER_CATALOG_V1ALPHA1) {
    return named(textsAt(json, 'spec.source.image.ref'));
  }
  if (unnamed && groupKind === kinds.PREPROVISIONED_CLUSTER && valueAt(json, 'spec.virtualIP')) {
    return joined([unnamed, unknown(KUBE_VIP)]);
  }
  if (!isCustom || QUIET_GROUP.test(type.group) || groupKind === 'AppProject.argoproj.io') return unnamed ?? NOTHING;
  return joined([named(imagesWithin(json.spec)), unnamed ?? unknown(CUSTOM)]);
}
