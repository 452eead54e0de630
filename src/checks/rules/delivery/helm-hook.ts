import type { Manifest } from '../../../manifests/manifest';
import { deliveryOf } from '../../../manifests/target';
import { textAt } from '../../../support/fields';
import { type IRule, Severity, type Violation } from '../../rule';
import { HOOK, hookEvents, runsSomething, skipsInstall, WITHOUT_HOOKS } from '../addons/helm-hooks';

const ARGO_HOOK = 'metadata.annotations["argocd.argoproj.io/hook"]';

export const helmHook: IRule = {
  id: 'helm-hook',
  severity: Severity.ERROR,
  summary:
    'A program writes no Helm or Argo CD hook that its delivery would run at the wrong time. In files, which Helm itself may apply, a delete hook is a warning.',
  check: (manifests) =>
    manifests.objects.flatMap((object) => {
      const { construct } = object._source;
      const isForArgoCd = construct && deliveryOf(construct.node.root, object.target.name)?.tool === 'argocd';
      const harm = isForArgoCd ? harmUnderArgoCd(object) : harmOf(object);
      return harm ? { object, field: HOOK, fix: WITHOUT_HOOKS, ...harm } : [];
    }),
};

type Harm = Pick<Violation, 'message'> & Partial<Violation>;

function harmOf(object: Manifest): Harm | false {
  const events = hookEvents(object);
  if (!skipsInstall(events)) return false;
  const onlyAt = `Helm would run it only at ${events.join(', ')}`;
  if (object._source.construct)
    return { message: `${onlyAt}, but kubectl and Flux know no hooks and start it at once.` };
  const message = `${onlyAt}. Unless Helm applies this file, it runs while the release is still in use.`;
  return events.some((event) => event.endsWith('-delete')) && { message, severity: Severity.WARNING };
}

/** Argo CD knows hooks, but takes the end of an Application for the end of what it applied. */
function harmUnderArgoCd(object: Manifest): Harm | false {
  const field = [HOOK, ARGO_HOOK].find((each) => /(pre|post)-?delete/i.test(textAt(object.json, each) ?? ''));
  if (!field) return false;
  const fix = field === HOOK ? WITHOUT_HOOKS : 'Remove it, and run it by hand when you uninstall.';
  if (runsSomething(object)) {
    const message =
      'Argo CD runs this delete hook when its Application is renamed or removed, although the workload stays.';
    return { field, fix, message };
  }
  const message =
    'Argo CD reads a delete hook when its Application is deleted. If the folder has left the tree by then, the deletion never ends.';
  return { field, fix, message, severity: Severity.WARNING };
}
