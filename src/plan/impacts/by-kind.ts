import { APPLICATION, CLUSTER_EXTENSION, KUSTOMIZATION, NAMESPACE } from '../../kubernetes/kinds';
import { wireField } from '../../manifests/canonical';
import { ARGO_SYNC_OPTIONS, lossOf, optionsIn } from '../../manifests/guards';
import type { Manifest } from '../../manifests/manifest';
import { objectAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { gravest } from '../gravity';
import { decide, decideField, rowOf } from '../kinds';
import { type Decision, REFUSED, risky, SAFE, UNJUDGED } from '../kinds/row';
import { sentences, type Update } from './verdict';

/** Several decisions as one. */
export function joined(decisions: readonly (Decision | undefined)[]): Decision {
  const made = decisions.filter((each) => each !== undefined);
  return {
    impact: gravest(...made.map(({ impact }) => impact)),
    summary: sentences(...new Set(made.map(({ summary }) => summary))) || undefined,
    risks: made.flatMap(({ risks = [] }) => risks),
  };
}

/** What the table of kinds says of an update. */
export function decideUpdate({ before: older, after: object, edits }: Update, comparison: Comparison): Decision {
  const row = rowOf(object);
  const edited = { older, object, comparison };
  const decided = edits.map((edit) => ({ edit, decision: decideField(row, { ...edit, ...edited }) }));
  const fieldsThatAre = (wanted: Decision): string[] =>
    decided.filter(({ decision }) => decision === wanted).map(({ edit }) => wireField(object, edit.field));
  const isConverted = !row && older.apiVersion !== object.apiVersion;
  const unjudged = [...(isConverted ? ['apiVersion'] : []), ...fieldsThatAre(UNJUDGED)];
  const others = decided.map(({ decision }) => decision).filter((each) => each !== REFUSED && each !== UNJUDGED);
  const all = [
    // Under another name or on another cluster it is a new object, which can have any spec.
    older.name === object.name && older.target.name === object.target.name
      ? refusal(comparison, object, fieldsThatAre(REFUSED))
      : SAFE,
    ...others,
    ...(row?.whole?.(edited) ?? []),
    risky('unjudged-change', unjudged.length > 0 && `The plan cannot tell what a change to ${listed(unjudged)} does.`),
  ];
  const refusals = all.filter(({ impact }) => impact === Impact.REJECTED);
  return joined(refusals.length > 0 ? refusals : all);
}

function refusal(comparison: Comparison, object: Manifest, fields: readonly string[]): Decision {
  if (fields.length === 0) return SAFE;
  const cause = `${listed([...new Set(fields)])} cannot change in this way`;
  if (!isRecreated(comparison, object)) {
    return { impact: Impact.REJECTED, summary: `The whole update is refused, because ${cause}.` };
  }
  const summary = `Is deleted and created again, because ${cause}.`;
  const loss = lossOf(object) ?? (object.groupKind === CLUSTER_EXTENSION && 'That uninstalls the operator.');
  if (loss) return { impact: Impact.DESTRUCTIVE, summary: sentences(summary, loss) };
  return { ...risky('stopped-workload', object.kind !== 'Job' && 'It is gone for a moment.'), summary };
}

/** Whether an object asks its tool to replace it where the server refuses an update. */
function isRecreated({ appliers }: Comparison, object: Manifest): boolean {
  const annotations = objectAt(object.json, 'metadata.annotations') ?? {};
  switch (appliers.after.of(object)?.groupKind) {
    case KUSTOMIZATION:
      return String(annotations['kustomize.toolkit.fluxcd.io/force']).toLowerCase() === 'enabled';
    case APPLICATION:
      return (
        ['argocd.argoproj.io/hook', 'helm.sh/hook'].some((hook) => hook in annotations) ||
        ['Force=true', 'Replace=true'].every((option) => optionsIn(annotations[ARGO_SYNC_OPTIONS]).includes(option))
      );
    default:
      return false;
  }
}

/** What the table of kinds says of an object that only one side has. */
export function decideObject(comparison: Comparison, object: Manifest, what: 'added' | 'removed'): Decision {
  const doing = what === 'added' ? 'creating' : 'deleting';
  return (
    decide(rowOf(object)?.[what], { object, comparison }) ??
    risky('unjudged-change', `The plan cannot tell what ${doing} this ${object.kind} does.`)
  );
}

/** Whether an object is in a namespace that is new too, where it finds nothing to harm. */
export function isInNewNamespace(comparison: Comparison, { target, namespace = '' }: Manifest): boolean {
  const home = comparison.after.find(target, NAMESPACE, namespace);
  return (
    home?.provided === false &&
    !/^(default$|kube-|openshift)/.test(namespace) &&
    !comparison.before.find(target, NAMESPACE, namespace) &&
    !comparison.usedNamespaces().has(`${target.name} ${namespace}`)
  );
}
