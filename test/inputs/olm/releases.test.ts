import { OlmRelease } from '../../../src';
import { firstReleaseWith, releaseOf } from '../../../src/inputs/olm/releases';
import { release } from '../../support/operators';

test('every spelling of a release gives one id', () => {
  expect(['1.10', 'v1.10.0'].map((each) => OlmRelease.upstream(each).id)).toEqual([
    'upstream-1.10.0',
    'upstream-1.10.0',
  ]);
  expect(OlmRelease.openShift('4.18.21').id).toBe('openshift-4.18');
  expect(OlmRelease.openShift('4.21', { preview: true }).id).toBe('openshift-4.21+preview');
});

test('a version without one of the two APIs is refused', () => {
  expect(() => OlmRelease.upstream('0.14.0')).toThrow('use 0.13.0, or 1.0.0 or a later version');
  expect(() => OlmRelease.upstream('latest')).toThrow('"latest"');
  expect(() => OlmRelease.openShift('4.16')).toThrow('use 4.17 or a later version');
  expect(() => OlmRelease.upstream('4.18')).toThrow('that is a version of OpenShift');
  expect(releaseOf('okd-4.18')).toBeUndefined();
});

test.each([
  ['upstream-0.13.0', 'v1alpha1', true, false, undefined],
  ['openshift-4.17+preview', 'v1alpha1', true, false, undefined],
  ['openshift-4.18+preview', 'v1', true, false, undefined],
  ['openshift-4.19+preview', 'v1', true, false, 'annotation'],
  ['openshift-4.20', 'v1', true, false, undefined],
  ['upstream-1.5.1+preview', 'v1', true, true, 'annotation'],
  ['openshift-4.21', 'v1', true, true, undefined],
  ['upstream-1.8.0', 'v1', true, true, 'config'],
  ['upstream-1.9.0', 'v1', true, true, undefined],
  ['openshift-4.22+preview', 'v1', true, true, 'config'],
  ['upstream-1.11.0', 'v1', false, true, undefined],
  ['upstream-1.12.0', 'v1', false, true, undefined],
  ['openshift-4.23', 'v1', true, true, undefined],
  ['openshift-5.0', 'v1', true, true, undefined],
])('%s has its own API, installer, webhooks and way to watch', (id, api, usesInstaller, webhooks, watchNamespace) => {
  expect(release(id)).toMatchObject({ api, usesInstaller, webhooks, watchNamespace, treatedAs: undefined });
});

test('a newer release is the newest of its own distribution', () => {
  expect(release('openshift-5.1')).toMatchObject({ treatedAs: 'OpenShift 5.0', usesInstaller: true });
  expect(release('openshift-4.24')).toMatchObject({ treatedAs: 'OpenShift 4.23' });
  expect(release('upstream-2.0.0')).toMatchObject({ treatedAs: 'OLM 1.12', usesInstaller: false });
});

test('a later release is advised before a preview one', () => {
  expect(firstReleaseWith(release('openshift-4.18'), (each) => each.webhooks)?.id).toBe('openshift-4.21');
  expect(firstReleaseWith(release('upstream-1.10.0'), (each) => each.watchNamespace)?.id).toBe(
    'upstream-1.10.0+preview',
  );
});

test("OpenShift's preview has revisions only from 4.22", () => {
  const ids = ['upstream-1.7.0', 'openshift-4.21', 'openshift-4.22'];
  expect(ids.map((id) => release(`${id}+preview`).revisionResource)).toEqual([
    'clusterextensionrevisions',
    undefined,
    'clusterobjectsets',
  ]);
});
