import { textAt } from './fields';
import { CLUSTER, EXTERNAL_SECRET, type GroupKind, SECRET } from './kinds';
import { identityOf, type Manifest } from './manifest';
import type { ManifestSet } from './manifest-set';
import { derived } from './on-first-use';
import type { Reference } from './references';

/** The kinds whose controllers make a Secret in their own namespace, and that Secret's name. */
const SECRET_NAMES: Readonly<Record<GroupKind, (producer: Manifest) => string | undefined>> = {
  'Certificate.cert-manager.io': ({ json }) => textAt(json, 'spec.secretName'),
  [EXTERNAL_SECRET]: ({ json, name }) => textAt(json, 'spec.target.name') || name,
  'SealedSecret.bitnami.com': ({ name }) => name,
  [CLUSTER]: ({ name }) => `${name}-kubeconfig`,
};

const keyOf = (from: Manifest, namespace: string | undefined, name: string): string =>
  `${from.target.name} ${identityOf(SECRET, namespace, name)}`;

const producers = derived((manifests: ManifestSet) => {
  const bySecret = new Map<string, Manifest>();
  for (const producer of [
    ...Object.keys(SECRET_NAMES).flatMap((kind) => manifests.ofKind(kind)),
    ...manifests.provided,
  ]) {
    const name = Object.hasOwn(SECRET_NAMES, producer.groupKind) && SECRET_NAMES[producer.groupKind](producer);
    if (name) bySecret.set(keyOf(producer, producer.namespace, name), producer);
  }
  return bySecret;
});

/** The object, such as an ExternalSecret or a SealedSecret, that brings about the Secret that a reference names. */
export function secretProducer(manifests: ManifestSet, reference: Reference): Manifest | undefined {
  const { from, groupKind, namespace, name } = reference;
  return groupKind === SECRET ? producers(manifests).get(keyOf(from, namespace, name)) : undefined;
}
