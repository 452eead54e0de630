import { Duration } from 'cdk8s';
import { InstallerPermissions, OlmRelease, OperatorCatalog } from '../../../src';
import { canonicalJson } from '../../../src/manifests/canonical';
import { newChart, newExtension } from '../../support/operators';

const RELEASES = ['4.17', '4.18'].map((version) => OlmRelease.openShift(version));

function extensionOn(olm: OlmRelease, props: object = {}) {
  const permissions = InstallerPermissions.clusterAdmin();
  return newExtension({ olm, packageName: 'widgets', permissions, ...props }).clusterExtension.toJson();
}

test('an extension means the same in both versions', () => {
  const props = { version: '1.x', channels: ['stable'], selfCertified: true, crdUpgradeSafety: false };
  const [old, current] = RELEASES.map((olm) => canonicalJson(extensionOn(olm, props)));
  expect(old).toEqual(current);
  expect(old).not.toEqual(canonicalJson(extensionOn(RELEASES[0])));
});

test('defaults that are spelt out change nothing', () => {
  const [old, current] = RELEASES.map((olm) => extensionOn(olm));
  const plain = canonicalJson(current);
  Object.assign(old.spec, { upgradeConstraintPolicy: 'Enforce', preflight: { crdUpgradeSafety: { disabled: false } } });
  current.spec.source.catalog.upgradeConstraintPolicy = 'CatalogProvided';
  expect([canonicalJson(old), canonicalJson(current)]).toEqual([plain, plain]);
});

test('a catalog means the same in both groups, and as the server returns it', () => {
  const props = { image: 'example.com/catalog:v1', pollInterval: Duration.hours(1) };
  const [old, current] = RELEASES.map((olm) =>
    new OperatorCatalog(newChart(), 'own', { olm, ...props }).clusterCatalog.toJson(),
  );
  Object.assign(current.spec, { priority: 0, availabilityMode: 'Available' });
  current.metadata.labels = { 'olm.operatorframework.io/metadata.name': 'own' };
  expect(canonicalJson(old)).toEqual(canonicalJson(current));
});
