import type { HostEntry } from '../../../inputs/inventory/hosts';
import { type Skipped, skippedFile } from '../../../inputs/inventory/skipped';
import { PREPROVISIONED_INVENTORY } from '../../../kubernetes/kinds';
import { Context } from '../../../manifests/context';
import { onFirstUse } from '../../../support/on-first-use';
import { allHosts, keyOfHost } from '../../../views/clusters/hosts';
import { type IRule, Severity, type Violation } from '../../rule';

/** On a pool's PreprovisionedInventory: its hosts, and whether their file gives the SSH user or port. */
export const listedHosts = new Context<{ readonly entries: readonly HostEntry[]; readonly givesLogin: boolean }>();

export const skippedInInventory: IRule = {
  id: 'skipped-in-inventory',
  severity: Severity.WARNING,
  summary:
    'No row of a table falls out of a pool by a merged cell or a `#`, and no SSH login lies in an encrypted file.',
  check: (manifests) => {
    const inPools = onFirstUse(() => new Set(allHosts(manifests).map(({ key }) => key)));
    const isInPool = (address: string): boolean => inPools().has(keyOfHost(address));
    const violations = new Map<string, Violation>();
    const filesSeen = new Set<HostEntry['file']>();
    for (const object of manifests.ofKind(PREPROVISIONED_INVENTORY)) {
      const report = (skipped: Skipped): void => {
        if (!violations.has(skipped.message)) violations.set(skipped.message, { object, field: 'spec', ...skipped });
      };
      const { entries = [], givesLogin } = listedHosts.on(object._source.construct) ?? {};
      for (const { file, encryptedFiles } of entries) {
        if (givesLogin) encryptedFiles?.map(skippedFile).forEach(report);
        if (!filesSeen.has(file)) file?.skipped?.(isInPool).forEach(report);
        filesSeen.add(file);
      }
    }
    return [...violations.values()];
  },
};
