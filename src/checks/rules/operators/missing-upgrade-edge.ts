import type { Bundle } from '../../../inputs/olm/bundle';
import { shortestUpgrade, upgradeSteps } from '../../../inputs/olm/resolution';
import { compareVersions } from '../../../kubernetes/semver';
import { listed } from '../../../support/wording';
import { type Lookup, lookupsIn } from '../../../views/operators/lookups';
import { type IRule, Severity, type Violation } from '../../rule';

export const missingUpgradeEdge: IRule = {
  id: 'missing-upgrade-edge',
  severity: Severity.ERROR,
  summary: "The catalog's upgrade edges lead from each bundle of `upgradesFrom` to the new one.",
  check: (manifests) =>
    lookupsIn(manifests)
      .filter(({ selfCertified }) => !selfCertified)
      .flatMap((lookup) => (lookup.upgradesFrom ?? []).flatMap((installed) => stuckAt(installed, lookup))),
};

function stuckAt(installed: Bundle, lookup: Lookup): Violation[] {
  const { object, fieldOf, contents, resolved, bundle, packageName } = lookup;
  const wanted = bundle ?? resolved;
  if (!resolved || !wanted || installed.packageName !== packageName) return [];
  const reached = upgradeSteps(contents, lookup, installed).at(-1) ?? installed;
  const isUpgrade = compareVersions(installed.version, wanted.version) < 0;
  const order = compareVersions(reached.version, wanted.version);
  if (order === 0 || (isUpgrade && order > 0)) return [];

  const path = shortestUpgrade(contents, lookup, installed, wanted)?.map(({ version }) => version.text) ?? [];
  return [
    {
      object,
      field: fieldOf('version'),
      message: `OLM upgrades one edge at a time, and from ${installed.version.text} would stay at ${reached.version.text}, never reaching ${wanted.version.text}.`,
      fix:
        path.length > 1
          ? `Go through ${listed(path.slice(0, -1), 10)}: set version to "${path.join(' || ')}" and add each step to upgradesFrom, or upgrade one step at a time.`
          : 'Use a channel whose edges lead there, or set selfCertified if you have tested the move.',
    },
  ];
}
