import type { IConstruct } from 'constructs';
import { checkApp } from '../checks/check-app';
import { runRules } from '../checks/engine';
import { type Finding, Severity } from '../checks/rule';
import { BUILT_IN_RULES } from '../checks/rules';
import { collectManifests } from '../core/collect';
import { type Manifest, refOf } from '../manifests/manifest';
import { allReferences, resolveReference } from '../manifests/references';
import { entryOf, groupBy } from '../support/maps';
import { recordKey } from '../trees/record';
import type { Adoption } from './adoption';
import type { Targets } from './constructs/targets';
import { fingerprint } from './json-diff';
import { call, type Code, library, member } from './program/code';

const REASON = 'The cluster was adopted like this.';

function checksOf(scope: Code, method: string, ...args: Code[]): Code {
  return call(member(call(library('Checks.of'), scope), method), ...args);
}

/** Declares the objects that stay on the clusters but are not written, so the checks do not miss them. */
export function addAssumptions({ wanted, input, claims, program }: Adoption, targets: Targets): void {
  const leftOut = allReferences(wanted)
    .filter(({ from, row }) => !row.external && claims.has(recordKey(from)))
    .flatMap((reference) => resolveReference(wanted, reference) ?? [])
    .filter((object) => !claims.has(recordKey(object)));
  // A tree's record covers all its clusters, even if only some are adopted.
  const withObjects = new Set(wanted.objects.map(({ target }) => target.name));
  const recorded = input.manifests.provided
    .filter(({ _source }) => !_source.providedBy && !_source.file)
    .filter(({ target: { name } }) => !input.isPartOfTree || withObjects.has(name) || targets.has(name));
  for (const object of new Set([...leftOut, ...recorded])) {
    program.add(checksOf(targets.scopeOf(object), 'assumeExists', refOf(object)));
  }
}

/** Repeats each built-in rule that the tree's program enforced on its whole app. */
export function addEnforcements({ input, program }: Adoption, app: Code): void {
  const enforced = input.trees.flatMap(({ record }) => record.enforced ?? []);
  for (const { id } of BUILT_IN_RULES) {
    if (enforced.some(({ rule, object }) => rule === id && !object)) program.add(checksOf(app, 'enforce', id));
  }
}

/** Repeats the suppressions of the tree's program, and suppresses each remaining error. Returns those errors. */
export function addSuppressions(adoption: Adoption, app: Code): Finding[] {
  const root = adoption.program.valueOf<IConstruct>(app);
  const manifests = collectManifests(root);
  const done = new Map<Code, Set<string>>();
  const suppress = (object: Manifest | undefined, rule: string, reason: string): boolean => {
    const scopes = object?._source.construct?.node.scopes ?? [];
    const scope = scopes.flatMap((each) => adoption.constructs.get(each)?.handle ?? []).at(-1) ?? app;
    const rules = entryOf(done, scope, () => new Set());
    if (rules.has(rule)) return false;
    if (done.size === 1 && rules.size === 0) adoption.program.startParagraph();
    rules.add(rule);
    adoption.program.add(checksOf(scope, 'suppress', rule, reason));
    return true;
  };
  if (adoption.input.treeFiles.size > 0) {
    const { suppressed } = runRules(manifests, { suppression: adoption.input.suppression });
    for (const { object, rule, reason } of suppressed) suppress(object, rule, reason);
  }

  const byName = groupBy([...manifests.objects, ...manifests.provided], (object) => fingerprint(refOf(object)));
  const subjectOf = ({ object, field, origin }: Finding): Manifest | undefined =>
    byName.get(fingerprint(object))?.find((each) => each.originOf(field) === origin);
  let errors: Finding[] = [];
  // An error hides those that may follow from it, so suppressing it can bring up more.
  for (let before = -1; before < errors.length;) {
    before = errors.length;
    const found = checkApp(root, manifests).findings.filter(({ severity }) => severity === Severity.ERROR);
    const added = found.filter((finding) => suppress(subjectOf(finding), finding.rule, REASON));
    if (added.length > 0) errors = errors.concat(found);
  }
  return errors;
}
