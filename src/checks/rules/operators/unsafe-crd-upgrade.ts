import { type Bundle, crdsOf, nameOf } from '../../../inputs/olm/bundle';
import { unsafeCrdChanges } from '../../../inputs/olm/crd-safety';
import { oldestFirst } from '../../../inputs/olm/installer-needs';
import type { Release } from '../../../inputs/olm/releases';
import { renderBundle } from '../../../inputs/olm/render';
import type { JsonObject } from '../../../support/json';
import { derived } from '../../../support/on-first-use';
import { listed } from '../../../support/wording';
import { type Installation, installationsIn } from '../../../views/operators/installations';
import { type IRule, Severity, type Violation } from '../../rule';

export const unsafeCrdUpgrade: IRule = {
  id: 'unsafe-crd-upgrade',
  severity: Severity.ERROR,
  summary: "The CRDs of an upgrade pass OLM's safety check.",
  check: (manifests) =>
    installationsIn(manifests)
      .filter(({ crdSafety }) => crdSafety)
      .flatMap((installation) => {
        const chain = [...oldestFirst(installation.upgradesFrom), installation.bundle];
        return chain.slice(1).flatMap((to, index) => unsafeStep(chain[index], to, installation));
      }),
};

/** The result is cached, because a fleet makes the same upgrade on many clusters and CRDs are large. */
const changes = derived((release: Release) =>
  derived((before: JsonObject) => derived((after: JsonObject) => unsafeCrdChanges(before, after, release))),
);

function unsafeStep(from: Bundle, to: Bundle, installation: Installation): Violation[] {
  const { object, fieldOf, release } = installation;
  const installed = new Map(crdsOf(renderBundle(from, installation)).map((crd) => [nameOf(crd), crd.json]));
  return crdsOf(renderBundle(to, installation)).flatMap((crd) => {
    const before = installed.get(nameOf(crd));
    const unsafe = before ? changes(release)(before)(crd.json) : [];
    if (unsafe.length === 0) return [];
    return {
      object,
      field: fieldOf('crdSafety'),
      message: `${release.label} refuses the step from ${from.version.text} to ${to.version.text} for these changes to ${nameOf(crd)}: ${listed(
        unsafe.map((each) => `(${each})`),
        4,
      )}.`,
      fix: 'Make sure that your stored objects fit the new CRD, then set crdUpgradeSafety to false for this upgrade. The server then drops the values of removed fields, which cannot be undone.',
    };
  });
}
