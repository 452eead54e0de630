import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { NodeFile } from '../../cluster';
import type { ManifestSet } from '../../manifests/manifest-set';
import { listAt, textAt, valueAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { clusters } from '../../views/clusters';
import { call, type Code, Import, library, type LocalPath, SharedText, Shorthand } from '../program/code';
import { isStorable, type SideFiles } from '../program/side-files';
import { filled, unless } from './values';

const HOST_FILE = {
  text: 'const hostFile = (path: string, permissions?: string) => NodeFile.fromFile(path, `files${path}`, { permissions });',
  uses: new Import('cdk8s-preprovisioned', 'NodeFile'),
};

/** By a file's path and text: the one cluster that has it, where other clusters have another text there. */
const ownersIn = derived<SideFiles, Map<string, string>>(() => new Map());
const keyOf = (path: string, text: string): string => `${path} ${hash('sha256', text)}`;

export function noteOwnFiles(files: SideFiles, wanted: ManifestSet): void {
  const uses = clusters(wanted).flatMap(({ object, groups }) =>
    groups
      .flatMap(({ kubeadm }) => listAt(kubeadm?.spec, 'files'))
      .map((entry) => ({ cluster: object.name, path: textAt(entry, 'path') ?? '', text: textOfEntry(entry) })),
  );
  const isOfOne = (some: typeof uses): boolean => some.every(({ cluster }) => cluster === some[0].cluster);
  for (const atPath of groupBy(uses, ({ path }) => path).values()) {
    if (isOfOne(atPath)) continue;
    for (const [key, alike] of groupBy(atPath, ({ path, text }) => keyOf(path, text))) {
      if (isOfOne(alike)) ownersIn(files).set(key, alike[0].cluster);
    }
  }
}

function textOfEntry(entry: unknown): string {
  const content = textAt(entry, 'content') ?? '';
  return textAt(entry, 'encoding') === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}

/** Stores a host's file beside the program, under the path that it has on the host, and its cluster's name if it has one. */
export function storeHostFile(files: SideFiles, path: string, text: string): LocalPath {
  const owner = ownersIn(files).get(keyOf(path, text)) ?? [];
  return files.add(['files', ...[owner].flat(), ...(filled(path.split('/').filter(Boolean)) ?? ['file'])], text);
}

/** Returns a `NodeFile` for each entry of kubeadm's `files`. An entry that fits none is left to a patch. */
export function nodeFiles(files: SideFiles, entries: readonly unknown[]): Code {
  return filled(entries.flatMap((entry) => fromSecret(entry) ?? fromContent(files, entry) ?? []));
}

function optionsOf(entry: unknown): { permissions?: string; owner?: string; append?: true } {
  const append = valueAt(entry, 'append') === true || undefined;
  return { permissions: textAt(entry, 'permissions'), owner: textAt(entry, 'owner'), append };
}

function fromSecret(entry: unknown): Code {
  const fields = ['path', 'contentFrom.secret.name', 'contentFrom.secret.key'];
  const [path, name, key] = fields.map((field) => textAt(entry, field) ?? '');
  const options = optionsOf(entry);
  if (!isSame(NodeFile.fromSecret(path, name, key, options)._model, entry)) return undefined;
  const stated = filled({ ...options, permissions: unless(options.permissions, '0600') });
  // Each pool tends to have a Secret of its own for the same file.
  const sharedPath = new SharedText(path, `${posix.parse(path).name} path`);
  return call(library('NodeFile.fromSecret'), sharedPath, name, key, stated);
}

function fromContent(files: SideFiles, entry: unknown): Code {
  const [path, text] = [textAt(entry, 'path') ?? '', textOfEntry(entry)];
  const options = [undefined, true]
    .map((expandPlaceholders) => ({ ...optionsOf(entry), expandPlaceholders }))
    .find((each) => isSame(NodeFile.fromText(path, text, each)._model, entry));
  if (!options) return undefined;
  // Reading a file drops its byte order mark.
  if (text.startsWith('\ufeff') || !isStorable(text)) {
    return call(library('NodeFile.fromText'), path, text, filled(options));
  }
  const local = storeHostFile(files, path, text);
  const code = call(library('NodeFile.fromFile'), path, local, filled(options));
  const { permissions, ...others } = options;
  if (local.path !== `files${path}` || filled(others)) return code;
  return new Shorthand(code, call(new Import('cdk8s-preprovisioned', 'hostFile'), path, permissions), HOST_FILE);
}
