import { specHash } from '../../core/content-name';
import { toYaml } from '../../files/yaml-writer';
import { traitsOf } from '../../kubernetes/kind-traits';
import { put } from '../../manifests/canonical/edit';
import type { Manifest } from '../../manifests/manifest';
import { allReferences, referencesOf, resolveReference } from '../../manifests/references';
import type { JsonObject } from '../../support/json';
import { recordKey } from '../../trees/record';
import type { Adoption } from '../adoption';
import { call, cdk8s, type Code, construct, library, member } from '../program/code';
import { l1Of } from './l1-props';
import type { Targets } from './targets';
import { metadataOf } from './values';

/** An object without an L1 goes to a file of its own when its YAML is longer. */
const MAX_INLINE_LINES = 30;

/** Adds every object that no L2 has taken: as an L1, else as an ApiObject or an included file. */
export function addSingleObjects(adoption: Adoption, targets: Targets): void {
  const { wanted } = adoption;
  const templatesInUse = new Set(
    allReferences(wanted)
      .filter(({ from, groupKind }) => traitsOf(groupKind).templateOf && adoption.isFree(from))
      .flatMap((reference) => resolveReference(wanted, reference) ?? []),
  );
  for (const object of new Set([...templatesInUse, ...wanted.objects])) {
    if (!adoption.isFree(object)) continue;
    const scope = targets.scopeOf(object);
    adoption.attempt(object, 'L1', () => addL1(adoption, scope, object, templatesInUse.has(object)));
    const isLong = (): boolean => toYaml(object.json).split('\n').length > MAX_INLINE_LINES;
    if (adoption.isFree(object) && isLong() && templateNamesIn(adoption, object).length === 0) {
      adoption.attempt(object, 'include', () => addInclude(adoption, scope, object));
    }
    adoption.attempt(object, 'plain', () => addPlain(adoption, scope, object));
  }
}

function addL1(adoption: Adoption, scope: Code, object: Manifest, isTemplate: boolean): void {
  const l1 = l1Of(object, bodyOf(adoption, object));
  if (!l1) return;
  const id = idOf(adoption, scope, object);
  const handle = addObject(adoption, object, l1.type, [scope, id], { metadata: metadataOf(object, id), ...l1.props });
  if (isTemplate) adoption.program.add(call(library('TemplateName.pin'), handle, specHash(object.json)));
}

function addPlain(adoption: Adoption, scope: Code, object: Manifest): void {
  const { apiVersion, kind } = object;
  const props = { apiVersion, kind, metadata: metadataOf(object, undefined), ...bodyOf(adoption, object) };
  addObject(adoption, object, cdk8s('ApiObject'), [scope, idOf(adoption, scope, object)], props);
}

function addObject(adoption: Adoption, object: Manifest, type: Code, place: Code[], props: JsonObject): Code {
  const { program } = adoption;
  const code = construct(type, ...place, program.files.withLongTextsOut(props, object.name));
  const handle = adoption.add(code, hintOf(object));
  adoption.claim(handle, object);
  return handle;
}

function addInclude(adoption: Adoption, scope: Code, object: Manifest): void {
  const url = adoption.program.files.add(['manifests', `${qualifiedName(object)}.yaml`], toYaml(object.json));
  const handle = adoption.add(
    construct(cdk8s('Include'), scope, idOf(adoption, scope, object), { url }),
    hintOf(object),
  );
  adoption.claim(member(handle, 'apiObjects', 0), object);
}

/** The fields that name a template of the program, whose name changes with an edit. */
function templateNamesIn({ wanted, claims }: Adoption, object: Manifest): { field: string; name: Code }[] {
  return referencesOf(object).flatMap((reference) => {
    const template = traitsOf(reference.groupKind).templateOf ? resolveReference(wanted, reference) : undefined;
    const claim = template && claims.get(recordKey(template));
    return claim ? [{ field: reference.nameField, name: member(claim.handle, 'name') }] : [];
  });
}

function bodyOf(adoption: Adoption, object: Manifest): JsonObject {
  const { apiVersion, kind, metadata, ...body } = JSON.parse(JSON.stringify(object.json));
  for (const { field, name } of templateNamesIn(adoption, object)) put(body, field, name);
  return body;
}

function qualifiedName({ name, kind }: Manifest): string {
  return `${name}-${kind.toLowerCase()}`;
}

function idOf(adoption: Adoption, scope: Code, object: Manifest): string {
  return adoption.freeId(scope, object.name, qualifiedName(object));
}

function hintOf({ name, kind }: Manifest): string {
  return `${name} ${kind.replace(/^Preprovisioned|^Kubeadm/, '')}`;
}
