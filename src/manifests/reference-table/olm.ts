import * as kinds from '../../kubernetes/kinds';
import { childField } from '../../support/fields';
import { CATALOG_NAME_LABEL } from '../canonical/olm';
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
];
