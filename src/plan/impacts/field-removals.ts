// A server-side apply does not always remove a field that leaves an object.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { groupOf, KUBEADM_CONTROL_PLANE, KUSTOMIZATION } from '../../kubernetes/kinds';
import { canonicalOf, wireField } from '../../manifests/canonical';
import { CLUSTER_API_FIELDS } from '../../manifests/canonical/cluster-api-fields';
import { put } from '../../manifests/canonical/edit';
import type { Manifest } from '../../manifests/manifest';
import { listAt, objectAt, stepsOf, textAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { shellWord } from '../../support/shell';
import { listed } from '../../support/wording';
import type { Risk } from '../change';
import type { Comparison } from '../comparison';
import { risk } from '../risks';
import { sentences, type Update, type Verdict } from './verdict';

type Tool = 'apply.sh' | 'Flux' | 'Argo CD' | 'kubectl';

/** The field managers that a tool is, or whose fields it takes over. */
const OWN_MANAGERS: Readonly<Record<Tool, (manager: string, operation?: string) => boolean>> = {
  'apply.sh': (manager, operation) => manager === 'kubectl' || (operation === 'Update' && manager !== 'manager'),
  Flux: (manager) => /^(kustomize-controller$|before-first-apply$|kubectl)/.test(manager),
  'Argo CD': (manager) => /^(argocd-controller|kubectl-client-side-apply)$/.test(manager),
  kubectl: (manager) => /^kubectl(-client-side-apply)?$/.test(manager),
};

/** What can keep the fields that an update of a Cluster API object removes on the server. */
export function obstaclesToRemoval(update: Update, comparison: Comparison): Pick<Verdict, 'risks' | 'detail'> {
  const { after } = update;
  if (!Object.hasOwn(CLUSTER_API_FIELDS, after.groupKind)) return {};
  const removed = removedFields(update);
  if (removed.length === 0) return {};
  const tool = toolOf(comparison, after);
  const sections = emptiedSections(update);
  const refusal =
    sections.length > 0 &&
    `From Cluster API 1.11 a server-side apply may be refused, because it empties ${listed(sections)} in v1beta1.`;
  const owners = otherOwners(update.before, removed, tool);
  if (tool === 'apply.sh') {
    return {
      detail: refusal ? `${refusal} apply.sh then removes that with a merge patch.` : undefined,
      risks: owners,
    };
  }
  const patch: JsonObject = {};
  for (const section of sections) put(patch, section, null);
  const remedy = `If ${tool} reports a null there, run this and let it apply again: ${patchCommand(after, 'merge', patch)}`;
  return { risks: [...owners, ...risk('refused-removal', refusal && sentences(refusal, remedy))] };
}

/** An item that leaves a list changes the list, which the applier then owns alone. */
function removedFields({ after, edits }: Update): string[] {
  const fields = edits.filter((edit) => edit.after === undefined).map(({ field }) => field.replace(/\[\d+\].*/, ''));
  return [...new Set(fields)].filter((field) => valueAt(canonicalOf(after), field) === undefined);
}

function emptiedSections({ before, after }: Update): string[] {
  if (after.groupKind !== KUBEADM_CONTROL_PLANE) return [];
  return (clusterApiShape(after).unremovableSections ?? []).filter(
    (section) => objectAt(canonicalOf(before), section) && !objectAt(canonicalOf(after), section),
  );
}

function toolOf({ appliers }: Comparison, object: Manifest): Tool {
  const applier = appliers.after.of(object);
  if (applier) return applier.groupKind === KUSTOMIZATION ? 'Flux' : 'Argo CD';
  // An object's file lies in a stage, in a unit, in its target's folder.
  const folder = dirname(dirname(dirname(resolve(object._source.file ?? ''))));
  return basename(folder) === object.target.name && existsSync(join(folder, 'apply.sh')) ? 'apply.sh' : 'kubectl';
}

/** Only a dump that was saved with `--show-managed-fields` has the owners. */
function otherOwners(live: Manifest, removed: readonly string[], tool: Tool): Risk[] {
  return listAt(live.json, 'metadata.managedFields').flatMap((entry, index) => {
    const manager = textAt(entry, 'manager') ?? '';
    const held = OWN_MANAGERS[tool](manager, textAt(entry, 'operation'))
      ? []
      : removed.filter((field) => owns(entry, live, field));
    if (held.length === 0) return [];
    const path = `/metadata/managedFields/${index}`;
    const release = patchCommand(live, 'json', [
      { op: 'test', path: `${path}/manager`, value: manager },
      { op: 'remove', path },
    ]);
    const fields = listed(held.map((field) => wireField(live, field)));
    return risk(
      'other-field-manager',
      `${fields} may stay as it is, because the field manager ${manager} owns it too. Run this before the apply: ${release}`,
    );
  });
}

/** An entry spells its fields in the API version that its manager wrote. */
function owns(entry: unknown, live: Manifest, field: string): boolean {
  const written = { ...live.json, apiVersion: textAt(entry, 'apiVersion') };
  const steps = stepsOf(wireField({ json: written }, field)).filter((step) => typeof step === 'string');
  const owned = steps.reduce((set, step) => (isObject(set) ? set[`f:${step}`] : undefined), valueAt(entry, 'fieldsV1'));
  if (!isObject(owned)) return false;
  const name = stepsOf(field).at(-1);
  const isInListOfFlags = /[eE]xtraArgs$/.test(steps.at(-1) ?? '') && name !== steps.at(-1);
  return !isInListOfFlags || Object.keys(owned).some((key) => key.startsWith(`k:{"name":${JSON.stringify(name)}`));
}

function patchCommand(
  { apiVersion, kind, namespace = 'default', name }: Manifest,
  type: string,
  patch: unknown,
): string {
  const group = groupOf(apiVersion);
  const resource = `${kind.toLowerCase()}.${apiVersion.slice(group.length + 1)}.${group}/${name}`;
  const words = [resource, `--namespace=${namespace}`, `--type=${type}`, '-p', JSON.stringify(patch)];
  return `kubectl patch ${words.map(shellWord).join(' ')}`;
}
