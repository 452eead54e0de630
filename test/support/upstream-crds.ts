import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Api } from '../../schemas/api';
import { readObjects } from '../../src/files/object-reader';
import { upstream } from './upstream';

/** The upstream release that each of our APIs follows, by the end of its group and its version. */
const RELEASES: readonly [api: RegExp, folder: string][] = [
  [/cluster\.x-k8s\.io\/v1beta1$/, 'capi/v1.10.10'],
  [/cluster\.x-k8s\.io\/v1beta2$/, 'capi/v1.14.0'],
  [/operatorframework\.io\/v1alpha1$/, 'olm/crds/v1alpha1'],
  [/operatorframework\.io\/v1$/, 'olm/crds/v1.11.0'],
  [/fluxcd\.io\/v1$/, 'gitops/flux'],
  [/argoproj\.io\/v1alpha1$/, 'gitops/argo-cd'],
  [/external-secrets\.io\/v1$/, 'gitops/external-secrets'],
];

const read = new Map<string, any[]>();

/** The CRD of one of our custom kinds: upstream's, or ours where upstream publishes none. */
export function crdFor(api: Api, plural: string): any {
  const release = RELEASES.find(([pattern]) => pattern.test(`${api.group}/${api.version}`))?.[1];
  if (!release && !api.shipsCrds) throw new Error(`Say which upstream release ${api.group}/${api.version} follows.`);
  const folder = release ? upstream(release) : join(__dirname, '../../crds');
  const file = join(
    folder,
    readdirSync(folder).find((name) => new RegExp(`(^|_)${plural}\\.yaml$`).test(name))!,
  );
  if (!read.has(file)) read.set(file, readObjects(file));
  return read.get(file)![0].json;
}
