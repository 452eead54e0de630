import { APPLICATION, HELM_RELEASE } from '../../../kubernetes/kinds';
import { isEdited } from '../../../manifests/layout';
import type { Manifest } from '../../../manifests/manifest';
import { hasMark } from '../../../manifests/reference-table/gitops';
import { textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { listed } from '../../../support/wording';
import { type IRule, Severity, type Violation } from '../../rule';
import { type ApplicationSpec, applicationSpecs, sourcesOf } from './application-specs';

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
  summary:
    'A HelmRelease names one chart, and an Application a source and one cluster. Its charts have a version, and a $name in their valueFiles is the ref of a source.',
  check: (manifests) => [
    ...CHOICES.flatMap((choice) => manifests.ofKind(choice[0]).flatMap((each) => judged(each, choice))),
    ...applicationSpecs(manifests).flatMap((each) => [...unversionedCharts(each), ...unknownRefs(each)]),
  ],
};

function unversionedCharts(application: ApplicationSpec): Violation[] {
  return sourcesOf(application)
    .filter(
      ({ value }) => textAt(value, 'chart') && !hasMark(textAt(value, 'chart')) && !valueAt(value, 'targetRevision'),
    )
    .map(({ field }) => ({
      object: application.object,
      field: `${field}.targetRevision`,
      message: 'A chart from a Helm repository needs a version, so Argo CD refuses the Application.',
      fix: "Set targetRevision to the chart's version.",
    }));
}

function unknownRefs({ object, spec }: ApplicationSpec): Violation[] {
  const refs = textsAt(object.json, `${spec}.sources[].ref`).map((ref) => `$${ref}`);
  const edits = object._source.route?.edits ?? [];
  if (hasMark(refs) || isEdited(object.json, edits, `${spec}.sources`)) return [];
  return valuesAt(object.json, `${spec}.sources[].helm.valueFiles[]`).flatMap(({ field, value }) => {
    // A name in capitals may be a variable that something fills in.
    const [name] = /^\$[a-z][\w-]*(?=\/)/.exec(String(value)) ?? [];
    if (!name || refs.includes(name)) return [];
    const add = `ref: ${name.slice(1)} to the source that has the file`;
    const fix = refs.length > 0 ? `Write ${listed(refs, Infinity, 'or')}, or add ${add}.` : `Add ${add}.`;
    return { object, field, message: `No source has the ref that ${name} names, so the chart is not rendered.`, fix };
  });
}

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
