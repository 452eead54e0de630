import { analysisOf } from '../../../inputs/dra/selector-analysis';
import { DRA_SINCE } from '../../../kubernetes/dra-releases';
import { below } from '../../../support/fields';
import { expressionsOf, minorOf, selectingParts, violation } from '../../devices/claims';
import { type IRule, Severity } from '../../rule';

export const invalidDeviceSelector: IRule = {
  id: 'invalid-device-selector',
  severity: Severity.ERROR,
  summary: 'A selector is CEL over `device` that gives true or false, with valid quantities and versions.',
  check: (manifests) =>
    selectingParts(manifests).flatMap(({ object, ...part }) => [
      ...below(part, 'selectors[]')
        .filter((selector) => below(selector, 'cel').length === 0)
        .map(({ field }) => violation(object, field, 'The selector is empty.', 'Give it cel.expression.')),
      ...below(part, 'all')
        .filter(() => ['driver', 'pool', 'device'].some((field) => below(part, field).length > 0))
        .map(({ field }) => violation(object, field, 'It selects all devices, and names some too.', 'Keep one way.')),
      ...expressionsOf(part).flatMap(({ field, expression }) => {
        const { fault, normalizesVersions } = analysisOf(expression);
        if (fault) return violation(object, field, fault.message, fault.fix);
        if (!normalizesVersions || (minorOf(object) ?? Infinity) >= DRA_SINCE.lenientSemver) return [];
        const message = `semver() takes a second argument only from Kubernetes 1.${DRA_SINCE.lenientSemver}.`;
        return violation(object, field, message, 'Write the version in full, like semver("8.0.0").');
      }),
    ]),
};
