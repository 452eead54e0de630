import { objectsOfType, type Row } from './row';

const extension = objectsOfType('olm.operatorframework.io/v1', 'ClusterExtension');
const oldExtension = objectsOfType('olm.operatorframework.io/v1alpha1', 'ClusterExtension');
const catalog = objectsOfType('olm.operatorframework.io/v1', 'ClusterCatalog');
const oldCatalog = objectsOfType('catalogd.operatorframework.io/v1alpha1', 'ClusterCatalog');

const POLICY = 'source.catalog.upgradeConstraintPolicy';
const SAFETY = 'install.preflight.crdUpgradeSafety.enforcement';
const OLD_SAFETY = 'preflight.crdUpgradeSafety.disabled';

export const OLM: Row[] = [
  [
    "an extension's defaults",
    '9f1ad34d',
    extension({ namespace: 'a' }),
    extension({ namespace: 'a', 'source.sourceType': 'Catalog', [POLICY]: 'CatalogProvided', [SAFETY]: 'Strict' }),
    oldExtension({ installNamespace: 'a', channel: null }),
    oldExtension({ installNamespace: 'a', upgradeConstraintPolicy: 'Enforce', [OLD_SAFETY]: false }),
  ],
  [
    "an extension's moved fields",
    'b71e8c0a',
    extension({
      'source.catalog': { packageName: 'a', channels: ['stable'], version: '1.2.x' },
      [POLICY]: 'SelfCertified',
      [SAFETY]: 'None',
    }),
    oldExtension({
      packageName: 'a',
      channel: 'stable',
      version: '1.2.x',
      upgradeConstraintPolicy: 'Ignore',
      [OLD_SAFETY]: true,
    }),
  ],
  [
    'an unknown policy',
    'b105a612',
    extension({ [POLICY]: 'Other' }),
    oldExtension({ upgradeConstraintPolicy: 'Other' }),
  ],
  ["v1alpha1's fields in v1 stay in place", '1945c30a', extension({ packageName: 'a' })],
  [
    "a catalog's defaults",
    'b89bd1f3',
    catalog({ 'source.type': 'Image' }),
    catalog({ 'source.type': 'Image', availabilityMode: 'Available', priority: 0 }),
    oldCatalog({ 'source.type': 'image', 'source.image.insecureSkipTLSVerify': false }),
  ],
  [
    'a catalog without its defaults',
    '104db86e',
    catalog({ availabilityMode: 'Unavailable', priority: 1, 'source.image.insecureSkipTLSVerify': true }),
  ],
  [
    'a poll interval',
    'ed637c7a',
    catalog({ 'source.image.pollIntervalMinutes': 90 }),
    oldCatalog({ 'source.image.pollInterval': '1h30m' }),
  ],
  ['a poll interval that is no duration', '45390f39', oldCatalog({ 'source.image.pollInterval': 'often' })],
  ['a poll interval in a list', 'e95fa96a', oldCatalog({ 'source.image.pollInterval': ['1h'] })],
];
