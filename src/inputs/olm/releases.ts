import { compareIdentifiers } from '../../kubernetes/semver';
import { entryOf } from '../../support/maps';

export type Distribution = 'openshift' | 'upstream';

/** What one release of OLM does, where releases differ. */
export interface Release {
  /** As `Target.olm` holds it: `upstream-1.10.0`, `openshift-4.21+preview`. */
  readonly id: string;
  /** As messages name it: `OLM 1.10.0`, `OpenShift 4.18`. */
  readonly label: string;
  readonly distribution: Distribution;
  /** Whether the feature gates that are off by default are on. */
  readonly preview: boolean;
  /** For a release that the table lacks: the label of the one that stands in for it. */
  readonly treatedAs?: string;
  readonly api: 'v1' | 'v1alpha1';
  /** The upstream 1.x release whose code it runs. It is negative before 1.0, and fractional between two releases. */
  readonly minor: number;
  readonly usesInstaller: boolean;
  readonly webhooks: boolean;
  /** Where an extension says which one namespace to watch, if it can. */
  readonly watchNamespace?: 'annotation' | 'config';
  readonly deploymentConfig: boolean;
  /** Whether the CRD has `spec.config`. */
  readonly config: boolean;
  /** The resource that records an installed revision, where that is not a Helm release. */
  readonly revisionResource?: string;
  readonly crdCheck: CrdCheck;
}

/** How a release's check of CRD upgrades differs from the others'. An OpenShift release counts with its newest fixes. */
export interface CrdCheck {
  readonly allowsRewording: boolean;
  readonly allowsMoreValues: boolean;
  /** Whether a change within a list's items is judged by itself. Otherwise any is refused, as within a map's values. */
  readonly allowsItemChanges: boolean;
  /** Whether a difference between served versions passes if the installed CRD has it too. */
  readonly forgivesOldFaults: boolean;
  /** Whether the last branch of a field's `allOf`, `anyOf`, `oneOf` or `not` is compared in place of the field. */
  readonly seesLastBranchOnly: boolean;
}

/** Where releases without `spec.config` read the namespace to watch. */
export const WATCH_ANNOTATION = 'olm.operatorframework.io/watch-namespace';

interface Row {
  readonly version: string;
  readonly minor: number;
}

const ROWS: Readonly<Record<Distribution, readonly Row[]>> = {
  upstream: [
    { version: '0.13', minor: -1 },
    ...Array.from({ length: 13 }, (_, minor) => ({ version: `1.${minor}`, minor })),
  ],
  openshift: [
    { version: '4.17', minor: -1 },
    { version: '4.18', minor: 0 },
    { version: '4.19', minor: 2.5 },
    { version: '4.20', minor: 5 },
    { version: '4.21', minor: 7 },
    { version: '4.22', minor: 9 },
    // Later builds of these two may ignore the installer account. One that is not needed harms no install.
    { version: '4.23', minor: 10 },
    { version: '5.0', minor: 10 },
  ],
};

const ID = /^(openshift|upstream)-(\d+)\.(\d+)(\.\d+)?(\+preview)?$/;
const releases = new Map<string, Release | undefined>();

/** The release that an id names. There is none for a malformed id, or for a version without one of the two APIs. */
export function releaseOf(id: string | undefined): Release | undefined {
  return id === undefined ? undefined : entryOf(releases, id, () => lookUp(id));
}

export function releaseId(distribution: Distribution, version: string, preview: boolean): string {
  const patch = distribution === 'upstream' && /^\d+\.\d+$/.test(version) ? '.0' : '';
  return `${distribution}-${version}${patch}${preview ? '+preview' : ''}`;
}

/** The known releases of a distribution, oldest first. */
function knownReleases(distribution: Distribution, preview = false): Release[] {
  return ROWS[distribution].flatMap(({ version }) => releaseOf(releaseId(distribution, version, preview)) ?? []);
}

/** The nearest release that passes a test: a later one with the same gates, or else one with its gates on. */
export function firstReleaseWith(from: Release, passes: (release: Release) => unknown): Release | undefined {
  return [...knownReleases(from.distribution, from.preview), ...knownReleases(from.distribution, true)].find(
    (release) => release.minor >= from.minor && passes(release),
  );
}

/** The end of a fix, such as `, or move to OpenShift 4.21`, where some release would help. */
export function orMoveTo(from: Release, passes: (release: Release) => unknown): string {
  const first = firstReleaseWith(from, passes);
  return first ? `, or move to ${destinationOf(first)}${priceOf(first)}` : '';
}

/** A release to move to, with the option that states its gates in a program. */
export function destinationOf({ label, preview }: Release): string {
  return preview ? `${label} (preview: true)` : label;
}

/** What must follow the advice to move to a release, where that step has no way back. */
export function priceOf({ distribution, preview }: Release): string {
  return distribution === 'openshift' && preview
    ? '. That feature set cannot be undone, and blocks minor upgrades of the cluster for good'
    : '';
}

function lookUp(id: string): Release | undefined {
  const match = ID.exec(id);
  if (!match) return undefined;
  const [, name, major, minor, patch = '', gates] = match;
  const distribution = name as Distribution;
  const preview = gates !== undefined;
  const wanted = `${major}.${minor}`;
  const row = ROWS[distribution]
    .filter(({ version }) => compareIdentifiers(version.split('.'), [major, minor]) <= 0)
    .at(-1);
  const isKnown = row?.version === wanted;
  if (!row || (!isKnown && row.minor < 0)) return undefined;
  return {
    id,
    distribution,
    preview,
    label: labelOf(distribution, wanted + patch, preview),
    treatedAs: isKnown ? undefined : labelOf(distribution, row.version, preview),
    ...featuresOf(row.minor, preview, distribution === 'openshift'),
  };
}

function labelOf(distribution: Distribution, version: string, preview: boolean): string {
  return distribution === 'openshift'
    ? `OpenShift ${version}${preview ? ' with TechPreviewNoUpgrade' : ''}`
    : `OLM ${version}${preview ? ' with the experimental manifest' : ''}`;
}

function featuresOf(
  minor: number,
  preview: boolean,
  isOpenShift: boolean,
): Omit<Release, 'id' | 'label' | 'distribution' | 'preview'> {
  const gatedFrom = (first: number): boolean => preview && minor >= first;
  // 1.8 alone shipped its configuration ungated.
  const configured = minor === 8 || gatedFrom(6);
  const revisionResource = minor >= 9 ? 'clusterobjectsets' : 'clusterextensionrevisions';
  return {
    minor,
    api: minor < 0 ? 'v1alpha1' : 'v1',
    usesInstaller: minor < 11,
    webhooks: minor >= 6 || gatedFrom(3),
    watchNamespace: configured ? 'config' : gatedFrom(2) ? 'annotation' : undefined,
    deploymentConfig: minor === 8 || gatedFrom(8),
    config: configured || gatedFrom(5),
    revisionResource: gatedFrom(isOpenShift ? 9 : 6) ? revisionResource : undefined,
    // 1.4 changed to another library, and lost two abilities for that one release. OpenShift took the fixes early.
    crdCheck: {
      allowsRewording: minor >= (isOpenShift ? 2 : 4),
      allowsMoreValues: minor !== 4,
      allowsItemChanges: minor >= (isOpenShift ? 0 : 3) && minor !== 4,
      forgivesOldFaults: minor >= (isOpenShift ? 2 : 5),
      seesLastBranchOnly: minor < 11,
    },
  };
}
