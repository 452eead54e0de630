import { PREPROVISIONED_INVENTORY } from '../../../kubernetes/kinds';
import { MOVE_LABEL } from '../../../kubernetes/labels';
import type { Manifest } from '../../../manifests/manifest';
import { referencesOf } from '../../../manifests/references';
import { secretProducer } from '../../../manifests/secret-producers';
import { childField, listAt, objectAt, textAt, valueAt } from '../../../support/fields';
import { type IRule, Severity, type Violation } from '../../rule';

const KEY = 'ssh-privatekey';
const LEFT_BEHIND = 'clusterctl move would leave the SSH key behind';

function missingKey(object: Manifest, field: string): Violation {
  const message = `The provider reads the key from ${KEY}, which this Secret will not have.`;
  return { object, field, severity: Severity.ERROR, message, fix: `Put the key under ${KEY}.` };
}

function unlabelled(object: Manifest, field: string): Violation[] {
  if (valueAt(object.json, childField(field, MOVE_LABEL)) !== undefined) return [];
  return [{ object, field, message: `Without the move label, ${LEFT_BEHIND}.`, fix: `Add ${MOVE_LABEL}: "".` }];
}

function owned(object: Manifest, field: string, fix: string): Violation {
  return {
    object,
    field,
    message: `This object will own the Secret, and is not moved itself, so ${LEFT_BEHIND}.`,
    fix,
  };
}

function checkExternal(object: Manifest): Violation[] {
  const { json } = object;
  const template = objectAt(json, 'spec.target.template');
  const keysAreKnown = !valueAt(json, 'spec.dataFrom') && !template?.data && !template?.templateFrom;
  const hasKey = listAt(json, 'spec.data').some((entry) => textAt(entry, 'secretKey') === KEY);
  const policy = 'spec.target.creationPolicy';
  return [
    ...(keysAreKnown && !hasKey ? [missingKey(object, 'spec.data')] : []),
    // Without a template, the operator copies the object's own labels.
    ...unlabelled(object, template ? 'spec.target.template.metadata.labels' : 'metadata.labels'),
    ...((textAt(json, policy) ?? 'Owner') === 'Owner' ? [owned(object, policy, 'Set it to Orphan.')] : []),
  ];
}

function checkSealed(object: Manifest): Violation[] {
  const keys = { ...objectAt(object.json, 'spec.encryptedData'), ...objectAt(object.json, 'spec.template.data') };
  const skip = 'sealedsecrets.bitnami.com/skip-set-owner-references';
  // Without this one, the controller never updates a Secret that it does not own.
  const managed = 'sealedsecrets.bitnami.com/managed';
  const annotations = 'spec.template.metadata.annotations';
  const isOwner = textAt(object.json, childField(annotations, skip)) !== 'true';
  return [
    ...(KEY in keys ? [] : [missingKey(object, 'spec.encryptedData')]),
    ...unlabelled(object, 'spec.template.metadata.labels'),
    ...(isOwner ? [owned(object, annotations, `Add ${skip} and ${managed}, both "true".`)] : []),
  ];
}

export const sshKeySource: IRule = {
  id: 'ssh-key-source',
  severity: Severity.WARNING,
  summary: 'An ExternalSecret or SealedSecret must yield the SSH key, in a Secret that clusterctl move takes along.',
  check: (manifests) => {
    const references = manifests.ofKind(PREPROVISIONED_INVENTORY).flatMap((each) => referencesOf(each));
    return [...new Set(references.map((each) => secretProducer(manifests, each)))].flatMap((producer) => {
      if (!producer || producer.provided) return [];
      if (producer.kind === 'ExternalSecret') return checkExternal(producer);
      return producer.kind === 'SealedSecret' ? checkSealed(producer) : [];
    });
  },
};
