import { type IRule, Severity } from '../../rule';
import { partField, referencesWithFault } from './diagnosis';

export const wrongReferenceNamespace: IRule = {
  id: 'wrong-reference-namespace',
  severity: Severity.ERROR,
  summary: "A reference looks in its target's namespace, which for Cluster API is the referring object's own.",
  check: (manifests) =>
    referencesWithFault(manifests, 'namespace').map(({ reference, meant }) => {
      const { from, kind, name, namespace } = reference;
      return {
        object: from,
        field: partField(reference, 'namespace'),
        message: meant
          ? `${kind} ${name} is in the namespace ${meant.namespace}, and this looks for it in ${namespace}.`
          : `This looks in the namespace ${namespace}, but a ${from.kind} can use a ${kind} only from its own.`,
        fix: `Put both objects, and the reference, in ${meant ? 'one namespace' : from.namespace}.`,
      };
    }),
};
