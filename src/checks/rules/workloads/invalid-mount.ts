import { DNS_LABEL } from '../../../kubernetes/name-syntax';
import type { PodSpec } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import { below, type FieldValue, valuesAt } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { listed } from '../../../support/wording';
import type { HeldObject } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';
import { shown } from '../../schema/problem';
import { syntaxFaults } from '../../schema/syntax';
import { eachPod, hasOperator, repeats, sourcesIn } from './each-pod';

function mountFaults(pod: PodSpec, object: HeldObject): Fault[] {
  const names = below(pod, 'volumes[].name');
  const withClaims = [...names, ...valuesAt(object.json, 'spec.volumeClaimTemplates[].metadata.name')];
  const known = new Set(withClaims.map(({ value }) => String(value)));
  const absent = ({ field, value }: FieldValue): Fault[] => {
    if (typeof value !== 'string' || known.has(value) || pod.place.isPartial) return [];
    const meant = nearest(value, known);
    // An operator may add the volume, so only a near miss counts there.
    if (!meant && hasOperator(object)) return [];
    const fix = meant ? `Did you mean "${meant}"?` : `Add it to ${pod.field}.volumes.`;
    return [{ field, message: `The Pod has no volume ${shown(value)}.`, fix }];
  };
  const malformed = withClaims.flatMap(({ field, value }) => syntaxFaults(value, DNS_LABEL, 'volume name', field));
  return [
    ...malformed,
    ...repeats(names, 'name'),
    ...below(pod, 'volumes[]').flatMap(severalSources),
    ...pod.containers.flatMap((container) => [
      ...(malformed.length > 0 ? [] : ['volumeMounts', 'volumeDevices'])
        .flatMap((list) => below(container, `${list}[].name`))
        .flatMap(absent),
      ...repeats(below(container, 'volumeMounts[].mountPath'), 'path'),
      ...['subPath', 'subPathExpr'].flatMap((key) => below(container, `volumeMounts[].${key}`)).flatMap(outsideVolume),
    ]),
  ];
}

function severalSources({ field, value }: FieldValue): Fault[] {
  const sources = sourcesIn(value);
  if (sources.length < 2) return [];
  return [{ field, message: `A volume has one source, and this has ${listed(sources)}.`, fix: 'Keep one.' }];
}

function outsideVolume({ field, value }: FieldValue): Fault[] {
  if (typeof value !== 'string' || !/^\/|(^|\/)\.\.(\/|$)/.test(value)) return [];
  return [{ field, message: 'It leads out of the volume.', fix: 'Write a relative path without "..".' }];
}

export const invalidMount: IRule = {
  id: 'invalid-mount',
  severity: Severity.ERROR,
  summary: 'A container mounts volumes that its Pod has, each at a path of its own. A volume has one name and source.',
  check: eachPod(mountFaults),
};
