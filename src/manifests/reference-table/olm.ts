import * as kinds from '../../kubernetes/kinds';
import { childField } from '../../support/fields';
import { CATALOG_NAME_LABEL, DEPLOYMENT_CONFIG } from '../canonical/olm';
import { NEEDS_OF_CONTAINER, NEEDS_OF_VOLUMES } from './kubernetes';
import { isNeeded } from './pod-rows';
import type { ReferenceRow } from './row';

export const OLM_REFERENCES: readonly ReferenceRow[] = [
  { from: kinds.CLUSTER_EXTENSION, field: 'spec.namespace', to: [kinds.NAMESPACE], external: true },
  { from: kinds.CLUSTER_EXTENSION, field: 'spec.installNamespace', to: [kinds.NAMESPACE], external: true },
  {
    from: kinds.CLUSTER_EXTENSION,
    field: 'spec.serviceAccount',
    to: [kinds.SERVICE_ACCOUNT],
    external: true,
    namespaceFrom: ['spec.namespace', 'spec.installNamespace'],
  },
  {
    from: kinds.CLUSTER_EXTENSION,
    field: childField('spec.source.catalog.selector.matchLabels', CATALOG_NAME_LABEL),
    to: [kinds.CLUSTER_CATALOG],
    external: true,
  },
  ...[...NEEDS_OF_VOLUMES, ...NEEDS_OF_CONTAINER].map(([field, to]) => ({
    from: kinds.CLUSTER_EXTENSION,
    field: `${DEPLOYMENT_CONFIG}.${field}`,
    to: [to],
    external: true,
    namespaceFrom: ['spec.namespace'],
    applies: isNeeded,
  })),
];
