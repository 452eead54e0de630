// Stores each ConfigMap of an addon once, however many clusters have it.
import { hash } from 'node:crypto';
import { CLUSTER_WORD } from '../../inputs/addons/config-map-folder';
import { VENDOR_NAME_LABEL } from '../../kubernetes/labels';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { derived } from '../../support/on-first-use';
import { holdersBySet } from '../../views/addons/payloads';
import { mostUsed, splitAtName, usersOf } from '../fleet/units';
import { textMapAt } from './values';

/** One way to store a ConfigMap. Two with the same `text` are one folder. */
export interface Folder {
  readonly name: string;
  readonly text: string;
  /** Whether its files have the word for the cluster's name. */
  readonly isTemplate: boolean;
  readonly files: () => [string, string][];
}

export function entriesOf({ json }: Manifest): [string, string][] {
  return Object.entries(textMapAt(json, 'data'));
}

/** The folder under the ConfigMap's own name, and then those that other clusters can share. */
function choicesFor(holder: Manifest, cluster: string | undefined): Folder[] {
  const general = (text: string): string => splitAtName(text, cluster ?? '').join(CLUSTER_WORD);
  const literal = (): [string, string][] => entriesOf(holder);
  const templated = (): [string, string][] => literal().map(([key, text]) => [key, general(text)]);
  const digestOf = (files: Folder['files']): string =>
    JSON.stringify(files().map(([key, text]) => [key, hash('sha256', text)]));
  const digest = digestOf(literal);
  const folder = (name: string, files = literal, content = digest): Folder => ({
    name,
    files,
    isTemplate: content !== digest,
    text: `${name} ${content}`,
  });
  if (!cluster || general(holder.name) === holder.name || literal().some(([, text]) => text.includes(CLUSTER_WORD))) {
    return [folder(holder.name)];
  }
  const hasName = literal().some(([, text]) => text.includes(cluster));
  const stem = general(holder.name);
  return [folder(holder.name), folder(stem), ...(hasName ? [folder(stem, templated, digestOf(templated))] : [])];
}

/** The folder of each ConfigMap that an addon applies: the one that most ConfigMaps fit. */
export const addonFolders = derived((wanted: ManifestSet): ReadonlyMap<Manifest, Folder> => {
  const clusters = new Map<Manifest, string | undefined>();
  for (const [set, holders] of holdersBySet(wanted)) {
    const cluster = textMapAt(set.json, 'spec.clusterSelector.matchLabels')[VENDOR_NAME_LABEL];
    // Where the sets of two clusters apply one ConfigMap, its name stays as it is.
    for (const holder of holders) if (holder) clusters.set(holder, clusters.has(holder) ? undefined : cluster);
  }
  const choices = [...clusters].map(([holder, cluster]) => [holder, choicesFor(holder, cluster)] as const);
  const users = usersOf(choices.map(([, folders]) => folders));
  return new Map(choices.map(([holder, folders]) => [holder, mostUsed(folders, users)]));
});
