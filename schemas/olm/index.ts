import type { Api } from '../api';
import { clusterCatalogV1 } from './catalog-v1';
import { catalogdV1alpha1 } from './catalogd-v1alpha1';
import { clusterExtensionV1 } from './extension-v1';
import { olmV1alpha1 } from './v1alpha1';

export const OLM_APIS: readonly Api[] = [
  { group: 'olm.operatorframework.io', version: 'v1', module: 'olm', kinds: [clusterCatalogV1, clusterExtensionV1] },
  olmV1alpha1,
  catalogdV1alpha1,
];
