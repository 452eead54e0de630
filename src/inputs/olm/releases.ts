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
  /** For a release newer than the table: the label of the one that stands in for it. */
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
    ...Array.from({ length: 12 }, (_, minor) => ({ version: `1.${minor}`, minor })),
  ],
  openshift: [
    { version: '4.17', minor: -1 },
    { version: '4.18', minor: 0 },
    { version: '4.19', minor: 2.5 },
    { version: '4.20', minor: 5 },
    { version: '4.21', minor: 7 },
    { version: '4.22', minor: 9 },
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
  return first ? `, or move to ${first.label}` : '';
}

function lookUp(id: string): Release | undefined {
  const match = ID.exec(id);
  if (!match) return undefined;
  const [, name, major, minor, patch = '', gates] = match;
  const distribution = name as Distribution;
  const preview = gates !== undefined;
  const rows = ROWS[distribution];
  const newest = rows[rows.length - 1];
  const [newestMajor, newestMinor] = newest.version.split('.').map(Number);
  const isNewer = (Number(major) - newestMajor || Number(minor) - newestMinor) > 0;
  const row = isNewer ? newest : rows.find(({ version }) => version === `${major}.${minor}`);
  if (!row) return undefined;
  return {
    id,
    distribution,
    preview,
    label: labelOf(distribution, `${major}.${minor}${patch}`, preview),
    treatedAs: isNewer ? labelOf(distribution, newest.version, preview) : undefined,
    ...featuresOf(row.minor, preview),
  };
}

function labelOf(distribution: Distribution, version: string, preview: boolean): string {
  return distribution === 'openshift'
    ? `OpenShift ${version}${preview ? ' with TechPreviewNoUpgrade' : ''}`
    : `OLM ${version}${preview ? ' with the experimental manifest' : ''}`;
}

function featuresOf(minor: number, preview: boolean): Omit<Release, 'id' | 'label' | 'distribution' | 'preview'> {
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
    revisionResource: gatedFrom(6) ? revisionResource : undefined,
  };
}
