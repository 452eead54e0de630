import { posix } from 'node:path';
import { NodeFile } from '../../cluster';
import { textAt, valueAt } from '../../support/fields';
import { isSame } from '../../support/json';
import { call, type Code, Import, library, type LocalPath, SharedText, Shorthand } from '../program/code';
import { isStorable, type SideFiles } from '../program/side-files';
import { filled, unless } from './values';

const HOST_FILE = {
  text: 'const hostFile = (path: string, permissions?: string) => NodeFile.fromFile(path, `files${path}`, { permissions });',
  uses: new Import('cdk8s-preprovisioned', 'NodeFile'),
};

/** Stores a host's file beside the program, under the path that it has on the host. */
export function storeHostFile(files: SideFiles, path: string, text: string): LocalPath {
  return files.add(['files', ...(filled(path.split('/').filter(Boolean)) ?? ['file'])], text);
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
  const [path, content] = ['path', 'content'].map((field) => textAt(entry, field) ?? '');
  const text = textAt(entry, 'encoding') === 'base64' ? Buffer.from(content, 'base64').toString() : content;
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
