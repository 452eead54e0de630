import { textAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { isClusterScoped } from '../../schema/crds';

const field = 'metadata.namespace';

export const ignoredNamespace: IRule = {
  id: 'ignored-namespace',
  severity: Severity.WARNING,
  summary: 'A cluster-scoped object names no namespace.',
  check: (manifests) =>
    manifests.objects
      .filter((object) => isClusterScoped(manifests, object) && textAt(object.json, field))
      .map((object) => ({
        object,
        field,
        message: `${object.kind} is cluster-scoped, so the server ignores its namespace.`,
        fix: 'Remove the namespace.',
      })),
};
