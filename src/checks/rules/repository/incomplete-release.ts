import { APPLICATION, HELM_RELEASE } from '../../../kubernetes/kinds';
import { isEdited } from '../../../manifests/layout';
import type { Manifest } from '../../../manifests/manifest';
import { isObject } from '../../../support/json';
import { listed } from '../../../support/wording';
import { type IRule, Severity, type Violation } from '../../rule';

/** A struct that needs one of some fields. Unless `several`, it must not have two. */
type Choice = readonly [kind: string, struct: string, fields: readonly string[], several?: boolean];

const CHOICES: readonly Choice[] = [
  [APPLICATION, 'spec', ['source', 'sources', 'sourceHydrator'], true],
  [APPLICATION, 'spec.destination', ['name', 'server']],
  [HELM_RELEASE, 'spec', ['chart', 'chartRef']],
  [HELM_RELEASE, 'spec.chart.spec', ['chart', 'url']],
  [HELM_RELEASE, 'spec.chart.spec', ['sourceRef', 'url']],
];

export const incompleteRelease: IRule = {
  id: 'incomplete-release',
  severity: Severity.ERROR,
  summary: 'A HelmRelease names one chart, and an Application a source and one cluster.',
  check: (manifests) =>
    CHOICES.flatMap((choice) => manifests.ofKind(choice[0]).flatMap((each) => judged(each, choice))),
};

function judged(object: Manifest, [, field, names, several]: Choice): Violation[] {
  const struct = object.valueAt(field);
  const edits = object._source.route?.edits ?? [];
  if (!isObject(struct) || names.some((name) => isEdited(object.json, edits, `${field}.${name}`))) return [];
  const given = names.filter((name) => (struct[name] ?? '') !== '');
  if (given.length === 0) {
    const [message, fix] = [`It has no ${listed(names, Infinity, 'or')}, so nothing is applied.`, 'Set one of them.'];
    return [{ object, field: `${field}.${names[0]}`, message, fix }];
  }
  if (given.length === 1 || several) return [];
  return [
    { object, field: `${field}.${given[1]}`, message: `It cannot have both ${listed(given)}.`, fix: 'Remove one.' },
  ];
}
