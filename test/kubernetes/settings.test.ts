import { type Component, kubernetesRelease, namesIn, releasesWith, settingsOf } from '../../src/kubernetes/settings';

const COMPONENTS: Component[] = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet'];

test.each(COMPONENTS)('every flag and gate that a row of %s names exists in some release', (component) => {
  const named = [...settingsOf(component)].flatMap(([name, { droppedIn, limits }]) => [
    ...(droppedIn ? [] : [name]),
    ...limits.flatMap(({ when = [], needs = [], excludes = [], below, disjoint }) =>
      [...when, ...needs, ...excludes, below?.flag ?? name, disjoint ?? name]
        .flatMap((condition) => condition.split('|'))
        .map((condition) => condition.replace(/^!|=.*/g, '')),
    ),
  ]);
  const exists = (name: string) =>
    (name.startsWith('gate:') ? releasesWith('gates', name.slice(5)) : releasesWith(component, name)).length > 0;
  expect(named.filter((name) => !exists(name))).toEqual([]);
});

test('a minor that was read has the names of the one before, less those that went', () => {
  const flags = (minor: number) => namesIn(kubernetesRelease(minor)!, 'kubelet');
  expect([34, 35].map((minor) => kubernetesRelease(minor)?.isRead)).toEqual([false, true]);
  expect([34, 35, 37].map((minor) => flags(minor).has('pod-infra-container-image'))).toEqual([true, false, false]);
  expect(flags(37).get('max-pods')).toBe('int32');
});

test('a flag says what changing it does, or is undecided', () => {
  const effect = (component: Component, name: string) => settingsOf(component).get(name)?.effect;
  expect(effect('kubelet', 'max-pods')).toEqual({ added: 'harmless', changed: 'harmless', removed: 'harmless' });
  expect(effect('kube-apiserver', 'encryption-provider-config')).toMatchObject({
    added: 'harmless',
    changed: 'risk',
    removed: 'destructive',
  });
  expect(effect('kube-apiserver', 'etcd-prefix')?.added).toBe('destructive');
  expect(effect('kubelet', 'oom-score-adj')).toBeUndefined();
});
