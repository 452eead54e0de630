import { nearest } from '../../../support/nearest';
import { listed } from '../../../support/wording';
import { extensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const unknownChannel: IRule = {
  id: 'unknown-channel',
  severity: Severity.ERROR,
  summary: "An extension's channels are in its catalog.",
  check: (manifests) =>
    extensionsIn(manifests).flatMap(({ object, fieldOf, catalog, packageName = '', channels }) => {
      const known = catalog?.packages.get(packageName)?.channels;
      return channels.flatMap((channel, index) => {
        if (!known || known.has(channel)) return [];
        const meant = nearest(channel, known.keys());
        return {
          object,
          field: fieldOf('channels', index),
          message: `${packageName} has no channel ${channel}.`,
          fix: meant ? `Did you mean ${meant}?` : `Use ${listed([...known.keys()], 12, 'or')}.`,
        };
      });
    }),
};
