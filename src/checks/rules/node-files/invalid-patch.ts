import { posix } from 'node:path';
import type { Fault } from '../../../manifests/fault';
import { textAt, valueAt, valuesAt } from '../../../support/fields';
import { isObject } from '../../../support/json';
import { listed } from '../../../support/wording';
import type { NodeView } from '../../../views/clusters';
import { mayEdit } from '../../../views/clusters/commands';
import { documentsIn, finalText } from '../../../views/clusters/documents';
import {
  KUBELET_TARGET,
  type Patch,
  PATCH_TARGETS,
  type PatchFolder,
  patchFoldersOf,
  patchIn,
} from '../../../views/clusters/patches';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from '../cluster/kubeadm-faults';
import { inFile, schemaFaults, syntaxFault, typeFault } from './contents';
import { onceEach } from './once-each';

/** A container that a patch adds, or puts in the place of kubeadm's, must be whole. */
function containerFaults({ target, type }: Patch, value: unknown): Fault[] {
  return valuesAt(value, 'spec.containers[]')
    .filter((each) => !textAt(each.value, 'image') && !valueAt(each.value, '$patch'))
    .filter((each) => type === 'merge' || textAt(each.value, 'name') !== target)
    .map(({ field }) => ({
      field,
      message: `This ${type === 'merge' ? "replaces kubeadm's container with one" : 'adds a container'} that has no image.`,
      fix: `To change kubeadm's container, use a strategic patch and the name ${target}.`,
    }));
}

function documentFaults(node: NodeView, patch: Patch, value: unknown): Fault[] {
  const { target, type } = patch;
  if (type === 'json') return schemaFaults('JsonPatch', value, false);
  if (!isObject(value)) {
    return [
      {
        field: '',
        message: `A ${type} patch is an object.`,
        fix: 'For a list of operations, end the name in +json.yaml.',
      },
    ];
  }
  if (target === KUBELET_TARGET) {
    // The patch's settings are judged with the kubelet's others.
    const whole = { apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration', ...value };
    return [typeFault('KubeletConfiguration', whole, node.minor ?? Infinity) ?? []].flat();
  }
  if (target === 'corednsdeployment' || JSON.stringify(value).includes('"$patch"')) return [];
  const faults = schemaFaults('PodPatch', value, false);
  return faults.length > 0 ? faults : containerFaults(patch, value);
}

function patchFaults(node: NodeView, patch: Patch): Fault[] {
  const { file, target, type } = patch;
  const field = `${file.field}.path`;
  if (!target) {
    const fix = `Start the name with ${listed(PATCH_TARGETS, 9, 'or')}, and end it in .yaml or .json.`;
    return [
      {
        field,
        message: `kubeadm ignores ${file.path}, since it is not named like a patch.`,
        fix,
        severity: Severity.WARNING,
      },
    ];
  }
  if (!type)
    return [
      {
        field,
        message: `kubeadm exits on ${file.path}, whose type it does not know.`,
        fix: 'After the +, write strategic, merge or json.',
      },
    ];
  const text = finalText(node, file);
  if (text === undefined) return [];
  const { documents, fault } = documentsIn(text);
  if (fault) return [inFile(file, undefined, 'kubeadm', syntaxFault(fault, false))];
  if (!node.isControlPlane && target !== KUBELET_TARGET) return [];
  return documents.flatMap((document) =>
    documentFaults(node, patch, document.value).map((each) => inFile(file, document, 'kubeadm or the kubelet', each)),
  );
}

/** Patches for the hosts of one phase that kubeadm is not told of. */
function unusedFaults(node: NodeView, { field, path }: PatchFolder): Fault[] {
  const unused = [...node.files.values()].find(
    (file) =>
      /\/patches\/|\+(json|merge|strategic)\./.test(file.path) && patchIn(file).target && !mayEdit(node, file.path),
  );
  if (path || !unused) return [];
  const hosts = field.startsWith('init') ? 'the first host' : 'hosts that join';
  const message = `kubeadm does not apply ${unused.path} on ${hosts}, since no folder of patches is set for that.`;
  return [{ field, message, fix: `Set it to ${posix.dirname(unused.path)}.`, severity: Severity.WARNING }];
}

export const invalidPatch: IRule = {
  id: 'invalid-patch',
  severity: Severity.ERROR,
  summary: "kubeadm's patches are named and written as it reads them. One that it ignores is a warning.",
  check: (manifests) =>
    nodeFaults(manifests, (node) =>
      onceEach(
        patchFoldersOf(node).flatMap((folder) => [
          ...unusedFaults(node, folder),
          ...folder.patches.flatMap((patch) => patchFaults(node, patch)),
        ]),
      ),
    ),
};
