import {
  CLUSTER_ROLE,
  CLUSTER_ROLE_BINDING,
  type GroupKind,
  NAMESPACE,
  ROLE_BINDING,
  SECRET,
} from '../../kubernetes/kinds';
import { listAt, objectAt, textAt } from '../../support/fields';
import { type JsonObject, setKey } from '../../support/json';
import { dropDefaults, take } from './edit';
import type { CanonicalForm } from './form';

const RBAC = 'rbac.authorization.k8s.io';

const namespace: CanonicalForm = {
  normalize(json) {
    take(json, 'metadata.labels["kubernetes.io/metadata.name"]');
    const spec = objectAt(json, 'spec');
    if (spec) spec.finalizers = listAt(spec, 'finalizers').filter((finalizer) => finalizer !== 'kubernetes');
  },
};

/** The server moves `stringData` into `data`. */
const secret: CanonicalForm = {
  normalize(json) {
    dropDefaults(json, { type: 'Opaque' });
    const data: JsonObject = objectAt(json, 'data') ?? {};
    for (const [key, text] of Object.entries(objectAt(json, 'stringData') ?? {})) {
      setKey(data, key, typeof text === 'string' ? Buffer.from(text).toString('base64') : text);
    }
    Object.assign(json, { data, stringData: undefined });
  },
  wireField(json, field) {
    const written = field.replace(/^data\b/, 'stringData');
    return written !== field && (textAt(json, written) !== undefined || !json.data) ? written : field;
  },
};

/** A controller overwrites the rules of a role that aggregates others. */
const clusterRole: CanonicalForm = {
  normalize(json) {
    if (objectAt(json, 'aggregationRule')) take(json, 'rules');
  },
};

const binding: CanonicalForm = {
  normalize(json) {
    dropDefaults(json, { 'roleRef.apiGroup': RBAC });
    for (const subject of listAt(json, 'subjects')) {
      dropDefaults(subject, { apiGroup: textAt(subject, 'kind') === 'ServiceAccount' ? '' : RBAC });
    }
  },
};

export const KUBERNETES_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {
  [CLUSTER_ROLE]: clusterRole,
  [CLUSTER_ROLE_BINDING]: binding,
  [NAMESPACE]: namespace,
  [ROLE_BINDING]: binding,
  [SECRET]: secret,
};
