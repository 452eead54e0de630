import { NAMESPACE } from '../../../kubernetes/kinds';
import { parseKubernetesVersion } from '../../../kubernetes/kubernetes-version';
import { breachesOfStandard } from '../../../kubernetes/pod-security';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import type { ManifestSet } from '../../../manifests/manifest-set';
import { objectAt, textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { entryOf, groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { listed } from '../../../support/wording';
import { asPayload, type Installed, installed } from '../../../views/addons/installed';
import type { Contents, HeldObject, Payload } from '../../../views/addons/payloads';
import { nodeOf, type NodeView } from '../../../views/clusters';
import { minorOfCluster } from '../../applied';
import { minorOf } from '../../devices/claims';
import { type IRule, Severity, type Violation } from '../../rule';
import { ofKinds } from '../../schema/faults';
import { violationInside } from '../addons/complaints';
import { enabledPlugins } from '../node-files/admission';
import { documentOf, namedFiles } from '../node-files/named-files';
import { hasOperator, podsIn, WORKLOAD_KINDS } from './each-pod';
import { wrongSecurityLabels } from './pod-security-labels';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

/** What one cluster's admission demands of a namespace. */
interface Policy {
  readonly level: 'baseline' | 'restricted';
  readonly minor?: number;
  /** Whether the namespace's label says so. Otherwise it is the cluster's default, and a label may come from elsewhere. */
  readonly isLabelled: boolean;
  /** OpenShift fills in what the restricted level wants set. */
  readonly fillsIn: boolean;
  readonly exemptRuntimes: readonly string[];
}

/** The PodSecurityConfiguration that stands in the API server's admission file. */
const configurationOf = derived((node: NodeView): unknown =>
  namedFiles(node)
    .filter(({ kind, program }) => kind === 'AdmissionConfiguration' && enabledPlugins(program).has('PodSecurity'))
    .flatMap((named) => valuesAt(documentOf(node, named)?.value, 'plugins[]'))
    .filter(({ value }) => textAt(value, 'name') === 'PodSecurity')
    .map(({ value }) => valueAt(value, 'configuration'))
    .at(0),
);

const labelsOf = (namespace: HeldObject | undefined): JsonObject => objectAt(namespace?.json, 'metadata.labels') ?? {};

const heldIn = derived(({ objects }: Contents) => ({
  workloads: objects.filter((object) => podsIn(object).length > 0),
  namespaces: objects.filter((object) => object.groupKind === NAMESPACE && labelsOf(object)[ENFORCE]),
}));

/** Judges the workloads that reach one cluster: those written for it and, if the set creates it, those of its addons. */
function refusedOn(manifests: ManifestSet, name: string, written: readonly Manifest[], on?: Installed): Violation[] {
  const node = on?.cluster.controlPlane && nodeOf(on.cluster.controlPlane);
  const configuration = node && configurationOf(node);
  // An exempt user may be the controller that makes the Pods.
  if (textsAt(configuration, 'exemptions.usernames[]').some((user) => user.includes('controller'))) return [];
  const addons = on?.addons ?? [];
  const inAddons = addons.flatMap(({ contents }) => heldIn(contents).namespaces);
  const minor = on ? minorOfCluster(on.cluster) : minorOf(written[0]);

  const policies = new Map<string, Policy | undefined>();
  const policyOf = (namespace: string): Policy | undefined => {
    const own = [manifests.find({ name }, NAMESPACE, namespace), ...inAddons.filter((each) => each.name === namespace)];
    const labels = own.map(labelsOf).find((each) => each[ENFORCE]);
    const level = labels?.[ENFORCE] ?? textAt(configuration, 'defaults.enforce');
    if (level !== 'baseline' && level !== 'restricted') return undefined;
    if (textsAt(configuration, 'exemptions.namespaces[]').includes(namespace)) return undefined;
    const version = labels?.[`${ENFORCE}-version`] ?? textAt(configuration, 'defaults.enforce-version');
    const pinned = parseKubernetesVersion(String(version))?.minor;
    return {
      level,
      minor: pinned === undefined ? minor : Math.min(pinned, minor ?? pinned),
      isLabelled: labels !== undefined,
      fillsIn: written[0]?.target.olm?.startsWith('openshift') ?? false,
      exemptRuntimes: textsAt(configuration, 'exemptions.runtimeClasses[]'),
    };
  };
  const judge = (payload: Payload, held: HeldObject): Violation[] => {
    const { namespace } = held;
    const policy = namespace && entryOf(policies, namespace, () => policyOf(namespace));
    if (!policy) return [];
    const faults = entryOf(faultsByPolicy(held), JSON.stringify(policy), () => faultsOf(held, policy));
    return faults.map((fault) => violationInside(payload, held, fault));
  };
  return [
    ...addons.flatMap((payload) => heldIn(payload.contents).workloads.flatMap((held) => judge(payload, held))),
    ...written.flatMap((object) => judge(asPayload(object), object)),
  ];
}

const faultsByPolicy = derived<HeldObject, Map<string, Fault[]>>(() => new Map());

function faultsOf(object: HeldObject, { level, minor, isLabelled, fillsIn, exemptRuntimes }: Policy): Fault[] {
  const { json, namespace, groupKind } = object;
  // Nothing makes Pods from a PodTemplate.
  return (groupKind === 'PodTemplate' ? [] : podsIn(object)).flatMap((pod) => {
    if (exemptRuntimes.includes(textAt(pod.value, 'runtimeClassName') ?? '')) return [];
    const breaches = breachesOfStandard(json, pod, level, minor).filter(
      ({ isUnset }) => !isUnset || !(fillsIn || hasOperator(object)),
    );
    if (breaches.length === 0) return [];
    const who = isLabelled ? `The namespace ${namespace}` : `Unless ${namespace} gets a label elsewhere, the cluster`;
    const wanted = listed([...new Set(breaches.map((each) => each.wanted))], 6);
    const otherwise = isLabelled ? '' : `, or add it to podSecurity.exemptNamespaces`;
    return {
      field: breaches[0].field,
      // The server refuses a Pod. It accepts a workload, which then gets no Pod.
      severity: isLabelled && groupKind === 'Pod' ? Severity.ERROR : Severity.WARNING,
      message: `${who} enforces the ${level} level, which wants ${wanted}. So no Pod is created.`,
      fix: `Change the Pod, or give the Namespace a lower level in the label ${ENFORCE}${otherwise}.`,
    };
  });
}

export const podSecurity: IRule = {
  id: 'pod-security',
  severity: Severity.WARNING,
  summary:
    "A workload's Pods meet the Pod Security level of their namespace, or else of the cluster. For a bare Pod in a labelled namespace it is an error, as is a level or version in a Namespace's label that the server refuses.",
  check(manifests) {
    const written = groupBy(ofKinds(manifests, ...WORKLOAD_KINDS), ({ target }) => target.name);
    const created = groupBy(installed(manifests), ({ cluster }) => cluster.object.name);
    const refused = [...new Set([...created.keys(), ...written.keys()])].flatMap((name) =>
      (created.get(name) ?? [undefined]).flatMap((on) => refusedOn(manifests, name, written.get(name) ?? [], on)),
    );
    return [...wrongSecurityLabels(manifests), ...refused];
  },
};
