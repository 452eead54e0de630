import { extensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const floatingVersion: IRule = {
  id: 'floating-version',
  severity: Severity.ERROR,
  summary:
    'An extension has a version or a channel, since OLM otherwise follows the highest prerelease of any channel. In files, it is a warning.',
  check: (manifests) =>
    extensionsIn(manifests)
      .filter(({ packageName, version, channels }) => packageName && !version && channels.length === 0)
      .map(({ object, fieldOf, packageName }) => ({
        object,
        field: fieldOf('version'),
        message: `OLM ignores the default channel of ${packageName}. It takes the highest version of any channel, even a prerelease, and keeps upgrading by itself.`,
        fix: 'Give a version, a range such as 1.2.x, a channel or a bundle.',
        // OLM accepts it, and what an earlier release wrote must still pass `check`.
        severity: object._source.construct ? Severity.ERROR : Severity.WARNING,
      })),
};
