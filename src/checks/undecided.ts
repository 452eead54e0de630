// In a repository, a patch, a variable or SOPS can stand between a file and the server. This keeps the findings that
// hold all the same, and makes warnings of those that may not.
import { CRD, NAMESPACE, SECRET } from '../kubernetes/kinds';
import { ARGO_SYNC_OPTIONS } from '../manifests/guards';
import { type EditedField, FLUX_VARIABLE, isEdited, type Layout, layoutOf, SECURITY_LEVEL } from '../manifests/layout';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import { referencesOf, resolveReference } from '../manifests/references';
import { childField, isWithin, textAt, textsAt, textsIn } from '../support/fields';
import { isObject } from '../support/json';
import { groupBy } from '../support/maps';
import { derived } from '../support/on-first-use';
import { type IRule, Severity, type Violation } from './rule';

/** The rules that can judge a part of an object, such as a patch. */
const FOR_PARTS: ReadonlySet<string> = new Set(['plain-text-secret', 'unknown-field', 'wrong-type', 'invalid-value']);

/** The rules whose findings no edit to another field can mend. */
const OF_ONE_FIELD: ReadonlySet<string> = new Set([
  ...FOR_PARTS,
  ...['incomplete-object', 'unknown-kind', 'unknown-version', 'missing-field', 'duplicate-item', 'duplicate-object'],
  ...['invalid-name', 'invalid-label', 'invalid-annotation', 'invalid-data-key', 'dependency-cycle', 'missing-path'],
]);

/** The rules that miss something which the rest of an object on the server may have. */
const OF_THE_WHOLE: ReadonlySet<string> = new Set([
  'missing-field',
  'selector-misses-pods',
  'invalid-mount',
  'invalid-restart-policy',
  'incomplete-release',
]);

/** The fields on which no error elsewhere in the object depends. */
const INERT =
  /^(metadata\.(annotations|labels|name|namespace)|data|stringData|spec\.values)\b|\.(annotations|image|args|command|value)\b/;

/** The rules that judge one workload by itself, with the fields through which an edit can mend their findings. */
const MENDED_THROUGH: Readonly<Record<string, RegExp>> = {
  'selector-misses-pods': /\.(selector|manualSelector)\b|\.template\.metadata($|\.labels)/,
  'invalid-mount': /\.volume(s|Mounts|Devices|ClaimTemplates)\b/,
  'invalid-port': /\.(ports?|endPort|hostNetwork|clusterIPs?)\b|^spec\.type$/,
  'invalid-env': /\.env(From)?\b/,
  'invalid-resources': /\.resources\b/,
  'invalid-placement': /\.(nodeSelector|tolerations)\b/,
  'invalid-restart-policy': /\.(restartPolicy|podFailurePolicy)\b/,
  'invalid-schedule': /^spec\.(schedule|timeZone)$/,
};
const CONTAINER = /^.*?[cC]ontainers\[\d+\]/;

