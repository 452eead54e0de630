import { type Power, POWERS } from '../inputs/olm/powers';
import { layoutOf } from '../manifests/layout';
import { describeObject } from '../manifests/manifest';
import type { ManifestSet } from '../manifests/manifest-set';
import { MANAGEMENT } from '../manifests/target';
import { redacted } from '../support/credentials';
import { groupBy } from '../support/maps';
import { safeLine } from '../support/printable';
import { counted, listed } from '../support/wording';
import { hasDerivedRbac, installationsIn } from '../views/operators/installations';
import { powersOf } from '../views/operators/powers';
import type { Report } from './engine';
import { type Prerequisites, prerequisitesOf } from './prerequisites';
import { Severity } from './rule';
import { uncheckedIn } from './schema/unchecked';
import { RENDER_FIRST, skippedLines } from './skipped';

/** How many lists of prerequisites, and how many names in one line, a summary shows. */
const MOST_LISTS = 5;
const MOST_NAMES = 5;

/** The counts, what could not be checked, and the prerequisites, in a few lines however large the fleet. */
export function summaryOf(report: Report): string {
  return redacted(
    [
      countsLine(report),
      ...[...uncheckedLines(report), ...skippedLines(report.manifests), ...powerLines(report)].map(safeLine),
      ...prerequisiteLines(report),
    ].join('\n'),
  );
}

function countsLine({ manifests, findings, suppressed }: Report): string {
  const errors = findings.filter(({ severity }) => severity === Severity.ERROR).length;
  if (manifests.objects.length === 0 && layoutOf(manifests) && findings.length === 0)
    return `There is no object to check. ${RENDER_FIRST}`;
  const targets = new Set(manifests.objects.map(({ target }) => target.name)).size;
  const counts = [counted(errors, 'error'), counted(findings.length - errors, 'warning')];
  if (suppressed.length > 0) counts.push(`${suppressed.length} suppressed`);
  const where = targets > 1 ? ` in ${targets} targets` : '';
  return `Checked ${counted(manifests.objects.length, 'object')}${where}: ${counts.join(', ')}.`;
}

function uncheckedLines({ manifests }: Report): string[] {
  const { kinds, celRules } = uncheckedIn(manifests);
  const named = [...kinds].map(([kind, count]) => `${kind} (${count})`).sort();
  return [
    ...(named.length > 0 ? [`No schema, so only names and labels were checked: ${listed(named, MOST_NAMES)}.`] : []),
    ...(celRules > 0 ? [`Not evaluated: ${counted(celRules, 'CEL rule')}.`] : []),
  ];
}

/** What operators' bundles ask for, which users should know and mostly cannot change. */
function powerLines({ manifests }: Report): string[] {
  const installations = installationsIn(manifests);
  const parts = (Object.keys(POWERS) as Power[]).flatMap((power) => {
    const names = new Set(installations.filter((each) => powersOf(each)[power]).map(({ object }) => object.name));
    return names.size > 0 ? `${listed([...names].sort(), MOST_NAMES)} can ${POWERS[power]}` : [];
  });
  const more = installations.some(hasDerivedRbac) ? ' See explainPermissions().' : '';
  return parts.length > 0 ? [`Rights that bundles ask for: ${parts.join('; ')}.${more}`] : [];
}

function prerequisiteLines({ manifests }: Report): string[] {
  const alike = [...groupBy(prerequisitesOf(manifests), listOf)];
  const lines = alike
    .slice(0, MOST_LISTS)
    .map(
      ([list, clusters]) =>
        `Needed on ${safeLine(listed(clusters.map(({ target }) => clusterName(manifests, target))))}:\n${list}`,
    );
  const others = alike.slice(MOST_LISTS).flatMap(([, clusters]) => clusters).length;
  if (others > 0) lines.push(`${counted(others, 'more cluster')} with prerequisites: see check --format json.`);
  return lines;
}

/** Only a fleet has a cluster called `management`. Among other files, that target holds whatever names no cluster. */
function clusterName(manifests: ManifestSet, name: string): string {
  if (name !== MANAGEMENT || !layoutOf(manifests) || manifests.objects.some(({ _source }) => _source.tree)) return name;
  return manifests.objects.every(({ target }) => target.name === name) ? 'the cluster' : 'the main cluster';
}

function listOf({ controllers, objects }: Prerequisites): string {
  const byKind = [...groupBy(objects, ({ kind }) => kind)].map(([kind, all]) => {
    const names = all.map((object) => describeObject(object).slice(kind.length + 1));
    return `${kind} ${listed(names, MOST_NAMES)}`;
  });
  return [...(controllers.length > 0 ? [listed(controllers, MOST_NAMES)] : []), ...byKind]
    .map((line) => safeLine(`  ${line}`))
    .join('\n');
}
