import { clusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { type GroupKind, groupOf } from '../../kubernetes/kinds';
import { CLUSTER_NAME_LABEL, DEPLOYMENT_NAME_LABEL } from '../../kubernetes/labels';
import { childField, isWithin, listAt, objectAt, stepsOf, textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import { CLUSTER_API_FIELDS, type ClusterApiFields, KUBEADM_FIELDS } from './cluster-api-fields';
import { alignFields } from './cluster-api-versions';
import { put } from './edit';
import type { CanonicalForm } from './form';
import { normalizeKubeadm } from './kubeadm';

/**
 * The canonical form is v1beta1's, with durations in seconds, a `v` before the version, and references as
 * `{apiGroup, kind, name}` with a `namespace` only where it is another one. What only v1beta2 has stays in place.
 */
export const CLUSTER_API_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = Object.fromEntries(
  Object.entries(CLUSTER_API_FIELDS).map(([kind, fields]) => [
    kind,
    { normalize: (json) => normalize(json, fields), wireField: (json, field) => wireField(json, field, fields) },
  ]),
);

function normalize(json: JsonObject, fields: ClusterApiFields): void {
  const shape = clusterApiShape(json);
  alignFields(json, fields, shape);
  fields.references?.forEach((field) => normalizeReference(json, objectAt(json, field)));
  const version = fields.version && textAt(json, fields.version);
  if (fields.version && version && /^\d+\./.test(version)) put(json, fields.version, `v${version}`);
  const kubeadm = fields.kubeadmSpec && objectAt(json, fields.kubeadmSpec);
  if (kubeadm) normalizeKubeadm(kubeadm, shape);
  dropWebhookLabels(json);
}

const UNUSED_IN_REFERENCE: ReadonlySet<string> = new Set(['apiVersion', 'fieldPath', 'resourceVersion', 'uid']);

function normalizeReference(json: JsonObject, reference: JsonObject | undefined): void {
  if (!reference) return;
  const { apiVersion, namespace } = reference;
  if (typeof apiVersion === 'string') reference.apiGroup = groupOf(apiVersion);
  if (namespace === (textAt(json, 'metadata.namespace') ?? 'default')) reference.namespace = undefined;
  for (const key in reference) if (UNUSED_IN_REFERENCE.has(key)) reference[key] = undefined;
}

/** The webhooks label an object, its selector and its machines with the cluster's name, and a pool with its own. */
function dropWebhookLabels(json: JsonObject): void {
  const cluster = textAt(json, 'spec.clusterName');
  if (cluster === undefined) return;
  const drop = (labels: JsonObject | undefined, key: string, value: unknown): void => {
    if (labels && labels[key] === value) labels[key] = undefined;
  };
  drop(objectAt(json, 'metadata.labels'), CLUSTER_NAME_LABEL, cluster);
  if (json.kind !== 'MachineDeployment') return;

  const name = textAt(json, 'metadata.name');
  const selector = objectAt(json, 'spec.selector.matchLabels');
  const machines = objectAt(json, 'spec.template.metadata.labels');
  drop(selector, CLUSTER_NAME_LABEL, cluster);
  drop(machines, CLUSTER_NAME_LABEL, cluster);
  if (machines?.[DEPLOYMENT_NAME_LABEL] === name) {
    drop(selector, DEPLOYMENT_NAME_LABEL, name);
    drop(machines, DEPLOYMENT_NAME_LABEL, name);
  }
}

function wireField(json: JsonObject, field: string, fields: ClusterApiFields): string {
  if (clusterApiShape(json).layout === 'v1beta1') return field;
  const { kubeadmSpec } = fields;
  if (!kubeadmSpec || !field.startsWith(`${kubeadmSpec}.`)) return unmoved(field, fields);

  const inner = field.slice(kubeadmSpec.length + 1);
  const flags = KUBEADM_FIELDS.arguments.find((each) => isWithin(inner, each));
  if (!flags) return `${kubeadmSpec}.${unmoved(inner, KUBEADM_FIELDS)}`;
  const list = `${kubeadmSpec}.${flags}`;
  const [name] = stepsOf(inner.slice(flags.length));
  const index = positionsByName(listAt(json, list)).get(name);
  return index === undefined ? list : childField(list, index);
}

/** Where each name first stands in a list. */
const positionsByName = derived(
  (items: readonly unknown[]) =>
    new Map<unknown, number>(items.map((item, index) => [textAt(item, 'name'), index] as const).reverse()),
);

function unmoved(field: string, { moved = {}, durations = [] }: ClusterApiFields): string {
  // Later moves lie within earlier ones.
  const from = Object.keys(moved)
    .reverse()
    .find((each) => isWithin(field, moved[each]));
  const wire = from ? from + field.slice(moved[from].length) : field;
  const isDuration = durations.includes(field.replace(/\[\d+\]/g, '[]'));
  return isDuration && !wire.endsWith('Seconds') ? `${wire}Seconds` : wire;
}