/** What a pipeline's sed or envsubst fills in: `$NAME`, `${NAME}`, `$(name)`, `__NAME__`, `#{name}#`, `<NAME>`. */
const PLACEHOLDER = /\$[{(]\w|\$[A-Z_]{2}|__[A-Za-z]\w*__|#\{.+\}#|<[A-Za-z][\w-]*>|%[A-Z_]{2,}%|@[A-Z_]{2,}@/;
const OF_SYNTAX: ReadonlySet<string> = new Set([
  'wrong-type',
  'invalid-value',
  'invalid-name',
  'invalid-label',
  'invalid-placement',
]);

/** How many references away an edit may still mend a finding. */
const MOST_HOPS = 3;

interface Unknown extends EditedField {
  originOf(): string;
  /** Set for a variable that perhaps nothing fills in. */
  readonly isUnsure?: boolean;
}

/** Argo CD's Vault plugin fills in `<path:secret#key>`, and `<key>` where an annotation gives the path. */
function isVaultPlaceholder(object: Manifest, text: string): boolean {
  if (text.includes('<path:')) return true;
  return /^<[^<>]+>$/.test(text) && object.valueAt('metadata.annotations["avp.kubernetes.io/path"]') !== undefined;
}

/** Whether a text of an object is a template that gets its secrets on the way to the cluster. */
export function isFilledIn(object: Manifest, text: string): boolean {
  const { route } = object._source;
  return !!route && (isVaultPlaceholder(object, text) || (!!route.variables && FLUX_VARIABLE.test(text)));
}

/** The fields of an object whose final values are not in its file. */
export const unknownsOf = derived((object: Manifest): readonly Unknown[] => {
  const { json, _source } = object;
  const { edits = [], variables } = _source.route ?? {};
  const isEncrypted = isObject(json.sops);
  const isSecret = object.groupKind === SECRET && _source.route !== undefined;
  const isUnknown = (text: string, isKey: boolean): { isKey: boolean; isUnsure: boolean } | undefined => {
    if (isEncrypted && text.startsWith('ENC[')) return { isKey, isUnsure: false };
    if (isSecret && isVaultPlaceholder(object, text)) return { isKey, isUnsure: false };
    return variables && FLUX_VARIABLE.test(text) ? { isKey, isUnsure: variables === 'perhaps' } : undefined;
  };
  const texts =
    variables || isEncrypted || isSecret
      ? textsIn(json, isUnknown).filter(({ field }) => !isWithin(field, 'sops'))
      : [];
  return [
    ...edits.flatMap(({ fieldsIn, originOf }) => fieldsIn(json).map((each) => ({ ...each, originOf }))),
    ...texts.map(({ field, value }) => ({
      field,
      drops: value.isKey,
      ...value,
      originOf: () => object.originOf(field),
    })),
  ];
});

/** Whether an edit may delete an object, or give it another name or namespace. */
export function mayBeAnother({ json, _source: { route } }: Manifest): boolean {
  return !!route && ['metadata.name', 'metadata.namespace'].some((field) => isEdited(json, route.edits, field));
}

/** A rule's violations. Those of a repository come once for each place in a file. */
export function violationsOf(rule: IRule, manifests: ManifestSet): Violation[] {
  const layout = layoutOf(manifests);
  const found = rule.check(manifests);
  if (!layout) return found;
  const inParts = layout.parts.length > 0 && FOR_PARTS.has(rule.id) ? rule.check(partsOf(manifests)) : [];
  const standing = [...found, ...inParts].flatMap((each) => weighed(rule, each, manifests, layout) ?? []);
  const byPlace = groupBy(standing, ({ object }) => object._source.route?.written ?? object);
  return [...byPlace.values()].flatMap((ofObject) =>
    [...groupBy(ofObject, ({ field, fix }) => `${field} ${fix}`).values()].flatMap((alike) => {
      const first = alike.find(({ severity = rule.severity }) => severity === Severity.ERROR) ?? alike[0];
      return alike
        .filter(({ object }) => object === first.object)
        .map((each) => ofAllCopies(rule, each, alike, manifests));
    }),
  );
}

/** The patches, with the CRDs that give them schemas. */
const partsOf = derived((manifests: ManifestSet): ManifestSet => {
  const parts = layoutOf(manifests)?.parts ?? [];
  const crds = [...manifests.provided.filter(({ groupKind }) => groupKind === CRD), ...manifests.ofKind(CRD)];
  const [{ target }] = parts;
  return ManifestSet._from([
    ...parts,
    ...crds.map(({ _source }) => Manifest._from({ ..._source, target, provided: true })),
  ]);
});

/** The objects that overlays make of each one in a file. */
const copiesIn = derived((manifests: ManifestSet) =>
  groupBy(manifests.objects, ({ _source }) => _source.route?.written),
);

function weighed(rule: IRule, violation: Violation, manifests: ManifestSet, layout: Layout): Violation | undefined {
  const { object, field = '' } = violation;
  const { route } = object._source;
  // A credential is in git whatever becomes of it, and a variable without a value is a finding about the variable.
  if (!route || rule.id === 'plain-text-secret' || rule.id === 'undefined-variable') return violation;
  if (rule.id === 'ignored-namespace' && textAt(route.written, field) !== textAt(object.json, field)) return undefined;
  // A part need not have the items or fields that the whole must have.
  if (route.isPart && rule.id === 'invalid-value' && typeof object.valueAt(field) === 'object') return undefined;

  const isAbout = (unknown: Unknown): boolean => {
    if (rule.id === 'unknown-field') return unknown.drops === true && isWithin(field, unknown.field);
    if (rule.id === 'duplicate-object' && unknown.field === 'metadata.namespace') return true;
    return isWithin(field, unknown.field) || (field !== '' && isWithin(unknown.field, field));
  };
  const covering = unknownsOf(object).filter(isAbout);
  if (covering.some(({ isUnsure }) => !isUnsure)) return undefined;
  if (covering.length > 0) return doubted(rule, violation, 'Nothing here is seen to fill in its variable.');
  if (OF_SYNTAX.has(rule.id) && mayBeFilledIn(object, field)) {
    return doubted(rule, violation, 'Nothing here is seen to fill in its placeholder.');
  }
  if (rule.id === 'invalid-mount' && getsVolume(object, field)) return undefined;
  if (route.affixes && mayAffixMend(rule, violation)) {
    return doubted(rule, violation, "kustomize's namePrefix or nameSuffix may mend this.");
  }
  const level = rule.id === 'pod-security' ? levelSetFor(manifests, object) : undefined;
  if (level?.written === 'privileged') return undefined;
  if (level) return doubted(rule, violation, `What ${level.originOf()} sets may mend this.`);
  if (route.isIgnored) return doubted(rule, violation, 'Flux ignores this file, and nothing else is seen to apply it.');
  if (OF_THE_WHOLE.has(rule.id) && mayBeMerged(object)) {
    return doubted(rule, violation, 'That is right only if it is merged into an object that the cluster has.');
  }
  if (rule.id === 'missing-field' && route.edits.some(({ isOpaque }) => isOpaque)) {
    return doubted(rule, violation, 'A step that is not followed here may set it.');
  }
  if (OF_ONE_FIELD.has(rule.id) || (violation.severity ?? rule.severity) !== Severity.ERROR) return violation;
  if (rule.id === 'missing-reference' && layout.partlySeen.has(object.target.name)) {
    return doubted(rule, violation, 'It may be among the objects that were not read.');
  }
  const through = MENDED_THROUGH[rule.id];
  const origin = through ? mendWithin(object, field, through) : possibleMend(manifests, object);
  return origin ? doubted(rule, violation, `What ${origin} sets may mend this.`) : violation;
}

/** Flux and Argo CD take a file as it is, and so does a user who names one. Any other may go through a pipeline. */
function mayBeFilledIn({ json, _source: { route } }: Manifest, field: string): boolean {
  const text = textAt(json, field) ?? '';
  // Several lines are an addon's manifests or a script, in which the finding is about something else.
  return !!route?.build && !route.applier && !text.includes('\n') && PLACEHOLDER.test(text);
}

/** Whether it has the settings with which Flux and Argo CD apply only some fields of an object. */
function mayBeMerged({ json, _source: { route } }: Manifest): boolean {
  const annotation = (key: string): string => textAt(json, childField('metadata.annotations', key)) ?? '';
  const options = [
    ...annotation(ARGO_SYNC_OPTIONS).split(/, */),
    ...textsAt(route?.applier?.json, 'spec.syncPolicy.syncOptions[]'),
  ];
  return (
    annotation('kustomize.toolkit.fluxcd.io/ssa').toLowerCase() === 'merge' ||
    ['ServerSideApply=true', 'Validate=false'].every((each) => options.includes(each))
  );
}

/** A prefix or a suffix can mend how a name starts or ends, and a CEL rule that reads it. */
function mayAffixMend({ id }: IRule, { object, field, fix }: Violation): boolean {
  if (id === 'cel-rule') return fix.includes('metadata.name');
  return id === 'invalid-name' && field === 'metadata.name' && /^(?=[-.\d]|.*[-.]$)[-.a-z\d]+$/.test(object.name);
}

/** The last edit or variable that reaches the Pod Security level of an object's namespace. */
function levelSetFor(manifests: ManifestSet, { target, namespace }: Manifest): Unknown | undefined {
  const home = namespace === undefined ? undefined : manifests.find(target, NAMESPACE, namespace);
  return (home ? unknownsOf(home) : []).filter(({ field }) => isWithin(SECURITY_LEVEL, field)).at(-1);
}

/** Whether a patch adds the volume that a mount names. */
function getsVolume(object: Manifest, field: string): boolean {
  if (!/\.volume(Mounts|Devices)\[\d+\]\.name$/.test(field)) return false;
  return unknownsOf(object)
    .filter((each) => /\.(volumes|volumeClaimTemplates)(\[\d+\])?$/.test(each.field))
    .flatMap(({ written }) => [written].flat())
    .some((each) => (textAt(each, 'name') ?? textAt(each, 'metadata.name')) === object.valueAt(field));
}

/** Where an edit or a variable is that reaches what a finding about a workload's field rests on. */
function mendWithin(object: Manifest, field: string, through: RegExp): string | undefined {
  const own = CONTAINER.exec(field)?.[0];
  const mayMend = ({ field: edited, isLabel }: Unknown): boolean => {
    const container = CONTAINER.exec(edited)?.[0];
    // Once a container is gone, later steps know the others by other numbers.
    if (container === edited) return object.valueAt(edited) !== undefined;
    const isAnothers = own && container && container !== own && !edited.includes('.ports');
    return !isLabel && !isAnothers && through.test(edited);
  };
  return (object._source.route?.edits.find(({ isOpaque }) => isOpaque) ?? unknownsOf(object).find(mayMend))?.originOf();
}

/** Where an edit or a variable is that reaches the object, or one that it refers to. */
function possibleMend(manifests: ManifestSet, object: Manifest): string | undefined {
  let near = [object];
  for (let hops = 0; hops <= MOST_HOPS; hops++) {
    for (const each of near) {
      const isInert = ({ field }: Unknown): boolean =>
        INERT.test(field) || (field === 'spec.replicas' && each._type.group === 'apps');
      const cause =
        each._source.route?.edits.find(({ isOpaque }) => isOpaque) ??
        unknownsOf(each).find((unknown) => !unknown.isLabel && !isInert(unknown));
      if (cause) return cause.originOf();
    }
    near = [
      ...new Set(
        near
          .flatMap(referencesOf)
          .flatMap((each) => (each.row.external ? [] : (resolveReference(manifests, each) ?? []))),
      ),
    ];
  }
  return undefined;
}

/** A rule that compares objects may take two overlays of one for rivals. Then it spares the first of them. */
function ofAllCopies(
  rule: IRule,
  violation: Violation,
  alike: readonly Violation[],
  manifests: ManifestSet,
): Violation {
  const written = violation.object._source.route?.written;
  const [first] = (written && copiesIn(manifests).get(written)) ?? [];
  if (!first || OF_ONE_FIELD.has(rule.id)) return violation;
  if (alike.some(({ object }) => object === first)) return violation;
  return doubted(rule, violation, 'It holds for only some of the overlays of this file.');
}

function doubted(rule: IRule, violation: Violation, why: string): Violation {
  const isError = (violation.severity ?? rule.severity) === Severity.ERROR;
  return isError ? { ...violation, severity: Severity.WARNING, message: `${violation.message} ${why}` } : violation;
}
