import { choice, type Fields, flag, list, required, type Schema, struct } from '../schema';
import type { Edition } from './edition';
import { clusterConfiguration } from './kubeadm-components';
import { initConfiguration, joinConfiguration } from './kubeadm-nodes';
import { celRule, int32, upTo } from './values';

const fromSecret = struct('SecretSource', 'Takes the value from a Secret.', {
  secret: required(
    struct('SecretKey', 'One key of a Secret in the same namespace.', {
      key: required(upTo(256, 'The key.')),
      name: required(upTo(253, 'The name of the Secret.')),
    }),
  ),
});

const PARTITION_TYPES = 'Linux|LinuxSwap|LinuxRAID|LVM|Fat32|NTFS|LinuxExtended';
const GUID = '[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}';

const share = struct('PartitionShare', 'One partition.', {
  partitionType: upTo(
    36,
    'The type, by name or by GUID.',
    celRule(
      `self.matches('^(${PARTITION_TYPES}|${GUID})$')`,
      `it must be a GUID or one of ${PARTITION_TYPES.replaceAll('|', ', ')}`,
    ),
  ),
  percentage: required(int32('Its share of the disk.', { minimum: 1, maximum: 100 })),
});

const filesystem = struct('HostFilesystem', 'A file system to create.', {
  device: required(upTo(256, 'The device.')),
  extraOpts: list('More arguments for mkfs.', upTo(256), { maxItems: 100 }),
  filesystem: required(upTo(128, 'The type, such as `ext4`.')),
  label: upTo(512, 'The label.'),
  overwrite: flag('Whether to destroy a file system that is already there.'),
  partition: upTo(128, 'A partition number, or auto, any or none.'),
  replaceFS: upTo(128, 'A type of file system that may be replaced.'),
});

function diskSetup(e: Edition): Schema {
  const partition = struct(
    'Partition',
    'How to divide one disk.',
    {
      device: required(upTo(256, 'The disk.')),
      ...e.pick<Fields>({}, { diskLayout: e.items('The partitions, instead of `layout`.', share, 100) }),
      layout: e.onceRequired(flag('Whether to make one partition of the whole disk.')),
      overwrite: flag('Whether to destroy partitions that are already there.'),
      tableType: choice('PartitionTableType', 'The type of partition table.', ['mbr', 'gpt']),
    },
    e.tightened(
      celRule(
        '[has(self.layout),has(self.diskLayout)].filter(x,x==true).size() == 1',
        'set either layout or diskLayout',
      ),
    ),
  );
  return e.settings('DiskSetup', 'Partitions and file systems to create.', {
    filesystems: list('The file systems.', filesystem, { maxItems: 100 }),
    partitions: list('The disks to divide.', partition, { maxItems: 100 }),
  });
}

function file(e: Edition): Schema {
  const contentFormat = choice('ContentFormat', 'Whether the content is a Go template.', ['Raw', 'Template']);
  return struct('HostFile', 'A file to write on the host.', {
    append: flag('Whether to add to a file that is already there.'),
    content: upTo(10240, 'What the file holds.'),
    ...e.pick<Fields>({}, { contentFormat }),
    contentFrom: fromSecret,
    encoding: choice('FileEncoding', 'How the content is packed.', ['base64', 'gzip', 'gzip+base64']),
    owner: upTo(256, 'The user and group, such as `root:root`.'),
    path: required(upTo(512, 'The full path.')),
    permissions: upTo(16, 'The mode in octal, such as `0600`.'),
  });
}

const user = struct('HostUser', 'An account to create on the host.', {
  gecos: upTo(256, 'The full name.'),
  groups: upTo(256, 'Further groups, with commas between.'),
  homeDir: upTo(256, 'The home folder.'),
  inactive: flag('Whether the account is disabled.'),
  lockPassword: flag('Whether logging in by password is refused.'),
  name: required(upTo(256, 'The login name.')),
  passwd: upTo(256, 'The hash of the password.'),
  passwdFrom: fromSecret,
  primaryGroup: upTo(256, 'The main group.'),
  shell: upTo(256, 'The login shell.'),
  sshAuthorizedKeys: list('Public keys that can log in.', upTo(2048), { maxItems: 100 }),
  sudo: upTo(256, 'A sudoers rule for the account.'),
});

/** The spec of a KubeadmConfig, which control planes and worker templates both embed. */
export function kubeadmConfigSpec(e: Edition): Schema {
  const commands = (description: string): Schema => e.items(description, upTo(10240), 1000);
  return e.settings('KubeadmConfigSpec', 'How a host is turned into a node.', {
    bootCommands: commands('Commands to run early in every boot.'),
    clusterConfiguration: clusterConfiguration(e),
    diskSetup: diskSetup(e),
    files: e.items('Files to write before kubeadm runs.', file(e), 200),
    format: choice('BootstrapFormat', 'The format of the bootstrap data.', ['cloud-config', 'ignition']),
    ignition: e.settings('Ignition', 'Settings for the Ignition format.', {
      containerLinuxConfig: e.settings('ContainerLinuxConfig', 'Configuration to merge in.', {
        additionalConfig: upTo(32768, 'The configuration, as YAML.'),
        strict: flag('Whether a warning about it is an error.'),
      }),
    }),
    initConfiguration: initConfiguration(e),
    joinConfiguration: joinConfiguration(e),
    mounts: e.items(
      'Mounts, each as the columns of a line of fstab.',
      list(undefined, upTo(512), e.tightened({ minItems: 1, maxItems: 100 })),
      100,
    ),
    ntp: e.settings('Ntp', 'Time synchronization.', {
      enabled: flag('Whether to set it up.'),
      servers: list('The time servers.', upTo(512), { maxItems: 100 }),
    }),
    postKubeadmCommands: commands('Commands to run after kubeadm.'),
    preKubeadmCommands: commands('Commands to run before kubeadm.'),
    ...e.pick<Fields>({ useExperimentalRetryJoin: flag('Deprecated: joins through a script that retries.') }, {}),
    users: e.items('Accounts to create.', user, 100),
    verbosity: int32("kubeadm's log level."),
  });
}
