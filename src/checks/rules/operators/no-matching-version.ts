import { candidates } from '../../../inputs/olm/resolution';
import { listed } from '../../../support/wording';
import { type Lookup, lookupsIn } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';

export const noMatchingVersion: IRule = {
  id: 'no-matching-version',
  severity: Severity.ERROR,
  summary: "An extension's version matches a bundle in its channels.",
  check: (manifests) =>
    lookupsIn(manifests)
      .filter(({ resolved }) => !resolved)
      .map((lookup) => {
        const { object, fieldOf, packageName, channels, version = '*' } = lookup;
        const where = channels.length > 0 ? ` in ${listed(channels, 3, 'or')}` : '';
        return {
          object,
          field: fieldOf('version'),
          message: `No bundle of ${packageName}${where} matches ${JSON.stringify(version)}.`,
          fix: advice(lookup),
        };
      }),
};

function advice(lookup: Lookup): string {
  const { contents } = lookup;
  const others = [...contents.channels.keys()].filter(
    (name) => candidates(contents, { ...lookup, channels: [name] }).length > 0,
  );
  if (others.length > 0) return `Use the channel ${listed(others, 3, 'or')}, which has one.`;
  const versions = candidates(contents, { ...lookup, range: undefined }).map(({ version }) => version.text);
  return `Use a version that is there: ${listed(versions, 5, 'or')}.`;
}
