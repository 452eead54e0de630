import { Chart } from 'cdk8s';
import { Manifest } from '../../../manifests/manifest';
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
      .filter(
        (object) => isClusterScoped(manifests, object) && textAt(object.json, field) && !hasChartNamespace(object),
      )
      .map((object) => ({
        object,
        field,
        message: `${object.kind} is cluster-scoped, so the server ignores its namespace.`,
        fix: 'Remove the namespace.',
      })),
};

/** cdk8s gives a chart's namespace to each of its objects, whatever the kind. That is no mistake of the user's. */
function hasChartNamespace({ _source: { construct }, json }: Manifest): boolean {
  return construct !== undefined && Chart.of(construct).namespace === textAt(json, field);
}
