import { knownKind } from '../../kubernetes/kinds';
import type { Manifest } from '../../manifests/manifest';
import type { ManifestSet } from '../../manifests/manifest-set';
import { ancestorsOf, textAt } from '../../support/fields';
import { isObject, type JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import type { HeldObject } from '../../views/addons/payloads';
import { inAddons } from '../applied';
import { minorOf } from '../devices/claims';
import { Severity, type Violation } from '../rule';
import { builtInProblems } from './built-in';
import { celProblem } from './cel/rules';
import { crdOf, servedVersions, versionOf, versionValidator } from './crds';
import { extendedPlaces } from './extension-walk';
import { formatProblem } from './formats';
import { repeatedItems } from './list-keys';
import type { Place } from './place';
import type { Breach, Problem } from './problem';
import { shapeProblems } from './shape-problems';
import { belongsToSops } from './sops';
import { storedForm } from './stored-form';
import { metadataValidator, ownValidator, type Validator } from './validators';

/** How the written objects of a set, and the built-in ones in its addons, compare with their schemas. */
export interface Conformity {
  readonly violations: ReadonlyMap<Breach, Violation[]>;
  readonly withoutSchema: readonly Manifest[];
  readonly unevaluatedRules: ReadonlySet<string>;
}

export const conformityOf = derived((manifests: ManifestSet): Conformity => {
  const violations = new Map<Breach, Violation[]>();
  const withoutSchema: Manifest[] = [];
  const unevaluatedRules = new Set<string>();
  const report = (object: Manifest, problems: readonly Problem[]): void => {
    for (const { breach, standsFor, isNovel, ...fault } of problems) {
      if (!belongsToSops(object.json, fault.field)) entryOf(violations, breach, () => []).push({ object, ...fault });
    }
  };
  manifests.objects.forEach((object) => {
    const inMetadata = metadataProblems(object.json);
    const inBody = bodyProblems(manifests, object, unevaluatedRules);
    if (!inBody) withoutSchema.push(object);
    if (inMetadata.length > 0 || inBody?.length) report(object, inMetadata.concat(inBody ?? []));
  });
  for (const { breach, standsFor, isNovel, ...violation } of problemsInAddons(manifests)) {
    entryOf(violations, breach, () => []).push(violation);
  }
  return { violations, withoutSchema, unevaluatedRules };
});

const problemsInAddons = inAddons(({ json, kind }: HeldObject, minor): Problem[] => {
  const known = knownKind(textAt(json, 'apiVersion') ?? '', kind);
  const inBody = known?.api.builtIn
    ? problemsIn(json, '', ownValidator(known), new Set())
    : builtInProblems(json, minor);
  return inBody ? [...metadataProblems(json), ...inBody].filter(({ field }) => !belongsToSops(json, field)) : [];
});

function metadataProblems({ metadata }: JsonObject): Problem[] {
  return isObject(metadata) ? problemsIn(metadata, 'metadata', metadataValidator(), new Set()) : [];
}

export function breachesIn(manifests: ManifestSet, breach: Breach): Violation[] {
  return conformityOf(manifests).violations.get(breach) ?? [];
}

/** A CRD on the object's cluster is what the server goes by, so it comes before our own schema. */
function bodyProblems(manifests: ManifestSet, object: Manifest, unevaluated: Set<string>): Problem[] | undefined {
  const crd = crdOf(manifests, object);
  const version = crd && servedVersions(crd).get(versionOf(object));
  const fromCrd = version && versionValidator(version);
  if (fromCrd) return problemsIn(object.json, '', fromCrd, unevaluated);

  const kind = object._type.known;
  if (!kind) return builtInProblems(object.json, minorOf(object))?.filter((each) => !isOtherClaimForm(each));
  const problems = problemsIn(object.json, '', ownValidator(kind), unevaluated);
  if (kind.api.growing) return problems.map((each) => (each.isNovel ? withBenefitOfDoubt(each) : each));
  return problems.length > 0 && kind.api.shipsCrds ? problems.map(withBenefitOfDoubt) : problems;
}

/** Pods named their claims in another way up to Kubernetes 1.30. `pod-claim-form` says what to write instead. */
function isOtherClaimForm({ breach, field }: Problem): boolean {
  const form = /\.resourceClaims\[\d+\]\.(source|resourceClaim(Template)?Name)$|\.claims\[\d+\]\.request$/;
  return breach === 'unknown-field' && form.test(field);
}

/** Makes an unknown field a warning. The real CRD may have fields that our schema lacks, if it is newer or not public. */
function withBenefitOfDoubt(problem: Problem): Problem {
  if (problem.breach !== 'unknown-field' || problem.standsFor) return problem;
  const fix = `${problem.fix} If your cluster's CRD has this field, provide that CRD.`;
  return { ...problem, severity: Severity.WARNING, fix };
}

export function problemsIn(written: unknown, field: string, validator: Validator, unevaluated: Set<string>): Problem[] {
  const { root, builtIn, validate, route } = validator;
  // Nearly every object passes as it is written, and is spared the copy.
  const passes = validate(written);
  const value = passes ? written : storedForm(written, root, builtIn);
  const problems = passes || validate(value) ? [] : shapeProblems({ field, value, node: root }, validate.errors ?? []);
  const places = route ? extendedPlaces(value, field, route) : [];
  if (places.length > 0) addExtensionProblems(places, builtIn, problems, unevaluated);
  return problems;
}

function addExtensionProblems(places: Place[], builtIn: boolean, problems: Problem[], unevaluated: Set<string>): void {
  // Report a wrong value once, although it would fail further checks for the same reason.
  const wrong = problems.length > 0 ? new Set(problems.map((problem) => problem.field)) : undefined;
  const unsound = new Set<string>();
  const note = ({ field }: Problem): void => ['', field, ...ancestorsOf(field)].forEach((each) => unsound.add(each));
  const add = (problem: Problem | undefined): void => {
    if (!problem) return;
    problems.push(problem);
    note(problem);
  };
  problems.forEach(note);
  places.forEach((place) => {
    if (wrong?.has(place.field)) return;
    repeatedItems(place).forEach(add);
    add(
      formatProblem(place, builtIn) ?? (unsound.has(place.field) ? undefined : celProblem(place, builtIn, unevaluated)),
    );
  });
}
