// What the `cdk8s synth` command expects of an app, beyond a folder of YAML.
import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { onFile } from '../files/text-file';
import type { ManifestSet } from '../manifests/manifest-set';
import { redactedJson } from '../support/credentials';
import { listed } from '../support/wording';
import { textOf } from './file-tree';
import type { Fleet } from './fleet';

/**
 * The folder that `cdk8s synth --stdout` prints, if that is running. The command does not say so, but only then does it
 * make a temporary folder. Any other folder it deletes before the program starts.
 */
export function folderToPrint(): string | undefined {
  const { CDK8S_OUTDIR: folder, CDK8S_RECORD_CONSTRUCT_METADATA: isAlwaysSet } = process.env;
  if (!folder || !isAlwaysSet || !/^cdk8s-\w{6}$/.test(basename(folder))) return undefined;
  return dirname(resolve(folder)) === resolve(tmpdir()) && existsSync(folder) ? folder : undefined;
}

/**
 * Writes a fleet's objects as one file, in the order of application, and returns what to warn of. The command would
 * print a tree's files all at once, which mixes up large ones, and kustomize's files with them.
 */
export function writeStream(folder: string, { tree, staging, targets }: Fleet): string {
  const levelOf = (path: string): number => {
    const [first] = tree.objects.get(path) ?? [];
    return staging.stageOf.get(first)?.level ?? Number.MAX_SAFE_INTEGER;
  };
  const file = join(folder, 'fleet.k8s.yaml');
  for (const target of new Set([...targets, ...[...tree.files.keys()].map((path) => path.split('/')[0])])) {
    for (const path of tree.pathsBelow(target).sort((a, b) => levelOf(a) - levelOf(b))) {
      onFile(file, () => appendFileSync(file, `---\n# ${path}\n${textOf(tree.files.get(path)).replace(/\n?$/, '\n')}`));
    }
  }
  return targets.length > 1
    ? `warning  The printed objects are for different clusters: ${listed(targets)}. Do not apply them all to one.\n` +
        '  Fix: run the program directly, which writes a folder for each.\n'
    : '';
}

/** Names the construct behind each object for validation plugins, when the command asks. It is no part of the tree. */
export function writeConstructMetadata(folder: string, { objects }: ManifestSet): void {
  if (process.env.CDK8S_RECORD_CONSTRUCT_METADATA !== 'true') return;
  const resources = Object.fromEntries(
    objects.map(({ name, _source }) => [name, { path: _source.construct?.node.path }]),
  );
  const file = join(folder, 'construct-metadata.json');
  onFile(file, () => {
    // Writing would follow a link.
    rmSync(file, { force: true });
    writeFileSync(file, JSON.stringify(redactedJson({ version: '1.0.0', resources })));
  });
}
