import { APPLICATION, APPLICATION_SET } from '../../../kubernetes/kinds';
import type { Manifest } from '../../../manifests/manifest';
import { valuesAt } from '../../../support/fields';
import { nearest } from '../../../support/nearest';
import { listed } from '../../../support/wording';
import { type IRule, Severity, type Violation } from '../../rule';

const SWITCH = ['true', 'false'];
const SWITCHES =
  `ApplyOutOfSyncOnly ClientSideApplyMigration CreateNamespace FailOnSharedResource Force PruneLast Replace
  RespectIgnoreDifferences ServerSideApply SkipDryRunOnMissingResource Validate`.split(/\s+/);
const OPTIONS = new Map<string, readonly string[]>([
  ...SWITCHES.map((name) => [name, SWITCH] as const),
  ['Delete', [...SWITCH, 'confirm']],
  ['Prune', [...SWITCH, 'confirm']],
  ['PrunePropagationPolicy', ['foreground', 'background', 'orphan']],
]);

export const invalidSyncOption: IRule = {
  id: 'invalid-sync-option',
  severity: Severity.WARNING,
  summary: "An Application's sync options are spelt as Argo CD reads them. A name that resembles none passes.",
  check: (manifests) => [
    ...manifests.ofKind(APPLICATION).flatMap((each) => judged(each, 'spec')),
    ...manifests.ofKind(APPLICATION_SET).flatMap((each) => judged(each, 'spec.template.spec')),
  ],
};

function judged(object: Manifest, spec: string): Violation[] {
  return valuesAt(object.json, `${spec}.syncPolicy.syncOptions[]`).flatMap(({ field, value }) => {
    if (typeof value !== 'string' || value.includes('{{')) return [];
    const [written, setting = ''] = value.split('=').map((each) => each.trim());
    const name = OPTIONS.has(written) ? written : nearest(written, OPTIONS.keys());
    const right = OPTIONS.get(name ?? '')?.map((each) => `${name}=${each}`);
    if (!right || right.includes(value)) return [];
    const meant = right.filter((each) => each === `${name}=${setting.toLowerCase()}`);
    const fix = `Write ${listed(meant.length > 0 ? meant : right, Infinity, 'or')}.`;
    return { object, field, message: 'Argo CD has no such sync option, and ignores it without a word.', fix };
  });
}
