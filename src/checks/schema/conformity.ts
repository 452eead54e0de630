import { isObject } from '../../manifests/json';
import { knownKind } from '../../manifests/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { entryOf } from '../../manifests/maps';
import { derived } from '../../manifests/on-first-use';
import { Severity, type Violation } from '../rule';
import { celProblem } from './cel/rules';
import { crdOf, servedVersions, versionOf, versionValidator } from './crds';
import { visitExtensions } from './extension-walk';
import { formatProblem } from './formats';
import { repeatedItems } from './list-keys';
import type { Breach, Problem } from './problem';
import { shapeProblems } from './shape-problems';
import { belongsToSops } from './sops';
import { storedForm } from './stored-form';
import { metadataValidator, ownValidator, type Validator } from './validators';

/** How the written objects of a set compare with their schemas. */
export interface Conformity {
  readonly violations: ReadonlyMap<Breach, Violation[]>;
  readonly withoutSchema: readonly Manifest[];
  readonly unevaluatedRules: ReadonlySet<string>;
}

export const conformityOf = derived((manifests: ManifestSet): Conformity => {
  const violations = new Map<Breach, Violation[]>();
  const withoutSchema: Manifest[] = [];
  const unevaluatedRules = new Set<string>();
  for (const object of manifests.objects) {
    const { json } = object;
    const body = bodyProblems(manifests, object, unevaluatedRules);
    if (!body) withoutSchema.push(object);
    const metadata = isObject(json.metadata)
      ? problemsIn(json.metadata, 'metadata', metadataValidator(), unevaluatedRules)
      : [];
    for (const { breach, standsFor, ...fault } of metadata.concat(body ?? [])) {
      if (!belongsToSops(json, fault.field)) entryOf(violations, breach, () => []).push({ object, ...fault });
    }
  }
  return { violations, withoutSchema, unevaluatedRules };
});

export function breachesIn(manifests: ManifestSet, breach: Breach): Violation[] {
  return conformityOf(manifests).violations.get(breach) ?? [];
}

/** A CRD on the object's cluster is what the server goes by, so it comes before our own schema. */
function bodyProblems(manifests: ManifestSet, object: Manifest, unevaluated: Set<string>): Problem[] | undefined {
  const crd = crdOf(manifests, object);
  const version = crd && servedVersions(crd).get(versionOf(object));
  const fromCrd = version && versionValidator(version);
  if (fromCrd) return problemsIn(object.json, '', fromCrd, unevaluated);

  const kind = knownKind(object.apiVersion, object.kind);
  if (!kind) return undefined;
  const problems = problemsIn(object.json, '', ownValidator(kind), unevaluated);
  return kind.api.shipsCrds ? problems.map(withBenefitOfDoubt) : problems;
}

/** Where the real CRD is not public, it may well have a field that our schema lacks. */
function withBenefitOfDoubt(problem: Problem): Problem {
  if (problem.breach !== 'unknown-field' || problem.standsFor) return problem;
  const fix = `${problem.fix} If your provider's CRD has this field, provide that CRD.`;
  return { ...problem, severity: Severity.WARNING, fix };
}

function problemsIn(written: unknown, field: string, validator: Validator, unevaluated: Set<string>): Problem[] {
  const { root: node, builtIn, validate } = validator;
  // Nearly every object passes as it is written, and is spared the copy.
  const passes = validate(written);
  const root = { field, node, value: passes ? written : storedForm(written, node, builtIn) };
  const problems = passes || validate(root.value) ? [] : shapeProblems(root, validate.errors ?? []);

  // A value that is already wrong would break further demands for the same reason.
  const wrong = new Set(problems.map((problem) => problem.field));
  visitExtensions(root, (place) => {
    if (wrong.has(place.field)) return;
    for (const problem of repeatedItems(place)) problems.push(problem);
    const problem = formatProblem(place, builtIn) ?? celProblem(place, builtIn, problems, unevaluated);
    if (problem) problems.push(problem);
  });
  return problems;
}
