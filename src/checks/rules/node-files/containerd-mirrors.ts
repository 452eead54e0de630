import type { Fault } from '../../../manifests/fault';
import { type Bootstrap, type HostFile, hostFilesOf } from '../../../views/clusters';
import { type Command, commandsOf } from '../../../views/clusters/commands';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from '../cluster/kubeadm-faults';

const CONFIG = '/etc/containerd/config.toml';
const VENDOR_FOLDER = '/etc/containerd/konvoy-conf.d/';
/** containerd's own configuration imports this folder. */
const IMPORTED_FOLDER = '/etc/containerd/conf.d/';

/** The script that `registryMirrors` runs. It sets config_path in the main file, and takes inline mirrors out of it. */
const OUR_SCRIPT = /containerd-registry-hosts\.sh/;
const VENDOR_MERGE = /konvoy-conf\.d|containerd-apply-patches/;
const OVERWRITES = /([^>]>|\btee|\b(cp|mv|install) [^\n;&|]*)\s*\/etc\/containerd\/config\.toml(?![\w.])/;

/** The full names of the tables and keys in TOML, without quotes. A key with an empty text is left out. */
function namesIn({ text = '' }: HostFile): string[] {
  let table = '';
  return text.split('\n').flatMap((raw) => {
    const line = raw.replace(/\s/g, '');
    const header = /^\[+([^\]]*)\]/.exec(line)?.[1];
    if (header) return (table = header.replace(/["']/g, ''));
    const key = /^([^#=]+)=(?!""|''|\{\})/.exec(line)?.[1];
    return key ? `${table}.${key.replace(/["']/g, '')}` : [];
  });
}

const setsConfigPath = (file: HostFile): boolean =>
  namesIn(file).some((name) => /cri.*\.registry\.config_path$/.test(name));
const hasInlineMirror = (file: HostFile): boolean =>
  namesIn(file).some((name) => /cri.*\.registry\.mirrors\../.test(name));

function faultsOf(bootstrap: Bootstrap): Fault[] {
  const files = [...hostFilesOf(bootstrap).values()].filter(({ path }) => /^\/etc\/containerd\/.*\.toml$/.test(path));
  if (files.length === 0) return [];
  const commands = commandsOf(bootstrap);
  const lastOf = (pattern: RegExp): number => commands.map(({ text }) => pattern.test(text)).lastIndexOf(true);
  const [ours, merge] = [lastOf(OUR_SCRIPT), lastOf(VENDOR_MERGE)];
  const isIn = ({ path }: HostFile): boolean =>
    path === CONFIG || path.startsWith(IMPORTED_FOLDER) || (merge >= 0 && path.startsWith(VENDOR_FOLDER));
  const loaded = files.filter(isIn);
  const setter = ours >= 0 ? 'registryMirrors' : loaded.find(setsConfigPath)?.path;
  if (!setter) return [];

  const outcome = 'containerd refuses that beside config_path and loads no CRI plugin, so the kubelet exits.';
  const fix = 'Remove the inline mirrors, and give them as registryMirrors or in hosts.toml files.';
  const survives = ({ path }: HostFile): boolean =>
    ours < 0 || path.startsWith(IMPORTED_FOLDER) || (path !== CONFIG && merge > ours);
  const faults = loaded.filter(survives).flatMap((file): Fault[] => {
    const start = `${setter} sets containerd's config_path, and ${file.path}`;
    if (hasInlineMirror(file))
      return [{ field: file.field, message: `${start} adds an inline mirror. ${outcome}`, fix }];
    if (file.text !== undefined || !file.path.includes('mirror')) return [];
    const message = `${start}, which cannot be read here, is merged in. If it has an inline mirror, ${outcome}`;
    return [{ field: file.field, message, fix, severity: Severity.WARNING }];
  });
  return ours < 0 ? faults : faults.concat(commands.slice(ours + 1).flatMap(overwriting));
}

function overwriting({ field, text }: Command): Fault[] {
  // A script that reads the file, or sets config_path itself, may keep the setting.
  if (!OVERWRITES.test(text) || text.split(CONFIG).length > 2 || text.includes('config_path')) return [];
  const message = `This replaces ${CONFIG} after registryMirrors has set config_path there, so containerd may use no mirror.`;
  return [{ field, message, fix: 'Write the configuration with files, which come first.', severity: Severity.WARNING }];
}

export const containerdMirrors: IRule = {
  id: 'containerd-mirrors',
  severity: Severity.ERROR,
  summary: "containerd gets its mirrors from config_path or inline, never both, once all of a node's scripts have run.",
  check: (manifests) => kubeadmFaults(manifests, faultsOf),
};
