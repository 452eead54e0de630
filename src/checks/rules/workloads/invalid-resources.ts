import { conforms, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { PodSpec } from '../../../kubernetes/pods';
import { parseQuantity } from '../../../kubernetes/quantity';
import type { Fault } from '../../../manifests/fault';
import { below, childField, type FieldValue, objectAt, valueAt, valuesAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';
import { eachApplied } from '../../applied';
import { type IRule, Severity } from '../../rule';
import { formatProblem } from '../../schema/formats';
import { eachPod } from './each-pod';

const ONE = 10n ** 9n;
const STANDARD = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;

/** Where a volume or a claim gives its size. */
const SIZES: Readonly<Record<string, string>> = {
  PersistentVolume: 'spec.capacity.storage',
  PersistentVolumeClaim: 'spec.resources.requests.storage',
};

function amountOf(value: unknown): bigint | undefined {
  return value === null ? 0n : parseQuantity(String(value).trim());
}

function amountFaults({ field, value }: FieldValue): Fault[] {
  // The schema has said this of a built-in kind, but an operator's kind may have none.
  const malformed = formatProblem({ field, value, node: { format: 'go-quantity' } }, true);
  if (malformed) return [malformed];
  return (amountOf(value) ?? 0n) < 0n ? [{ field, message: 'It is negative.', fix: 'Write an amount above 0.' }] : [];
}

function resourceFaults(resources: FieldValue, name: string): Fault[] {
  const [request, limit] = ['requests', 'limits'].map((list) => ({
    field: childField(resources.field, list, name),
    value: objectAt(resources.value, list)?.[name],
  }));
  const given = [request, limit].filter(({ value }) => value !== undefined);
  if (given.length === 0) return [];
  const { field } = given[0];
  if (name.includes('/') ? !conforms(name, QUALIFIED_NAME) : !STANDARD.test(name)) {
    const fix = 'Use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain such as nvidia.com/gpu.';
    return [{ field, message: `There is no resource ${JSON.stringify(name)}.`, fix }];
  }
  const malformed = given.flatMap(amountFaults);
  if (malformed.length > 0) return malformed;

  const [asked, most] = [request, limit].map(({ value }) => amountOf(value));
  const isDevice = name.includes('/') && !name.includes('kubernetes.io/');
  const fraction = given.find(({ value }) => (amountOf(value) ?? 0n) % ONE !== 0n);
  if (isDevice && fraction) {
    return [{ field: fraction.field, message: `${name} comes only in whole units.`, fix: 'Write a whole number.' }];
  }
  if (asked === undefined) return [];
  if ((isDevice || name.startsWith('hugepages-')) && asked !== most) {
    const message = `${name} cannot be overcommitted, so a request for it needs an equal limit.`;
    return [{ field, message, fix: `Set it in limits to ${request.value}.` }];
  }
  if (most === undefined || asked <= most) return [];
  const message = `The request, ${request.value}, is above the limit, ${limit.value}.`;
  return [{ field, message, fix: 'Lower the request, or raise the limit.' }];
}

function sizeFaults(json: unknown, field: string): Fault[] {
  const size = amountOf(valueAt(json, field) ?? null);
  if (size === undefined || size > 0n) return [];
  return [{ field, message: 'A volume needs a size above 0.', fix: 'Set it to a quantity such as 10Gi.' }];
}

function podFaults(pod: PodSpec, { json }: HeldObject): Fault[] {
  const claims = [
    ...below(pod, 'volumes[].ephemeral.volumeClaimTemplate'),
    ...valuesAt(json, 'spec.volumeClaimTemplates[]'),
  ];
  return [pod, ...pod.containers]
    .flatMap((each) => below(each, 'resources'))
    .flatMap((resources) =>
      Object.keys({ ...objectAt(resources.value, 'requests'), ...objectAt(resources.value, 'limits') }).flatMap(
        (name) => resourceFaults(resources, name),
      ),
    )
    .concat(
      below(pod, 'volumes[].emptyDir.sizeLimit').flatMap(amountFaults),
      claims.flatMap(({ field }) => sizeFaults(json, `${field}.${SIZES.PersistentVolumeClaim}`)),
    );
}

const inPods = eachPod(podFaults);
const inOthers = eachApplied([...Object.keys(SIZES), 'ResourceQuota'], ({ json, groupKind }) =>
  groupKind in SIZES ? sizeFaults(json, SIZES[groupKind]) : valuesAt(json, 'spec.hard.*').flatMap(amountFaults),
);

export const invalidResources: IRule = {
  id: 'invalid-resources',
  severity: Severity.ERROR,
  summary: "A resource has a valid name and amount. A request is within its limit, and a device's equals it.",
  check: (manifests) => inPods(manifests).concat(inOthers(manifests)),
};
