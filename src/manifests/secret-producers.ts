import { CLUSTER, EXTERNAL_SECRET, type GroupKind, SECRET } from '../kubernetes/kinds';
import { textAt } from '../support/fields';
import { entryOf } from '../support/maps';
import { derived } from '../support/on-first-use';
import type { Manifest } from './manifest';
import type { ManifestSet } from './manifest-set';
import type { Reference } from './references';

/** The kinds whose controllers make a Secret in their own namespace, and that Secret's name. */
const SECRET_NAMES: Readonly<Record<GroupKind, (producer: Manifest) => string | undefined>> = {
  'Certificate.cert-manager.io': ({ json }) => textAt(json, 'spec.secretName'),
  [EXTERNAL_SECRET]: ({ json, name }) => textAt(json, 'spec.target.name') || name,
  'SealedSecret.bitnami.com': ({ name }) => name,
  [CLUSTER]: ({ name }) => `${name}-kubeconfig`,
};

const keyOf = (from: Manifest, namespace: string | undefined): string => `${from.target.name} ${namespace ?? ''}`;

/** By the name of the Secret, and then by its cluster and namespace. */
const producers = derived((manifests: ManifestSet) => {
  const bySecret = new Map<string, Map<string, Manifest>>();
  const written = Object.keys(SECRET_NAMES).flatMap((kind) => manifests.ofKind(kind));
  const provided = manifests.provided.filter(({ groupKind }) => Object.hasOwn(SECRET_NAMES, groupKind));
  written.concat(provided).forEach((producer) => {
    const name = SECRET_NAMES[producer.groupKind](producer);
    if (name) entryOf(bySecret, name, () => new Map()).set(keyOf(producer, producer.namespace), producer);
  });
  return bySecret;
});

/** The object, such as an ExternalSecret or a SealedSecret, that brings about the Secret that a reference names. */
export function secretProducer(manifests: ManifestSet, reference: Reference): Manifest | undefined {
  const { from, groupKind, namespace, name } = reference;
  return groupKind === SECRET ? producers(manifests).get(name)?.get(keyOf(from, namespace)) : undefined;
}
