import { extensionsIn } from '../../../views/operators/extensions';
import { type IRule, Severity } from '../../rule';

export const invalidVersionRange: IRule = {
  id: 'invalid-version-range',
  severity: Severity.ERROR,
  summary: "An extension's version is a range that OLM can parse.",
  check: (manifests) =>
    extensionsIn(manifests)
      .filter(({ version, range }) => version !== undefined && !range)
      .map(({ object, fieldOf, version }) => ({
        object,
        field: fieldOf('version'),
        message: `OLM cannot parse ${JSON.stringify(version)}, so it would never install anything.`,
        fix: 'Write a version such as 1.2.3, or a range such as 1.2.x or ">=1.2.0 <2.0.0".',
      })),
};
