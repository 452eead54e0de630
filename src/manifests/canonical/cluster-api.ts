import { durationSeconds } from '../duration';
import { childField, isWithin, listAt, objectAt, stepsOf, textAt, valueAt, valuesAt } from '../fields';
import { isObject, type JsonObject, setKey } from '../json';
import { type GroupKind, groupOf } from '../kinds';
import { CLUSTER_NAME_LABEL, DEPLOYMENT_NAME_LABEL } from '../labels';
import { CLUSTER_API_FIELDS, type ClusterApiFields, KUBEADM_FIELDS } from './cluster-api-fields';
import { dropDefaults, put, take } from './edit';
import type { CanonicalForm } from './form';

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

function isV1beta2(json: JsonObject): boolean {
  return textAt(json, 'apiVersion')?.endsWith('/v1beta2') ?? false;
}

function normalize(json: JsonObject, fields: ClusterApiFields): void {
  const v1beta2 = isV1beta2(json);
  alignFields(json, fields, v1beta2);
  for (const field of fields.references ?? []) normalizeReference(json, objectAt(json, field));
  const version = fields.version && textAt(json, fields.version);
  if (fields.version && version && !version.startsWith('v')) put(json, fields.version, `v${version}`);
  const kubeadm = fields.kubeadmSpec && objectAt(json, fields.kubeadmSpec);
  if (kubeadm) normalizeKubeadm(kubeadm, v1beta2);
  dropWebhookLabels(json);
}

function alignFields(
  json: JsonObject,
  { moved = {}, durations = [], defaults = {} }: ClusterApiFields,
  v1beta2: boolean,
): void {
  if (v1beta2) for (const from in moved) put(json, moved[from], take(json, from));
  for (const pattern of durations) {
    for (const { field, value } of valuesAt(json, v1beta2 ? `${pattern}Seconds` : pattern)) {
      if (v1beta2) put(json, field.slice(0, -'Seconds'.length), take(json, field));
      else if (typeof value === 'string') put(json, field, durationSeconds(value));
    }
  }
  dropDefaults(json, defaults);
}

function normalizeReference(json: JsonObject, reference: JsonObject | undefined): void {
  if (!reference) return;
  const apiVersion = take(reference, 'apiVersion');
  if (typeof apiVersion === 'string') reference.apiGroup = groupOf(apiVersion);
  if (reference.namespace === (textAt(json, 'metadata.namespace') ?? 'default')) take(reference, 'namespace');
  for (const unused of ['fieldPath', 'resourceVersion', 'uid']) take(reference, unused);
}

function normalizeKubeadm(spec: JsonObject, v1beta2: boolean): void {
  alignFields(spec, KUBEADM_FIELDS, v1beta2);
  if (!v1beta2) return;
  // v1beta2 wants this timeout twice, where v1beta1 has it once.
  dropDefaults(spec, {
    'joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds': valueAt(
      spec,
      'clusterConfiguration.apiServer.timeoutForControlPlane',
    ),
  });
  for (const field of KUBEADM_FIELDS.arguments) {
    const listed = listAt(spec, field).filter(isObject);
    const flags: JsonObject = {};
    for (const { name, value } of listed) if (typeof name === 'string') setKey(flags, name, value);
    if (listed.length > 0) put(spec, field, flags);
  }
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
  for (const labels of [selector, machines]) drop(labels, CLUSTER_NAME_LABEL, cluster);
  if (machines?.[DEPLOYMENT_NAME_LABEL] === name) {
    for (const labels of [selector, machines]) drop(labels, DEPLOYMENT_NAME_LABEL, name);
  }
}

function wireField(json: JsonObject, field: string, fields: ClusterApiFields): string {
  if (!isV1beta2(json)) return field;
  const { kubeadmSpec } = fields;
  if (!kubeadmSpec || !field.startsWith(`${kubeadmSpec}.`)) return unmoved(field, fields);

  const inner = field.slice(kubeadmSpec.length + 1);
  const flags = KUBEADM_FIELDS.arguments.find((each) => isWithin(inner, each));
  if (!flags) return `${kubeadmSpec}.${unmoved(inner, KUBEADM_FIELDS)}`;
  const list = `${kubeadmSpec}.${flags}`;
  const [name] = stepsOf(inner.slice(flags.length));
  const index = listAt(json, list).findIndex((item) => textAt(item, 'name') === name);
  return index < 0 ? list : childField(list, index);
}

function unmoved(field: string, { moved = {}, durations = [] }: ClusterApiFields): string {
  // Later moves lie within earlier ones.
  const from = Object.keys(moved)
    .reverse()
    .find((each) => isWithin(field, moved[each]));
  const wire = from ? from + field.slice(moved[from].length) : field;
  const isDuration = durations.includes(field.replace(/\[\d+\]/g, '[]'));
  return isDuration && !wire.endsWith('Seconds') ? `${wire}Seconds` : wire;
}
