import { dump } from 'js-yaml';
import type { Api, KindSchema } from '../schemas/api';
import { mapSchema } from '../schemas/schema';

/** The CustomResourceDefinition of one of our schemas, as YAML. */
export function generateCrd(api: Api, { kind, plural, namespaced, schema }: KindSchema): string {
  const { properties, ...root } = mapSchema(schema, (node) => ({ ...node, title: undefined }));
  const envelope = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    // Cluster API finds the version of a provider's kind through this label, and makes no machine without it.
    metadata: { name: `${plural}.${api.group}`, labels: { 'cluster.x-k8s.io/v1beta1': api.version } },
    spec: {
      group: api.group,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase() },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: [
        {
          name: api.version,
          served: true,
          storage: true,
          subresources: properties?.status && { status: {} },
          schema: { openAPIV3Schema: { ...root, properties: { ...envelope, ...properties } } },
        },
      ],
    },
  };
  const warning = "# For test clusters and editors. Never apply it over the provider's own CRD.\n";
  return warning + dump(JSON.parse(JSON.stringify(crd)), { lineWidth: 120 });
}
