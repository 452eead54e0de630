import { ApiObject, App, Chart } from 'cdk8s';
import { Checks, Delivery, ExistingCluster, type IDelivery } from '../../../../src';
import { argoCd, flux, newFleet } from '../../../support/fleet';
import { findingsIn } from '../../../support/manifests';

const hook = (events: string, apiVersion = 'batch/v1', kind = 'Job', key = 'helm.sh/hook') => ({
  apiVersion,
  kind,
  metadata: { name: 'hook', namespace: 'default', annotations: { [key]: events } },
});

const verdict = (findings: readonly { rule: string; severity: string }[]) =>
  findings.find(({ rule }) => rule === 'helm-hook')?.severity;

function verdictIn(chart: Chart, object: ReturnType<typeof hook>) {
  new ApiObject(chart, 'hook', object);
  return verdict(Checks.of(chart).run());
}

const under = (delivery: IDelivery) => new ExistingCluster(newFleet(delivery), 'prod', {});

test.each([
  ['pre-delete', 'error', 'error', 'warning'],
  ['Post-Delete', 'error', 'error', 'warning'],
  ['pre-upgrade, post-rollback', 'error', undefined, undefined],
  ['test-success', 'error', undefined, undefined],
  ['post-install,post-upgrade', undefined, undefined, undefined],
  ['pre-install,pre-delete', undefined, 'error', undefined],
])('a Job for %s gives %s with kubectl or Flux, %s with Argo CD and %s in a file', (events, plain, argo, file) => {
  for (const chart of [under(Delivery.kubectl()), under(flux()), new Chart(new App(), 'plain')]) {
    expect(verdictIn(chart, hook(events))).toBe(plain);
  }
  expect(verdictIn(under(argoCd()), hook(events))).toBe(argo);
  expect(verdict(findingsIn([hook(events)]))).toBe(file);
});

test("a cluster's own delivery decides", () => {
  const cluster = new ExistingCluster(newFleet(argoCd()), 'prod', { delivery: flux() });
  expect(verdictIn(cluster, hook('test'))).toBe('error');
});

test("a custom resource acts as a Job does, and a hook's account does nothing", () => {
  expect(verdictIn(under(flux()), hook('pre-delete', 'example.com/v1', 'Wipe'))).toBe('error');
  expect(verdictIn(under(flux()), hook('pre-delete', 'v1', 'ServiceAccount'))).toBeUndefined();
});

test("under Argo CD its own delete hooks count too, and a hook's account can hold up a deletion", () => {
  const own = (event: string) => hook(event, 'batch/v1', 'Job', 'argocd.argoproj.io/hook');
  const objects = [own('PreDelete'), own('PostDelete'), own('PostSync'), hook('pre-delete', 'v1', 'ServiceAccount')];
  expect(objects.map((each) => verdictIn(under(argoCd()), each))).toEqual(['error', 'error', undefined, 'warning']);
});
