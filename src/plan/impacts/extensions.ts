import { isBelow, listedVersions, parseRange } from '../../inputs/olm/version-range';
import { CLUSTER_EXTENSION, CRD } from '../../kubernetes/kinds';
import { compareVersions } from '../../kubernetes/semver';
import { canonicalOf } from '../../manifests/canonical';
import { EXTENSION_FIELDS } from '../../manifests/canonical/olm';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { listAt, textAt } from '../../support/fields';
import { groupBy } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import { recordKey } from '../../trees/record';
import { type Extension, extensionOf } from '../../views/operators/extensions';
import { Impact } from '../change';
import type { Comparison } from '../comparison';
import { type Edit, editsWithin } from '../diff/edits';
import { risk } from '../risks';
import { sentences, type Update, type Verdict } from './verdict';

const crdsByExtension = derived((manifests: ManifestSet) => {
  const ownerOf = (crd: Manifest): Manifest | undefined => {
    const owner = listAt(crd.json, 'metadata.ownerReferences').find((o) => textAt(o, 'kind') === 'ClusterExtension');
    return crd._source.providedBy ?? manifests.find(crd.target, CLUSTER_EXTENSION, textAt(owner, 'name') ?? '');
  };
  return groupBy([...manifests.ofKind(CRD), ...manifests.provided.filter((o) => o.groupKind === CRD)], ownerOf);
});

/** The CRDs that an extension installs, by a tree's record or by their owner in a dump. */
function crdsOf(manifests: ManifestSet, extension: Manifest): string[] {
  return (crdsByExtension(manifests).get(extension) ?? []).map(({ name }) => name).sort();
}

const extensionsByPackage = derived((manifests: ManifestSet) =>
  groupBy(manifests.ofKind(CLUSTER_EXTENSION), packageOf),
);

function packageOf(extension: Manifest): string {
  return `${extension.target.name} ${textAt(canonicalOf(extension), EXTENSION_FIELDS.packageName)}`;
}

/** The extension on one side that installs the same package as one on the other, under another name. */
export function namesakeIn(side: ManifestSet, { pairs }: Comparison, extension: Manifest): Manifest | undefined {
  if (extension.groupKind !== CLUSTER_EXTENSION) return undefined;
  return extensionsByPackage(side)
    .get(packageOf(extension))
    ?.find((each) => !pairs.otherOf(each));
}

function lossOf(crds: readonly string[]): string {
  return `These CRDs go, and with them every resource of their kinds: ${crds.join(', ')}.`;
}

export function judgeUninstall(comparison: Comparison, extension: Manifest): Verdict {
  const crds = crdsOf(comparison.before, extension);
  const successor = namesakeIn(comparison.after, comparison, extension);
  const summary = sentences(
    successor ? `Renaming it to ${successor.name} uninstalls the operator first.` : 'Uninstalls the operator.',
    crds.length > 0 ? lossOf(crds) : 'Its CRDs go too, and with them every resource of their kinds.',
  );
  return { impact: Impact.DESTRUCTIVE, summary };
}

export function judgeExtension({ before, after, edits }: Update, comparison: Comparison): Verdict | undefined {
  if (after.groupKind !== CLUSTER_EXTENSION || editsWithin(edits, ['spec.source']).length === 0) return undefined;
  const kept = crdsOf(comparison.after, after);
  const lost = crdsOf(comparison.before, before).filter((crd) => !kept.includes(crd));
  if (editsWithin(edits, [EXTENSION_FIELDS.packageName]).length > 0) {
    const summary = sentences('Replaces the operator with another.', lost.length > 0 && lossOf(lost));
    return { impact: Impact.DESTRUCTIVE, summary };
  }
  // Without the new bundle, nothing is known of its CRDs.
  if (kept.length > 0 && lost.length > 0) {
    return { impact: Impact.DESTRUCTIVE, summary: `The new bundle has fewer CRDs. ${lossOf(lost)}` };
  }
  const resolution = editsWithin(edits, ['spec.source']).filter(({ field }) => field !== EXTENSION_FIELDS.policy);
  return resolution.length > 0 ? judgeMove(extensionOf(before), extensionOf(after), resolution) : undefined;
}

/** Judges where OLM takes an installed operator under a new version, channel or catalog. */
function judgeMove(before: Extension, after: Extension, edits: readonly Edit[]): Verdict {
  const version = textAt(before.object.json, 'status.install.bundle.version') ?? before.version;
  const installed = version === undefined ? undefined : parseRange(version);
  if (installed && after.range && isBelow(after.range, installed)) {
    if (after.selfCertified) {
      const risks = risk('operator-downgrade', `${version} may have migrated data that ${after.version} cannot read.`);
      return { impact: Impact.SAFE, summary: 'OLM installs an older version of the operator.', risks };
    }
    const summary = `OLM moves only to a successor of the installed bundle, so it never goes from ${version} back to ${after.version}.`;
    return { impact: Impact.REJECTED, summary, detail: `This does no harm if ${version} was never installed.` };
  }
  const [had, has] = [installed, after.range].map((range) => range && listedVersions(range)?.sort(compareVersions));
  const isOfVersion = edits.every(({ field }) => field === EXTENSION_FIELDS.version);
  if (had && has && isOfVersion && had.at(-1)?.text === has.at(-1)?.text) {
    return { impact: Impact.SAFE, summary: 'OLM ends at the same bundle as before.' };
  }
  const key = recordKey(after.object);
  const from = had?.at(-1)?.text;
  if (after.object._source.tree?.record.upgrades?.some((each) => each.object === key && each.from === from)) {
    return { impact: Impact.SAFE, summary: `OLM upgrades the operator from ${from}, along the edges of its catalog.` };
  }
  const doubt = after.selfCertified
    ? "It is SelfCertified, so OLM does not ask the catalog's upgrade edges."
    : `Nobody checked that the catalog has an edge from ${version ?? 'the installed version'}. Without one OLM stays there, and retries for ever. Synthesis checks it, given upgradesFrom and the catalog's contents.`;
  return {
    impact: Impact.SAFE,
    summary: 'OLM resolves the bundle again.',
    risks: risk('unchecked-upgrade', doubt),
  };
}
