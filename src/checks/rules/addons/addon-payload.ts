import { isList } from '../../../files/object-reader';
import { isSopsEncrypted } from '../../../inputs/encrypted-secret';
import { namesOf } from '../../../kubernetes/kinds';
import { textAt } from '../../../support/fields';
import { allPayloads, type HeldObject } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';
import { type Complaint, eachHeldObject } from './complaints';

function faultOf({ json, groupKind, kind, namespace, name }: HeldObject): Omit<Complaint, 'held'> | undefined {
  if (isList(json)) {
    return {
      message: 'Cluster API does not unpack a List, so it applies none of the items.',
      fix: "Write each item as a document of its own, or give the file in the addon's manifests, which unpacks it.",
    };
  }
  const missing = Object.entries({ apiVersion: textAt(json, 'apiVersion'), kind, 'metadata.name': name })
    .filter(([, value]) => !value)
    .map(([field]) => field);
  if (missing.length === 3) {
    const message = 'This is no Kubernetes object, so Cluster API cannot apply it and nothing in it was checked.';
    return { severity: Severity.WARNING, message, fix: 'Put the manifests themselves in the payload.' };
  }
  if (missing.length > 0) {
    return { message: `It has no ${missing[0]}, so Cluster API cannot apply it.`, fix: `Set ${missing[0]}.` };
  }
  if (isSopsEncrypted(json)) {
    const fix = 'Put a SealedSecret or an ExternalSecret in the addon instead.';
    return { message: 'SOPS has encrypted it, and nothing decrypts an object inside a payload.', fix };
  }
  if (namespace || !namesOf(groupKind)?.namespaced) return undefined;
  return {
    message: 'It names no namespace. Unlike kubectl, Cluster API fills in none, and fails to apply it.',
    fix: 'Set metadata.namespace, or the namespace of its AddonChart.',
  };
}

const faultyObjects = eachHeldObject(faultOf);

export const addonPayload: IRule = {
  id: 'addon-payload',
  severity: Severity.ERROR,
  summary: "An addon's payload must be YAML of whole objects, each with its name and namespace.",
  check: (manifests) => [
    ...allPayloads(manifests).flatMap(({ holder, field, contents: { fault } }) =>
      fault ? { object: holder, field, message: `Cluster API cannot read this: ${fault}`, fix: 'Mend the YAML.' } : [],
    ),
    // In a file, such a payload may be a variable that another tool fills in. What a program writes is final.
    ...faultyObjects(manifests).map((each) =>
      each.object._source.construct ? { ...each, severity: Severity.ERROR } : each,
    ),
  ],
};
