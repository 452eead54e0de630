import type { ClusterApiShape } from '../../kubernetes/cluster-api-shapes';
import { listAt, valueAt } from '../../support/fields';
import { isObject, type JsonObject, setKey } from '../../support/json';
import { KUBEADM_FIELDS } from './cluster-api-fields';
import { alignFields } from './cluster-api-versions';
import { dropDefaults, put } from './edit';

export function normalizeKubeadm(spec: JsonObject, shape: ClusterApiShape): void {
  alignFields(spec, KUBEADM_FIELDS, shape);
  if (shape.flags === 'list') for (const field of KUBEADM_FIELDS.arguments) argumentsToMap(spec, field);
  if (shape.layout === 'v1beta1') return;
  // v1beta2 wants this timeout twice, where v1beta1 has it once.
  dropDefaults(spec, {
    'joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds': valueAt(
      spec,
      'clusterConfiguration.apiServer.timeoutForControlPlane',
    ),
  });
}

function argumentsToMap(spec: JsonObject, field: string): void {
  const listed = listAt(spec, field).filter(isObject);
  const flags: JsonObject = {};
  for (const { name, value } of listed) if (typeof name === 'string') setKey(flags, name, value);
  if (listed.length > 0) put(spec, field, flags);
}
