import type { Manifest } from '../../../manifests/manifest';
import { deliveryOf } from '../../../manifests/target';
import { type IRule, Severity, type Violation } from '../../rule';
import { HOOK, hookEvents, skipsInstall, WITHOUT_HOOKS } from '../addons/helm-hooks';

export const helmHook: IRule = {
  id: 'helm-hook',
  severity: Severity.ERROR,
  summary:
    'A program writes no Helm hook that its delivery would run at the wrong time. In files, which Helm itself may apply, a delete hook is a warning.',
  check: (manifests) =>
    manifests.objects.flatMap((object) => {
      const events = hookEvents(object);
      const harm = events.length > 0 && harmOf(object, events);
      return harm ? { object, field: HOOK, fix: WITHOUT_HOOKS, ...harm } : [];
    }),
};

function harmOf(
  { _source, target }: Manifest,
  events: readonly string[],
): Pick<Violation, 'message' | 'severity'> | false {
  const onlyAt = `Helm would run it only at ${events.join(', ')}`;
  const deletes = events.some((event) => event.endsWith('-delete'));
  if (!_source.construct) {
    const message = `${onlyAt}. Unless Helm applies this file, it runs while the release is still in use.`;
    return deletes && skipsInstall(events) && { message, severity: Severity.WARNING };
  }
  // Argo CD knows Helm's hooks, but takes the end of an Application for the end of what it applied.
  if (deliveryOf(_source.construct.node.root, target.name)?.tool === 'argocd') {
    const message = `${onlyAt}. Argo CD also runs it when its Application is renamed or removed, although the workload stays.`;
    return deletes && { message };
  }
  return skipsInstall(events) && { message: `${onlyAt}, but kubectl and Flux know no hooks and start it at once.` };
}
