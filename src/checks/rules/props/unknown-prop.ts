import { unknownPropsOf } from '../../../core/prop-shape';
import { groupBy } from '../../../support/maps';
import { onFirstUse } from '../../../support/on-first-use';
import { appOf, standInFor } from '../../app-settings';
import { type IRule, Severity } from '../../rule';

export const unknownProp: IRule = {
  id: 'unknown-prop',
  severity: Severity.ERROR,
  summary:
    'A prop is spelt as the construct knows it. A key that resembles no prop is a warning, since a subclass may pass on its own.',
  check: (manifests) => {
    const root = appOf(manifests);
    const byConstruct = onFirstUse(() => groupBy(manifests.objects, ({ _source }) => _source.construct));
    return (root ? unknownPropsOf(root) : []).map(({ construct, path, similar, isNearMiss }) => ({
      object: byConstruct().get(construct)?.[0] ?? standInFor(construct),
      message: `There is no prop ${path}, so it has no effect.`,
      fix: similar ? `Did you mean ${similar}?` : 'Remove it, or move it to where the API reference lists it.',
      severity: isNearMiss ? Severity.ERROR : Severity.WARNING,
    }));
  },
};
