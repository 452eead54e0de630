import { describeObject } from '../../../manifests/manifest';
import { type IRule, Severity } from '../../rule';
import { likelyName, namesakeAnywhere } from '../../unresolved';
import { referencesWithFault } from './diagnosis';

export const missingReference: IRule = {
  id: 'missing-reference',
  severity: Severity.ERROR,
  summary: 'What an object refers to is written or provided on the same cluster, unless it normally lives outside git.',
  check: (manifests) =>
    referencesWithFault(manifests, 'name').map(({ reference }) => {
      const { from, nameField } = reference;
      const meant = likelyName(manifests, reference, 'unused') ?? likelyName(manifests, reference, 'all');
      const elsewhere = namesakeAnywhere(manifests, reference)?.target.name;
      const declare = from._source.construct ? 'Checks.of(scope).assumeExists()' : '--provided';
      return {
        object: from,
        field: nameField,
        message: `There is no ${describeObject(reference)}${
          elsewhere ? ` on ${from.target.name}. The one of that name goes to ${elsewhere}` : ''
        }.`,
        fix: meant ? `Did you mean ${meant}?` : `Add it. If it is already on the cluster, say so with ${declare}.`,
      };
    }),
};
