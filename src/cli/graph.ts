import { Severity } from '../checks/rule';
import { referencesRules } from '../checks/rules/references';
import { InputError } from '../files/input-error';
import type { ManifestSet } from '../manifests/manifest-set';
import { type Reference, referencesOf } from '../manifests/references';
import { graphOf } from '../plan/graph';
import { isWithin } from '../support/fields';
import { loadManifests } from '../trees/load';
import type { Command } from './command';

export const graph: Command = {
  summary: 'Draw the objects and references of each cluster as a Mermaid flowchart.',
  operands: 'PATH...',
  options: {
    provided: { value: 'PATH', help: 'objects that are already on the cluster', multiple: true },
  },
  run: ({ paths, options }) => {
    const { manifests } = loadManifests(paths, { provided: options.provided });
    if (manifests.objects.length === 0) throw new InputError(paths.join(', '), 'there is no object to draw.');
    return { stdout: graphOf(manifests, brokenReferences(manifests)) };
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
