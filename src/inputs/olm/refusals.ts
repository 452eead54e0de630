import { textAt, textsAt } from '../../support/fields';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { type Bundle, crdsOf, installModesOf, nameOf, webhooksOf } from './bundle';
import { inconsistencies, webhookOversteps } from './bundle-faults';
import type { Release } from './releases';
import type { Site } from './render';
import { supportsKind } from './supported-kinds';

const known = derived<Bundle, Map<Release, string[]>>(() => new Map());

/** Why a release cannot install a bundle anywhere. Each cause completes "the bundle …". */
export function refusalsOf(bundle: Bundle, release: Release): readonly string[] {
  return entryOf(known(bundle), release, () => {
    const kinds = new Set(bundle.manifests.map(({ json }) => String(json.kind)));
    const retired = crdsOf(bundle.manifests).filter(({ json }) => textAt(json, 'apiVersion')?.endsWith('/v1beta1'));
    const apiServices = textsAt(bundle.csv.json, 'spec.apiservicedefinitions.owned[].kind');
    const hasWebhooks = webhooksOf(bundle).length > 0;
    return [
      ...bundle.dependencies.map((dependency) => `depends on ${dependency}`),
      ...apiServices.map((kind) => `serves ${kind} through an APIService`),
      ...bundle.folders.map((folder) => `has a folder among its manifests (${folder})`),
      ...[...kinds].filter((kind) => !supportsKind(release, kind)).map((kind) => `holds an object of kind ${kind}`),
      ...retired.map((crd) => `writes the CRD ${nameOf(crd)} as v1beta1, which Kubernetes no longer serves`),
      ...(hasWebhooks && !release.webhooks ? ['has webhooks'] : []),
      ...(release.minor >= 3 ? inconsistencies(bundle) : []),
      ...(release.minor >= 6 ? webhookOversteps(bundle) : []),
    ];
  });
}

/** The install mode that a site amounts to. */
export function installModeOf({ namespace, watchNamespace }: Site): string {
  if (!watchNamespace) return 'AllNamespaces';
  return watchNamespace === namespace ? 'OwnNamespace' : 'SingleNamespace';
}

export function supportsSite(bundle: Bundle, site: Site): boolean {
  return installModesOf(bundle)?.includes(installModeOf(site)) ?? true;
}
