import { DNS_LABEL } from '../../../kubernetes/name-syntax';
import { settingOf } from '../../../kubernetes/pods';
import type { Manifest } from '../../../manifests/manifest';
import { below, childField, type FieldValue, objectAt } from '../../../support/fields';
import { type ClaimUse, type PodClaim, type Workload, workloads } from '../../../views/workloads';
import { malformed, repeated, useInstead } from '../../devices/names';
import { type IRule, Severity, type Violation } from '../../rule';

const REFERENCES = ['resourceClaimName', 'resourceClaimTemplateName'];

export const invalidPodClaim: IRule = {
  id: 'invalid-pod-claim',
  severity: Severity.ERROR,
  summary: "Each of a Pod's claims has a name and one reference, and a container lists those names, once each.",
  check: (manifests) =>
    workloads(manifests).flatMap((workload) => {
      const { object, entries, containers } = workload;
      const names = entries.flatMap((entry) => below(entry, 'name'));
      const faults = [
        ...malformed(object, names, DNS_LABEL, 'claim name'),
        ...repeated(object, names, 'claim name'),
        ...entries.flatMap((entry) => inEntry(object, entry)),
      ];
      return faults.length > 0
        ? faults
        : containers.flatMap((uses) => uses.flatMap((use) => inUse(workload, use, uses)));
    }),
};

function strayKeys(object: Manifest, { field, value }: FieldValue, known: readonly string[]): Violation[] {
  return Object.keys(objectAt(value, '') ?? {})
    .filter((key) => !known.includes(key))
    .map((key) => ({
      object,
      field: childField(field, key),
      message: `There is no field ${key} here.`,
      fix: useInstead(key, known, ''),
    }));
}

function inEntry(object: Manifest, entry: PodClaim): Violation[] {
  const { field, name, isNested, claimName, templateName } = entry;
  const stray = isNested
    ? [...strayKeys(object, entry, ['name', 'source']), ...strayKeys(object, below(entry, 'source')[0], REFERENCES)]
    : strayKeys(object, entry, ['name', ...REFERENCES]);
  if (stray.length > 0) return stray;
  if (name === undefined) return [{ object, field, message: 'The claim has no name.', fix: 'Give it one.' }];
  if ((claimName === undefined) !== (templateName === undefined)) return [];
  const message = `${name} names ${claimName === undefined ? 'neither a claim nor' : 'both a claim and'} a template.`;
  return [{ object, field, message, fix: `Set either ${REFERENCES.join(' or ')}.` }];
}

function inUse({ object, pod, entries }: Workload, use: ClaimUse, siblings: readonly ClaimUse[]): Violation[] {
  const { field, name = '', request, entry } = use;
  const stray = strayKeys(object, use, ['name', 'request']);
  if (stray.length > 0) return stray;
  if (!entry) {
    // Argo can patch a claim in, and a workflow brings its own to the templates that it calls.
    if (settingOf(pod, 'podSpecPatch') || (entries.length === 0 && object.kind.endsWith('WorkflowTemplate'))) return [];
    const existing = entries.map((each) => each.name ?? '');
    const fix = useInstead(name, existing, "List it in the Pod's resourceClaims.");
    return [{ object, field: `${field}.name`, message: `The Pod has no claim named "${name}".`, fix }];
  }
  if (request?.includes('/')) {
    const message = 'A container cannot name an alternative.';
    return [{ object, field: `${field}.request`, message, fix: `Name its request, ${request.split('/')[0]}.` }];
  }
  const overlaps = (other: ClaimUse): boolean =>
    other.name === name && (!request || !other.request || other.request === request);
  if (siblings.find(overlaps) === use)
    return malformed(object, request ? below(use, 'request') : [], DNS_LABEL, 'request name');
  return [{ object, field, message: `The container already has these devices of ${name}.`, fix: 'List them once.' }];
}
