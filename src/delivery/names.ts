import type { ApiObject, Chart } from 'cdk8s';
import { createHash } from 'node:crypto';
import { NAMESPACE } from '../kubernetes/kinds';
import { conforms, DNS_LABEL } from '../kubernetes/name-syntax';
import type { Manifest } from '../manifests/manifest';
import { derived } from '../support/on-first-use';

const MAX_LABEL_LENGTH = DNS_LABEL.maxLength;

export function isDnsLabel(name: string): boolean {
  return conforms(name, DNS_LABEL);
}

/** The name of a Flux or Argo CD object. Both put it in a label's value, so a longer one ends in a hash. */
export function controllerObjectName(...words: readonly string[]): string {
  const name = words.join('-');
  if (name.length <= MAX_LABEL_LENGTH) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.slice(0, MAX_LABEL_LENGTH - hash.length - 1).replace(/[.-]+$/, '')}-${hash}`;
}

/** A chart's file ends in `.k8s.yaml`, so this one holds nothing else. */
export const NAMESPACES_FILE = 'namespaces.yaml';

/** The name of the file, within its stage, that holds an object. Charts of one name share a file. */
export function fileNameOf({ groupKind, _source: { construct } }: Manifest): string {
  return groupKind === NAMESPACE || !construct
    ? NAMESPACES_FILE
    : fileOfChart((construct as ApiObject).chart ?? construct);
}

const fileOfChart = derived(
  ({ node }: Chart) => `${slug(node.id === 'Default' ? (node.scope?.node.id ?? '') : node.id)}.k8s.yaml`,
);

/** Text that is safe in a file name on every platform, and the same on one that ignores case. */
export function slug(text: string): string {
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? ['objects'];
  return words.join('-').slice(0, 100);
}
