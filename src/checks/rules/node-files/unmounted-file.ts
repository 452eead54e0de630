import { posix } from 'node:path';
import type { Fault } from '../../../manifests/fault';
import { hostPath, type NodeView } from '../../../views/clusters';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from '../cluster/kubeadm-faults';
import { mayBePatched, type NamedFile, namedFiles } from './named-files';

function outputFaults({ program: { component, mounts }, path, onHost, field = '' }: NamedFile): Fault[] {
  const fix = `Mount a folder of the host at ${posix.dirname(path)}, without readOnly.`;
  if (!onHost) {
    const message = `${path} is not on a volume, so ${component} writes it inside its container and each restart loses it.`;
    return [{ field, message, fix, severity: Severity.WARNING }];
  }
  const [mount] = mounts
    .filter(({ mountPath }) => `${hostPath(path)}/`.startsWith(posix.join(mountPath, '/')))
    .sort((a, b) => b.mountPath.length - a.mountPath.length);
  // Of kubeadm's own mounts, only etcd's can be written.
  const isReadOnly = mount?.field ? mount.readOnly : component !== 'etcd';
  return isReadOnly
    ? [{ field, message: `${path} is on a read-only volume, so ${component} cannot write it and exits.`, fix }]
    : [];
}

function faultsOf(node: NodeView, named: NamedFile): Fault[] {
  const { program, kind, namedBy, field, path, onHost } = named;
  const { component } = program;
  if (component === 'kubelet' || kind === 'folder' || (onHost && kind !== 'output') || mayBePatched(node, program))
    return [];
  if (kind === 'output') return field ? outputFaults(named) : [];
  const message = `${path}, which ${namedBy} names, is not mounted into the Pod of ${component}. That exits, and kubeadm times out.`;
  const volumes = program.field.replace(/\w+$/, 'extraVolumes');
  if (!field)
    return [
      {
        field: volumes,
        message,
        fix: "Rename the extra volume that has the name of one of kubeadm's, and so replaces it.",
      },
    ];
  const mounted = component === 'etcd' ? `${node.certificatesFolder}/etcd` : node.certificatesFolder;
  const ways = [
    ...(component === 'etcd'
      ? []
      : [
          `add a volume for ${posix.dirname(path)} to ${component === 'kube-apiserver' ? 'apiServerVolumes' : volumes}`,
        ]),
    ...(component === 'kube-scheduler' ? [] : [`put the file under ${mounted}`]),
  ].join(', or ');
  return [{ field, message, fix: `${ways[0].toUpperCase()}${ways.slice(1)}.` }];
}

export const unmountedFile: IRule = {
  id: 'unmounted-file',
  severity: Severity.ERROR,
  summary: "A file that a flag names is mounted into its program's Pod. A log that is not is a warning.",
  check: (manifests) =>
    nodeFaults(manifests, (node) => {
      const faults = namedFiles(node).flatMap((named) => faultsOf(node, named));
      // One volume that replaces kubeadm's takes many files away.
      return faults.filter(({ field }, index) => faults.findIndex((each) => each.field === field) === index);
    }),
};
