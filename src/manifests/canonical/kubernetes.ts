import {
  CLUSTER_ROLE,
  CLUSTER_ROLE_BINDING,
  type GroupKind,
  NAMESPACE,
  ROLE_BINDING,
  SECRET,
} from '../../kubernetes/kinds';
import { listAt, objectAt, textAt, valuesAt } from '../../support/fields';
import { type JsonObject, setKey } from '../../support/json';
import { prune } from './copy';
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

/** An empty selector takes everything, unlike an absent one, so it must outlast the removal of empty values. */
function withSelectors(parents: readonly string[], ...keys: string[]): CanonicalForm {
  return {
    normalize(json) {
      for (const { value } of parents.flatMap((parent) => valuesAt(json, parent))) {
        for (const key of keys) {
          if (objectAt(value, key) && !prune(objectAt(value, key))) setKey(value as JsonObject, key, 'all');
        }
      }
    },
  };
}

export const KUBERNETES_FORMS: Readonly<Record<GroupKind, CanonicalForm>> = {
  [CLUSTER_ROLE]: clusterRole,
  [CLUSTER_ROLE_BINDING]: binding,
  [NAMESPACE]: namespace,
  'NetworkPolicy.networking.k8s.io': withSelectors(
    ['spec.ingress[].from[]', 'spec.egress[].to[]'],
    'namespaceSelector',
    'podSelector',
  ),
  'PodDisruptionBudget.policy': withSelectors(['spec'], 'selector'),
  [ROLE_BINDING]: binding,
  [SECRET]: secret,
};
