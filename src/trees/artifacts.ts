// Flux's ArtifactGenerator copies folders of a source into artifacts, in which they have other paths.
import { join, relative } from 'node:path';
import { listAt, textAt, textsAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { isInside } from './manifest-files';

/** A folder of a source, which is named by its kind and name. */
export interface SourcePath {
  readonly source: string;
  readonly path: string;
}

export function isArtifactGenerator({ kind }: JsonObject): boolean {
  return kind === 'ArtifactGenerator';
}

/** The ExternalArtifacts that an object makes, by name alone. */
export function artifactsOf(json: JsonObject): JsonObject[] {
  return (isArtifactGenerator(json) ? textsAt(json, 'spec.artifacts[].name') : []).map((name) => ({
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'ExternalArtifact',
    metadata: { name, namespace: textAt(json, 'metadata.namespace') },
  }));
}

/** Where a folder of an artifact is copied from, if the generators name one place. */
export function copiedFrom(generators: readonly JsonObject[], { source, path }: SourcePath): SourcePath | undefined {
  const found = generators.flatMap((generator) =>
    listAt(generator, 'spec.artifacts')
      .filter((artifact) => source === `ExternalArtifact ${textAt(artifact, 'name')}`)
      .flatMap((artifact) => listAt(artifact, 'copy'))
      .flatMap((copy) => {
        const [, alias, from = '.'] = /^@([^/]+)\/(?:([^*]+)\/)?\*\*$/.exec(textAt(copy, 'from') ?? '') ?? [];
        const to = join('.', textAt(copy, 'to')?.replace(/^@artifact/, '') ?? '');
        const origin = listAt(generator, 'spec.sources').find((each) => textAt(each, 'alias') === alias);
        if (!origin || !isInside(path, to)) return [];
        return { source: `${textAt(origin, 'kind')} ${textAt(origin, 'name')}`, path: join(from, relative(to, path)) };
      }),
  );
  return found.every((each) => each.source === found[0].source && each.path === found[0].path) ? found[0] : undefined;
}
