// NKP's commands upgrade the live objects, so a tree that has not followed would put the earlier release back.
import { CLUSTER_RESOURCE_SET } from '../../kubernetes/kinds';
import { compareVersions, parseVersion, type Version } from '../../kubernetes/semver';
import type { Manifest } from '../../manifests/manifest';
import { objectAt, textAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { isLive } from '../../views/live';
import { vendorAddons } from '../../views/nkp';
import type { Risk } from '../change';
import type { Comparison } from '../comparison';
import { editsWithin } from '../diff/edits';
import { groupOf, referencesTo } from '../membership';
import { risk } from '../risks';
import type { Update } from './verdict';

const ADVICE = 'Bring the program up to date before this is applied.';
const IMAGE = /\bimage["']?: *["']?(?:[\w.:-]{1,255}\/){0,9}([\w.-]{1,255}):(v?\d[\w.-]{0,127})/g;

/** Where the old side is a dump: whether an update takes back what was upgraded on the server. */
export function riskOfUndoneUpgrade(update: Update, comparison: Comparison): Risk[] {
  if (!isLive(update.before) || isLive(update.after)) return [];
  return risk('undone-upgrade', ofVersion(update, comparison) ?? ofAddon(update, comparison));
}

function versionOf(text: string | undefined): Version | undefined {
  return parseVersion(text?.replace(/^v/, '') ?? '');
}

function ofVersion({ before, after }: Update, comparison: Comparison): string | undefined {
  const [live, written] = [groupOf(comparison.before, before)?.version, groupOf(comparison.after, after)?.version];
  const [from, to] = [live, written].map(versionOf);
  if (!from || !to || compareVersions(to, from) >= 0) return undefined;
  return `It would undo an upgrade: the cluster is at ${live}, and the new side has ${written}. ${ADVICE}`;
}

function ofAddon({ before, after, edits }: Update, { before: dump }: Comparison): string | undefined {
  if (editsWithin(edits, ['data', 'spec.resources']).length === 0) return undefined;
  const isApplied = [before, ...referencesTo(dump, before).map(({ from }) => from)].some(
    ({ groupKind, json }) => groupKind === CLUSTER_RESOURCE_SET && textAt(json, 'spec.strategy') === 'Reconcile',
  );
  if (!isApplied) return undefined;

  const running = imagesIn(before);
  const moves = [...imagesIn(after)].flatMap(([name, to]) => {
    const from = running.get(name);
    return from ? { step: stepBetween(from, to), text: `${name} goes from ${from.text} to ${to.text}` } : [];
  });
  const back = moves.filter(({ step }) => step < 0).map(({ text }) => text);
  if (back.length > 0) return `It would undo an upgrade of the addon: ${listed(back)}. ${ADVICE}`;
  if (!vendorAddons(dump).has(before) || moves.some(({ step }) => step > 0)) return undefined;
  return 'If nkp upgrade addons wrote what is live, this would undo that upgrade. No image shows which side is newer.';
}

/** A suffix may mark a release candidate or a vendor's rebuild, so it does not say which of two tags is newer. */
function stepBetween(from: Version, to: Version): number {
  const isSuffixOf = (long: Version, short: Version): boolean => long.text.startsWith(`${short.text}-`);
  return isSuffixOf(from, to) || isSuffixOf(to, from) ? 0 : compareVersions(to, from);
}

/** The newest tag of each image in a ConfigMap, by the last part of its name, which a mirror keeps. */
function imagesIn({ json }: Manifest): Map<string, Version> {
  const newest = new Map<string, Version>();
  for (const text of Object.values(objectAt(json, 'data') ?? {})) {
    for (const [, name, tag] of typeof text === 'string' ? text.matchAll(IMAGE) : []) {
      const [version, known] = [versionOf(tag), newest.get(name)];
      if (version && (!known || compareVersions(version, known) > 0)) newest.set(name, version);
    }
  }
  return newest;
}
