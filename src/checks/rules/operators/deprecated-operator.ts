import { deprecationKey } from '../../../inputs/olm/catalog';
import { lookupsIn } from '../../../views/operators/lookups';
import { type IRule, Severity } from '../../rule';

export const deprecatedOperator: IRule = {
  id: 'deprecated-operator',
  severity: Severity.WARNING,
  summary: "The catalog has not deprecated an extension's package, channels or bundle.",
  check: (manifests) =>
    lookupsIn(manifests).flatMap(({ object, fieldOf, contents, packageName, channels, resolved }) => {
      const parts = [
        { what: 'package', name: packageName, field: fieldOf('packageName') },
        ...channels.map((name, index) => ({ what: 'channel', name, field: fieldOf('channels', index) })),
        { what: 'bundle', name: resolved?.name, field: fieldOf('version') },
      ];
      return parts.flatMap(({ what, name, field }) => {
        const notice = contents.deprecations.get(deprecationKey(`olm.${what}`, what === 'package' ? '' : name));
        if (notice === undefined) return [];
        const message = `The catalog deprecates the ${what} ${name}: ${JSON.stringify(notice)}`;
        return { object, field, message, fix: `Move to another ${what}.` };
      });
    }),
};
