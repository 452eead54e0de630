// What a bundle says about the clusters that it is meant for. OLM v1 enforces none of it at install.
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import { impliedKubernetesVersion } from '../../kubernetes/openshift';
import { listAt, objectAt, textAt, textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { type Bundle, nameOf, propertyValues } from './bundle';
import type { Release } from './releases';
import { renderBundle, type Site } from './render';

export const OPENSHIFT_VERSIONS = 'com.redhat.openshift.versions';

/** Why a bundle is not meant for a cluster. Each cause completes "the bundle …". */
export function misfitsOf(bundle: Bundle, release: Release, stated: string | undefined): string[] {
  const version = stated ?? impliedKubernetesVersion(release.id);
  const least = textAt(bundle.csv.json, 'spec.minKubeVersion');
  const [has, needs] = [version, least].map(parseKubernetesVersion);
  const isTooOld = has && needs && (has.minor - needs.minor || (has.patch ?? Infinity) - (needs.patch ?? 0)) < 0;
  const misfits = isTooOld ? [`has the minKubeVersion ${least}, and the cluster runs ${version}`] : [];
  if (release.distribution !== 'openshift') return misfits;

  const [own] = ranksIn(release.id);
  const range = bundle.openShiftVersions;
  if (range && !isInRange(own, range)) {
    misfits.push(
      `is published for OpenShift ${range} (${OPENSHIFT_VERSIONS}), so the catalogs of ${release.label} may lack it`,
    );
  }
  const [most] = textsAt(propertyValues(bundle.properties, 'olm.maxOpenShiftVersion'), '[]');
  if (most && ranksIn(most)[0] < own) {
    misfits.push(`has the olm.maxOpenShiftVersion ${most}, so it blocks the next minor upgrade of ${release.label}`);
  }
  return misfits;
}

/** The OpenShift minors in a text, as numbers that compare. */
function ranksIn(text: string): number[] {
  return [...text.matchAll(/(\d+)\.(\d+)/g)].map(([, major, minor]) => Number(major) * 1000 + Number(minor));
}

/** `v4.14` and `v4.14,v4.15` mean that one or later, `=v4.14` only that one, and `v4.14-v4.18` includes both ends. */
function isInRange(rank: number, range: string): boolean {
  const [first = 0, last = Infinity] = ranksIn(range);
  if (range.trim().startsWith('=')) return rank === first;
  if (range.trim().startsWith('<')) return range.includes('=') ? rank <= first : rank < first;
  return rank >= first && (rank <= last || !range.includes('-'));
}

/** A place where a bundle names one of its own objects in a namespace that the object is not in. */
export interface StrayReference {
  readonly namespace: string;
  readonly what: string;
}

export function strayReferencesOf(bundle: Bundle, site: Site): readonly StrayReference[] {
  const known = strayIn(renderBundle(bundle, site));
  return (known.references ??= findStray(bundle, site));
}

const strayIn = derived<object, { references?: readonly StrayReference[] }>(() => ({}));

function findStray(bundle: Bundle, site: Site): StrayReference[] {
  const objects = renderBundle(bundle, site);
  const own = new Set(objects.map((object) => `${object.json.kind} ${nameOf(object)}`));
  return objects.flatMap((object) => {
    const service = objectAt(object.json, 'spec.conversion.webhook.clientConfig.service');
    const named = [...listAt(object.json, 'subjects'), ...(service ? [{ ...service, kind: 'Service' }] : [])].map(
      (each) => ({ key: `${textAt(each, 'kind')} ${textAt(each, 'name')}`, namespace: textAt(each, 'namespace') }),
    );
    const reached = named.filter(({ namespace }) => !namespace || namespace === site.namespace).map(({ key }) => key);
    return named.flatMap(({ key, namespace }) =>
      namespace && own.has(key) && !reached.includes(key)
        ? { namespace, what: `its ${object.json.kind} ${nameOf(object)} names the ${key} there` }
        : [],
    );
  });
}
