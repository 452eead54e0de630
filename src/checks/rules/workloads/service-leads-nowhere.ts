import type { PodSpec } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, objectAt, textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { groupBy } from '../../../support/maps';
import { derived } from '../../../support/on-first-use';
import { listed } from '../../../support/wording';
import type { Contents, HeldObject } from '../../../views/addons/payloads';
import { inAddons } from '../../applied';
import { type IRule, Severity } from '../../rule';
import { faultsIn, ofKinds } from '../../schema/faults';
import { shown } from '../../schema/problem';
import { hasOperator, labelsField, podsIn, WORKLOAD_KINDS } from './each-pod';
import { INGRESS, INGRESS_BACKENDS } from './invalid-port';

// Other files or an operator may bring more Pods and Services, so only what the objects at hand contradict is reported.

interface Pods {
  readonly object: HeldObject;
  readonly spec: PodSpec;
  readonly labels: JsonObject;
}

/** The Pods and Services of one namespace, indexed so that each Service looks only at its candidates. */
const indexOf = derived((objects: readonly HeldObject[]) => {
  const pods = objects
    .filter((object) => !hasOperator(object))
    .flatMap((object) =>
      podsIn(object).map((spec): Pods => ({ object, spec, labels: objectAt(object.json, labelsField(spec)) ?? {} })),
    );
  const labelled = pods.flatMap((each) => Object.entries(each.labels).map((label) => ({ label, each })));
  return {
    byLabel: groupBy(labelled, ({ label }) => label.join('=')),
    byName: groupBy(pods, ({ object }) => object.name),
    services: groupBy(
      objects.filter(({ groupKind }) => groupKind === 'Service'),
      ({ name }) => name,
    ),
  };
});

type Index = ReturnType<typeof indexOf>;

function serviceFaults({ json, name }: HeldObject, { byLabel, byName }: Index): Fault[] {
  const selector = Object.entries(objectAt(json, 'spec.selector') ?? {});
  const [fewest = []] = selector.map((label) => byLabel.get(label.join('=')) ?? []).sort((a, b) => a.length - b.length);
  const selected = fewest
    .map(({ each }) => each)
    .filter(({ labels }) => selector.every(([key, value]) => labels[key] === value));
  if (selected.length === 0) {
    // A label that the template lacks may be one that a controller adds.
    const [namesake] = byName.get(name) ?? [];
    const [key] = selector.find(([each, value]) => (namesake?.labels[each] ?? value) !== value) ?? [];
    if (key === undefined) return [];
    const message = `It selects no Pod here. Those of the ${namesake.object.kind} ${name} have ${shown(namesake.labels[key])} for ${key}.`;
    return [{ field: childField('spec.selector', key), message, fix: "Make the selector and the Pods' labels agree." }];
  }
  const ports = selected.flatMap(({ spec }) => spec.containers.flatMap(({ value }) => textsAt(value, 'ports[].name')));
  return valuesAt(json, 'spec.ports[].targetPort')
    .filter(({ value }) => value && typeof value === 'string' && !ports.includes(value))
    .map(({ field, value }) => ({
      field,
      message: `No container of the ${selected[0].object.kind} ${selected[0].object.name} has a port named ${shown(value)}, so nothing answers here.`,
      fix: ports.length > 0 ? `Use ${listed([...new Set(ports)], 3, 'or')}, or a number.` : "Write the port's number.",
    }));
}

function ingressFaults({ json }: HeldObject, { services }: Index): Fault[] {
  return INGRESS_BACKENDS.flatMap((each) => valuesAt(json, each)).flatMap(({ field, value }) => {
    const [service] = services.get(textAt(value, 'name') ?? '') ?? [];
    const [key, theirs] = valueAt(value, 'port.name') ? ['name', 'name'] : ['number', 'port'];
    const wanted = valueAt(value, `port.${key}`);
    if (!service || !wanted || textAt(service.json, 'spec.type') === 'ExternalName') return [];
    if (valuesAt(service.json, `spec.ports[].${theirs}`).some((port) => port.value === wanted)) return [];
    const message = `The Service ${service.name} has no port ${shown(wanted)}.`;
    return { field: `${field}.port.${key}`, message, fix: "Use one of the Service's own ports, not its targetPort." };
  });
}

function faultsOf(object: HeldObject, neighbours: () => readonly HeldObject[] | undefined): Fault[] {
  const judge = object.groupKind === 'Service' ? serviceFaults : object.groupKind === INGRESS && ingressFaults;
  return judge ? judge(object, indexOf(neighbours() ?? [])) : [];
}

const byNamespace = derived(({ objects }: Contents) => groupBy(objects, ({ namespace }) => namespace));
const held = inAddons((object, _, contents) => faultsOf(object, () => byNamespace(contents).get(object.namespace)));

export const serviceLeadsNowhere: IRule = {
  id: 'service-leads-nowhere',
  severity: Severity.WARNING,
  summary: 'A Service selects the workload of its name and names its ports. An Ingress names a port of its Service.',
  check(manifests) {
    const placeOf = ({ target, namespace }: Manifest): string => `${target.name} ${namespace}`;
    const subjects = ofKinds(manifests, 'Service', INGRESS);
    const places = groupBy(subjects.length > 0 ? ofKinds(manifests, 'Service', ...WORKLOAD_KINDS) : [], placeOf);
    return faultsIn(subjects, (object) => faultsOf(object, () => places.get(placeOf(object)))).concat(held(manifests));
  },
};
