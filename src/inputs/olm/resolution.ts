import { compareIdentifiers, compareVersions } from '../../kubernetes/semver';
import type { Bundle } from './bundle';
import { type CatalogBundle, type CatalogPackage, type ChannelEntry, deprecationKey } from './catalog';
import type { Release } from './releases';
import { skipRangeHolds } from './skip-range';
import { rangeAdmits, type VersionRange } from './version-range';

/** What an extension asks of a package. */
export interface Query {
  readonly release: Release;
  /** None means all of them: OLM never uses the default channel. */
  readonly channels: readonly string[];
  readonly range?: VersionRange;
}

type Installed = Pick<Bundle, 'name' | 'version'>;

export function isDeprecated({ deprecations }: CatalogPackage, { name }: CatalogBundle): boolean {
  return deprecations.has(deprecationKey('olm.bundle', name));
}

/** The bundles that a query admits, the one that OLM takes first. */
export function candidates(contents: CatalogPackage, query: Query): CatalogBundle[] {
  const { release, channels, range } = query;
  const listed = new Set(entriesOf(contents, query).map(({ name }) => name));
  return [...contents.bundles.values()]
    .filter(({ name }) => channels.length === 0 || listed.has(name))
    .filter(({ version }) => !range || rangeAdmits(range, version, release))
    .sort(
      (a, b) =>
        Number(isDeprecated(contents, a)) - Number(isDeprecated(contents, b)) ||
        compareVersions(b.version, a.version) ||
        (release.minor >= 8 ? compareIdentifiers(b.version.build, a.version.build) : 0),
    );
}

/** The bundles that OLM moves through, one edge at a time, until it finds nothing better. */
export function upgradeSteps(contents: CatalogPackage, query: Query, installed: Installed): CatalogBundle[] {
  const admitted = candidates(contents, query);
  const entries = entriesOf(contents, query);
  const steps: CatalogBundle[] = [];
  for (let current = installed; ;) {
    const next = successors(entries, current);
    const { text } = current.version;
    const best = admitted.find(({ name, version }) => next.has(name) || version.text === text);
    if (!best || best.version.text === text || steps.includes(best)) return steps;
    steps.push((current = best));
  }
}

/** The fewest edges from one bundle to another in the query's channels, whatever its range. */
export function shortestUpgrade(
  contents: CatalogPackage,
  query: Query,
  from: Installed,
  to: Installed,
): CatalogBundle[] | undefined {
  const entries = entriesOf(contents, query);
  const paths = new Map<Installed, CatalogBundle[]>([[from, []]]);
  for (const [current, path] of paths) {
    if (current.version.text === to.version.text) return path;
    for (const name of successors(entries, current)) {
      const next = contents.bundles.get(name);
      if (next && !paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

function entriesOf(contents: CatalogPackage, { channels }: Query): ChannelEntry[] {
  return [...contents.channels].flatMap(([name, entries]) =>
    channels.length === 0 || channels.includes(name) ? entries : [],
  );
}

function successors(entries: readonly ChannelEntry[], { name, version }: Installed): Set<string> {
  const next = entries.filter(
    ({ follows, skipRange }) => follows.includes(name) || (skipRange && skipRangeHolds(skipRange, version)),
  );
  return new Set(next.map((entry) => entry.name));
}
