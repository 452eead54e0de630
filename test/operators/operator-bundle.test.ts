import { OlmRelease, OperatorBundle } from '../../src';
import { bundleOf, catalogFile, crd, csv } from '../support/operators';

const embed = (object: object) => ({
  type: 'olm.bundle.object',
  value: { data: Buffer.from(JSON.stringify(object)).toString('base64') },
});
const catalog = () => catalogFile({ properties: { '1.0.0': [csv(), crd()].map(embed) } });

test('a catalog that embeds a bundle gives the same as its folder', () => {
  const site = { olm: OlmRelease.openShift('4.18'), installNamespace: 'ops' };
  const bundle = OperatorBundle.fromCatalog(catalog(), 'widgets', '1.0.0');
  expect([bundle.packageName, bundle.version, bundle.crds]).toEqual(['widgets', '1.0.0', [crd()]]);
  expect(bundle.objects(site)).toEqual(bundleOf().objects(site));
  expect(bundle.objects(site)).toContainEqual({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    namespace: 'ops',
    name: 'widgets',
  });
});

test.each([
  ['widget', '1.0.0', 'has no package widget. Did you mean widgets?'],
  ['widgets', 'v1.0.0', 'has no widgets v1.0.0. Did you mean 1.0.0?'],
  ['widgets', '1.1.0', 'does not embed its manifests'],
])('%s %s cannot be taken from it', (packageName, version, message) => {
  expect(() => OperatorBundle.fromCatalog(catalog(), packageName, version)).toThrow(message);
});
