import { type IRule, Severity } from '../../rule';
import { eachHeldObject } from './complaints';
import { HOOK, hookEvents, skipsInstall, WITHOUT_HOOKS } from './helm-hooks';

export const addonHelmHook: IRule = {
  id: 'addon-helm-hook',
  severity: Severity.ERROR,
  summary:
    'An addon holds no workload or custom resource that Helm creates only to delete, roll back, upgrade or test.',
  check: eachHeldObject((held) => {
    const events = hookEvents(held);
    if (!skipsInstall(events)) return undefined;
    return {
      at: HOOK,
      message: `Helm would run it only at ${events.join(', ')}, but Cluster API knows no hooks and starts it on the new cluster.`,
      fix: WITHOUT_HOOKS,
    };
  }),
};
