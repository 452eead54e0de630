import { conforms, DNS_LABEL } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import { valueAt } from '../../../support/fields';
import type { Mount, NodeView, Program } from '../../../views/clusters';
import { mayCreate } from '../../../views/clusters/commands';
import { filesUnder } from '../../../views/clusters/patches';
import { type IRule, Severity } from '../../rule';
import { nodeFaults } from '../cluster/kubeadm-faults';
import { kubeadmFileAt } from './named-files';

const PATH_TYPES = ['BlockDevice', 'CharDevice', 'Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket'];
/** kubeadm mounts these on every host. Its other folders of certificates depend on the distribution. */
const ALWAYS_MOUNTED = ['ca-certs', 'k8s-certs', 'kubeconfig'];

function faultOf(node: NodeView, { component, mounts }: Program, mount: Mount): Fault | undefined {
  const { field, name, hostPath, mountPath, pathType } = mount;
  const never = `The kubelet would never start ${component}.`;
  if (!conforms(name, DNS_LABEL)) {
    return {
      field: `${field}.name`,
      message: `A volume cannot be named ${JSON.stringify(name)}. ${never}`,
      fix: `Use up to 63 ${DNS_LABEL.allowed}.`,
    };
  }
  const index = mounts.indexOf(mount);
  if (mounts.slice(index + 1).some((each) => each.name === name)) {
    const message = `A later volume is named ${name} too, and kubeadm keeps only that one.`;
    return { field: `${field}.name`, message, fix: 'Give each volume its own name.', severity: Severity.WARNING };
  }
  if (pathType && !PATH_TYPES.includes(pathType)) {
    return {
      field: `${field}.pathType`,
      message: `There is no type ${JSON.stringify(pathType)}. ${never}`,
      fix: `Use one of ${PATH_TYPES.join(', ')}.`,
    };
  }
  // The kubelet compares paths as they are written.
  const written = (each: Mount): unknown =>
    each.field ? valueAt(node.spec, `${each.field}.mountPath`) : each.mountPath;
  const twin = mounts.slice(0, index).find((each) => each.name !== name && written(each) === written(mount));
  if (twin && (twin.field || ALWAYS_MOUNTED.includes(twin.name))) {
    const message = `The volume ${twin.name} is mounted at ${mountPath} too. ${never}`;
    return {
      field: `${field}.mountPath`,
      message,
      fix: `Remove this volume, or name it ${twin.name} to replace that one.`,
    };
  }
  const isFolder = filesUnder(node, hostPath).length > 0;
  const actual = isFolder ? 'Directory' : node.files.has(hostPath) && 'File';
  if (pathType && actual && !pathType.startsWith(actual)) {
    return {
      field: `${field}.pathType`,
      message: `${hostPath} is a ${isFolder ? 'folder' : 'file'} of this spec, and no ${pathType}. ${never}`,
      fix: `Use ${actual}.`,
    };
  }
  if (
    pathType !== 'File' ||
    actual ||
    !hostPath.startsWith('/etc/kubernetes/') ||
    kubeadmFileAt(node, hostPath) ||
    mayCreate(node, hostPath)
  )
    return undefined;
  const message = `No file or command here writes ${hostPath}. Unless the hosts have it already, the kubelet never starts ${component}.`;
  return { field: `${field}.hostPath`, message, fix: 'Add it to files.', severity: Severity.WARNING };
}

export const invalidVolume: IRule = {
  id: 'invalid-volume',
  severity: Severity.ERROR,
  summary: "An extra volume of a control plane program has a valid name, a path of its own and its file's type.",
  check: (manifests) =>
    nodeFaults(manifests, (node) =>
      node.programs.flatMap((program) =>
        program.mounts.flatMap((mount) => (mount.field && faultOf(node, program, mount)) || []),
      ),
    ),
};
