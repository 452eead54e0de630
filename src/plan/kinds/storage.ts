import { CONFIG_MAP, SECRET } from '../../kubernetes/kinds';
import { parseQuantity } from '../../kubernetes/quantity';
import { describeObject } from '../../manifests/manifest';
import { stepsOf, textAt, valueAt } from '../../support/fields';
import { referencesTo } from '../membership';
import {
  type Decision,
  type EditedField,
  harmless,
  ifNew,
  type KindRow,
  on,
  REFUSED,
  risky,
  SAFE,
  UNJUDGED,
} from './row';

const STORAGE_CLASS = 'StorageClass.storage.k8s.io';
const IS_DEFAULT = 'metadata.annotations["storageclass.kubernetes.io/is-default-class"]';
const NEW_DEFAULT = risky('data-at-risk', 'New claims that name no class get other storage than before.');

/** A claim never shrinks, and grows only if its class lets it. */
function resized({ object, comparison, before, after }: EditedField): Decision {
  const [was = 0n, is = 0n] = [before, after].map((size) => parseQuantity(String(size)));
  if (is < was) return REFUSED;
  const name = textAt(object.json, 'spec.storageClassName') ?? '';
  const storageClass = comparison.after.find(object.target, STORAGE_CLASS, name);
  if (!storageClass || storageClass.provided) {
    return risky('unjudged-change', 'It grows only if its StorageClass allows that, and the class is not here.');
  }
  return storageClass.json.allowVolumeExpansion === true ? SAFE : REFUSED;
}

function newEntry({ object, comparison, field, after }: EditedField): Decision {
  const key = stepsOf(field)[1];
  const reader = referencesTo(comparison.after, object).find(
    (reference) => after === undefined && textAt(reference.from.json, `${reference.field}.key`) === key,
  );
  if (reader) return risky('still-needed', `${describeObject(reader.from)} reads the key ${key}, which goes.`);
  // These are the settings of the cluster's own parts, such as its DNS and its CNI.
  return object.groupKind === CONFIG_MAP && object.namespace === 'kube-system' ? UNJUDGED : SAFE;
}

const ENTRIES = [
  on('', 'binaryData data immutable', ({ older }) => (valueAt(older.json, 'immutable') === true ? REFUSED : undefined)),
  on('', 'binaryData data', newEntry),
  on('', 'immutable sops', SAFE),
];

export const STORAGE_ROWS: Readonly<Record<string, KindRow>> = {
  [CONFIG_MAP]: harmless(...ENTRIES),
  'CSIDriver.storage.k8s.io': { added: SAFE, fields: [on('spec', 'attachRequired volumeLifecycleModes', REFUSED)] },
  PersistentVolume: {
    added: SAFE,
    fields: [
      on('spec', 'csi.controllerExpandSecretRef', ifNew(SAFE)),
      on('spec', 'nodeAffinity', ({ older }) => (valueAt(older.json, 'spec.nodeAffinity') ? REFUSED : undefined)),
      on('spec', 'cephfs csi fc hostPath iscsi local nfs rbd volumeMode', REFUSED),
      on('spec', 'persistentVolumeReclaimPolicy', ({ after = 'Retain' }) =>
        risky('data-at-risk', after !== 'Retain' && 'From now on its data is deleted with its claim.'),
      ),
    ],
  },
  PersistentVolumeClaim: {
    added: SAFE,
    fields: [
      on('spec', 'resources.requests.storage', resized),
      // The server may have filled in the value that is now written.
      on('spec', 'storageClassName volumeName', ifNew(UNJUDGED)),
      on('spec', 'volumeAttributesClassName', UNJUDGED),
      on('', 'spec', REFUSED),
    ],
  },
  [SECRET]: harmless(on('', 'type', REFUSED), ...ENTRIES),
  [STORAGE_CLASS]: {
    added: ({ object }) => (textAt(object.json, IS_DEFAULT) === 'true' ? NEW_DEFAULT : SAFE),
    removed: risky('data-at-risk', 'Claims of this class can no longer be made or grown.'),
    fields: [
      on('', 'parameters provisioner reclaimPolicy volumeBindingMode', REFUSED),
      on('', IS_DEFAULT, NEW_DEFAULT),
      on('', 'allowVolumeExpansion', SAFE),
    ],
  },
};
