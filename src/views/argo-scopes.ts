// Argo CD adds to a project the repositories and clusters whose Secrets name it.
import { EXTERNAL_SECRET, SECRET } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { childField, listAt, textAt, textsAt, valueAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { derived } from '../support/on-first-use';

const TYPE_LABEL = 'metadata.labels["argocd.argoproj.io/secret-type"]';

/** Stands for a value that cannot be read. As a pattern, it matches all. */
const ANY = '*';
const UNREADABLE = /^ENC\[|^<.*>$|\{\{|\$\{/;

/** The kinds that are or make a Secret: where its labels may be, and its value of a key, if it has one. */
const HOLDERS: Readonly<Record<string, { labels: string[]; read(json: JsonObject, key: string): string | undefined }>> =
  {
    [SECRET]: {
      labels: [TYPE_LABEL],
      read(json, key) {
        // Of a generated Secret only the metadata is known.
        if (!json.data && !json.stringData) return ANY;
        const encoded = textAt(json, childField('data', key));
        const decoded = encoded && (UNREADABLE.test(encoded) ? ANY : Buffer.from(encoded, 'base64').toString());
        return textAt(json, childField('stringData', key)) ?? decoded;
      },
    },
    [EXTERNAL_SECRET]: {
      labels: [`spec.target.template.${TYPE_LABEL}`, TYPE_LABEL],
      read(json, key) {
        const template = valueAt(json, 'spec.target.template');
        const isReplaced = valueAt(template, 'data') && textAt(template, 'mergePolicy') !== 'Merge';
        const isFetched = valueAt(json, 'spec.dataFrom') || textsAt(json, 'spec.data[].secretKey').includes(key);
        const mayHave = valueAt(template, 'templateFrom') || (isFetched && !isReplaced);
        return textAt(template, childField('data', key)) ?? (mayHave ? ANY : undefined);
      },
    },
    'SealedSecret.bitnami.com': {
      labels: [`spec.template.${TYPE_LABEL}`],
      read: (json, key) =>
        valueAt(json, childField('spec.encryptedData', key))
          ? ANY
          : textAt(json, childField('spec.template.data', key)),
    },
  };

interface Scoped {
  readonly holder: Manifest;
  readonly project: string;
  readonly sourceRepos: readonly string[];
  readonly destinations: readonly JsonObject[];
  /** Whether all of that could be read. */
  readonly isSure: boolean;
}

const scopedIn = derived((manifests: ManifestSet): Scoped[] =>
  Object.entries(HOLDERS).flatMap(([kind, { labels, read }]) =>
    [...manifests.ofKind(kind), ...manifests.provided.filter(({ groupKind }) => groupKind === kind)].flatMap(
      (holder) => {
        const type = labels.map((field) => textAt(holder.json, field)).find(Boolean);
        if (type !== 'repository' && type !== 'cluster') return [];
        const keys = type === 'cluster' ? ['project', 'server', 'namespaces'] : ['project', 'url'];
        const values = keys
          .map((key) => read(holder.json, key)?.trim() ?? '')
          .map((text) => (UNREADABLE.test(text) ? ANY : text));
        const [project, address, namespaces] = values;
        const destinations = (namespaces || ANY).split(/\s*,\s*/).map((namespace) => ({ server: address, namespace }));
        const lists =
          type === 'cluster' ? { sourceRepos: [], destinations } : { sourceRepos: [address], destinations: [] };
        return { holder, project, ...lists, isSure: !values.includes(ANY) };
      },
    ),
  ),
);

/** A project with what Secrets `surely` add to it, or `perhaps`. */
export function withScoped(manifests: ManifestSet, project: Manifest, how: 'surely' | 'perhaps'): JsonObject {
  const scoped = scopedIn(manifests).filter(
    ({ holder, project: name, isSure }) =>
      holder.target.name === project.target.name &&
      (!holder.namespace || !project.namespace || holder.namespace === project.namespace) &&
      [ANY, project.name].includes(name) &&
      (isSure || how === 'perhaps'),
  );
  const all = (key: 'sourceRepos' | 'destinations'): unknown[] => [
    ...listAt(project.json, `spec.${key}`),
    ...scoped.flatMap((each): readonly unknown[] => each[key]),
  ];
  return { spec: { sourceRepos: all('sourceRepos'), destinations: all('destinations') } };
}
