import { Severity } from '../checks/rule';
import { referencesRules } from '../checks/rules/references';
import { refuseEmpty, refuseUnreadable, skippedLines } from '../checks/skipped';
import type { ManifestSet } from '../manifests/manifest-set';
import { type Reference, referencesOf } from '../manifests/references';
import { graphOf } from '../plan/graph';
import { isWithin } from '../support/fields';
import { safeLine } from '../support/printable';
import { loadManifests } from '../trees/load';
import type { Command } from './command';

export const graph: Command = {
  summary: 'Draw the objects and references of each cluster as a Mermaid flowchart.',
  operands: 'PATH...',
  options: {
    provided: { value: 'PATH', help: 'objects that are already on the cluster', multiple: true },
  },
  exitCodes: {
    0: 'the chart was printed, even if a reference is broken',
    2: 'a bad call, unreadable input or no object',
  },
  run: ({ paths, options }) => {
    const { manifests } = loadManifests(paths, { provided: options.provided }, 'repository');
    refuseUnreadable(manifests);
    refuseEmpty(manifests, paths, 'draw');
    const stderr = skippedLines(manifests)
      .map((line) => `${safeLine(line)}\n`)
      .join('');
    return { stdout: graphOf(manifests, brokenReferences(manifests)), stderr };
  },
};

/** Those that `check` reports as errors. */
function brokenReferences(manifests: ManifestSet): Set<Reference> {
  return new Set(
    referencesRules
      .filter(({ severity }) => severity === Severity.ERROR)
      .flatMap((rule) => rule.check(manifests))
      .flatMap(({ object, field = '' }) => referencesOf(object).filter((each) => isWithin(field, each.field))),
  );
}
