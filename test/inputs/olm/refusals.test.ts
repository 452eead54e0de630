import { readBundle } from '../../../src/inputs/olm/bundle-reader';
import { refusalsOf } from '../../../src/inputs/olm/refusals';
import { type BundleOptions, bundleFolder, crd, release, WEBHOOK } from '../../support/operators';

const causes = (options: BundleOptions, id: string) => refusalsOf(readBundle(bundleFolder(options)), release(id));
const holding = (kind: string) => ({ manifests: [{ apiVersion: 'example.com/v1', kind, metadata: { name: 'one' } }] });
const hooks = (...webhookdefinitions: object[]) => ({ spec: { webhookdefinitions } });
const owned = { customresourcedefinitions: { owned: [{ name: 'widgets.example.com' }] } };
const converter = { ...WEBHOOK, type: 'ConversionWebhook', conversionCRDs: ['widgets.example.com'] };
const intercepting = (apiGroups: string[], resources: string[]) =>
  hooks({ ...WEBHOOK, rules: [{ apiGroups, resources }] });

test.each<[string, BundleOptions]>([
  ['serves Gear through an APIService', { spec: { apiservicedefinitions: { owned: [{ kind: 'Gear' }] } } }],
  [
    'depends on the API Gear.example.com',
    { spec: { apiservicedefinitions: { required: [{ kind: 'Gear', group: 'example.com' }] } } },
  ],
  ['has a folder among its manifests', { files: { 'manifests/more/one.yaml': '' } }],
  ['holds an object of kind Job', holding('Job')],
  ['as v1beta1', { manifests: [{ ...crd(), apiVersion: 'apiextensions.k8s.io/v1beta1' }] }],
])('no release installs a bundle that %s', (cause, options) => {
  for (const id of ['openshift-4.17', 'upstream-1.11.0'])
    expect(causes(options, id)).toEqual([expect.stringContaining(cause)]);
});

const [EARLY, STRICT, STRICTER] = ['upstream-1.2.0', 'upstream-1.3.0+preview', 'upstream-1.6.0'];

test.each<[cause: string, BundleOptions, refusedOn: string, passedOn: string]>([
  ['has webhooks', hooks(WEBHOOK), 'openshift-4.20', 'openshift-4.21'],
  ['kind NetworkPolicy', holding('NetworkPolicy'), EARLY, 'openshift-4.18'],
  ['kind ConsolePlugin', holding('ConsolePlugin'), 'openshift-4.19', STRICT],
  ['kind PodMonitor', holding('PodMonitor'), STRICT, STRICTER],
  ['does not hold it', { spec: owned, manifests: [] }, STRICT, EARLY],
  ['holds the CRD widgets.example.com twice', { manifests: [crd(), crd()] }, STRICT, EARLY],
  [
    'has the deployment a twice',
    { spec: { install: { spec: { deployments: [{ name: 'a' }, { name: 'a' }] } } } },
    STRICT,
    EARLY,
  ],
  ['no DNS subdomain', { spec: { install: { spec: { deployments: [{ name: 'A' }] } } } }, STRICT, EARLY],
  [
    'the install mode OwnNamespace',
    { modes: ['AllNamespaces', 'OwnNamespace'], spec: { ...owned, webhookdefinitions: [converter] } },
    STRICTER,
    STRICT,
  ],
  ['could intercept', intercepting(['*'], ['pods']), STRICTER, STRICT],
  [
    'could intercept',
    intercepting(['admissionregistration.k8s.io'], ['mutatingwebhookconfigurations']),
    STRICTER,
    STRICT,
  ],
])('a refusal with "%s" depends on the release', (cause, options, refusedOn, passedOn) => {
  expect(causes(options, refusedOn)).toEqual([expect.stringContaining(cause)]);
  expect(causes(options, passedOn)).toEqual([]);
});

test.each<[string, BundleOptions]>([
  ['check.example.com twice', hooks(WEBHOOK, WEBHOOK)],
  ['none of its deployments', hooks({ ...WEBHOOK, deploymentName: 'other' })],
  ['does not own it', hooks(converter)],
  [
    'two conversion webhooks',
    { spec: { ...owned, webhookdefinitions: [converter, { ...converter, generateName: 'b' }] } },
  ],
])('webhooks are refused for "%s"', (cause, options) => {
  expect(causes(options, STRICTER)).toEqual([expect.stringContaining(cause)]);
});

test('two webhooks of different types may share a name', () => {
  expect(causes(hooks(WEBHOOK, { ...WEBHOOK, type: 'MutatingAdmissionWebhook' }), STRICTER)).toEqual([]);
});
