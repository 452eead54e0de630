import { textAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { eachHeldObject } from './complaints';

const HOOK = 'metadata.annotations["helm.sh/hook"]';

export const addonHelmHook: IRule = {
  id: 'addon-helm-hook',
  severity: Severity.WARNING,
  summary: 'An addon should hold no Job or Pod that Helm would run only to delete, roll back, upgrade or test.',
  check: eachHeldObject(({ kind, json }) => {
    const hook = textAt(json, HOOK);
    if (!hook || hook.includes('install') || (kind !== 'Job' && kind !== 'Pod')) return undefined;
    return {
      at: HOOK,
      message: `Helm would run it only at ${hook}, but Cluster API knows no hooks and starts it on the new cluster.`,
      fix: "Remove it, or render the chart with helmFlags: ['--no-hooks'].",
    };
  }),
};
