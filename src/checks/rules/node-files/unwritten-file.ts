import type { Fault } from '../../../manifests/fault';
import { nearest } from '../../../support/nearest';
import type { NodeView } from '../../../views/clusters';
import { mayCreate } from '../../../views/clusters/commands';
import { filesUnder, patchFoldersOf } from '../../../views/clusters/patches';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from '../cluster/kubeadm-faults';
import { kubeadmFileAt, mayBePatched, namedFiles } from './named-files';

/** Where the operating system, the provider's playbook and the kubelet keep files of their own. */
const PREPARED =
  /^\/(etc\/(ssl\/certs|pki\/(tls|ca-trust)|resolv\.conf|kubernetes\/cloud)|(usr|run|dev|proc|sys|var\/run|var\/lib\/kubelet)\/)/;

function unwritten(node: NodeView, path: string, field: string, reader: string, namedBy: string): Fault[] {
  if (node.files.has(path) || kubeadmFileAt(node, path) || PREPARED.test(path)) return [];
  if (filesUnder(node, path).length > 0 || mayCreate(node, path)) return [];
  const meant = nearest(path, node.files.keys());
  return [
    {
      field,
      message: `No file or command here writes ${path}, which ${namedBy} names. Unless the hosts have it already, ${reader} exits.`,
      fix: `Add it to files${meant ? `, which has ${meant}` : ''}. If the hosts have it, suppress unwritten-file.`,
    },
  ];
}

function faultsOf(node: NodeView): Fault[] {
  return [
    ...namedFiles(node).flatMap(({ program, kind, namedBy, field, onHost }) => {
      // A program makes most folders itself.
      const isRead = kind !== 'output' && (kind !== 'folder' || namedBy === '--config-dir');
      const isKnown = field && onHost && isRead && (program.component === 'kubelet' || !mayBePatched(node, program));
      return isKnown ? unwritten(node, onHost, field, program.component, namedBy) : [];
    }),
    ...patchFoldersOf(node).flatMap(({ path, field }) =>
      path ? unwritten(node, path, field, 'kubeadm', 'patches.directory') : [],
    ),
  ];
}

export const unwrittenFile: IRule = {
  id: 'unwritten-file',
  severity: Severity.WARNING,
  summary: 'A file that a flag names is written by the spec or by kubeadm, or a command may create it.',
  check: (manifests) => nodeFaults(manifests, faultsOf),
};
