import { posix } from 'node:path';
import type { YamlDocument } from '../../../files/yaml-reader';
import { type FileKind, settingsOf } from '../../../kubernetes/settings';
import { textAt, textsAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import { type HostFile, hostPath, type NodeView, pathOnHost, type Program } from '../../../views/clusters';
import { documentsIn, finalText } from '../../../views/clusters/documents';
import { kubeletConfigOf } from '../../../views/clusters/kubelet-config';
import { patchFoldersOf } from '../../../views/clusters/patches';
import { enabledPlugins, PLUGIN_FORMATS } from './admission';
import { type FormatName, FORMATS } from './formats';

/** A path that a program opens because a flag names it, or a file that a flag names does. */
export interface NamedFile {
  readonly program: Program;
  readonly kind: FileKind | FormatName;
  /** The flag, as in `--config`, or the other file. */
  readonly namedBy: string;
  /** Where the spec names it. Absent where kubeadm does. */
  readonly field?: string;
  /** As the program sees it. */
  readonly path: string;
  /** Absent where no known mount reaches it. */
  readonly onHost?: string;
  readonly file?: HostFile;
}

/** The kind of document that a path must hold, if it is a configuration file. */
export function formatOf({ kind }: NamedFile): FormatName | undefined {
  if (kind === 'kubeconfig') return 'Config';
  return kind in FORMATS ? (kind as FormatName) : undefined;
}

/** The document that a program reads. It never looks past the first. */
export function documentOf(node: NodeView, { file }: NamedFile): YamlDocument | undefined {
  const text = file && finalText(node, file);
  return text === undefined ? undefined : documentsIn(text).documents.at(0);
}

/** Whether a kubeadm patch may give a program other mounts or flags than the spec shows. */
export function mayBePatched(node: NodeView, { component }: Program): boolean {
  return patchFoldersOf(node).some(
    ({ path, patches }) =>
      (path !== undefined && patches.length === 0) ||
      patches.some(
        ({ file, target }) => target === component && /volume|command|args/i.test(finalText(node, file) ?? 'volume'),
      ),
  );
}

function located(node: NodeView, named: Omit<NamedFile, 'file' | 'onHost'>): NamedFile {
  const { program, path } = named;
  // kubeadm also mounts the folders of an external etcd's certificates.
  const isBesideEtcd =
    program.component === 'kube-apiserver' &&
    ['caFile', 'certFile', 'keyFile']
      .flatMap((field) => textsAt(node.spec, `clusterConfiguration.etcd.external.${field}`))
      .some((each) => each && path.startsWith(`${posix.dirname(each)}/`));
  const onHost = pathOnHost(program, path) ?? (isBesideEtcd ? hostPath(path) : undefined);
  return { ...named, onHost, file: onHost === undefined ? undefined : node.files.get(onHost) };
}

function namedWithin(node: NodeView, outer: NamedFile): NamedFile[] {
  const { program, file, kind } = outer;
  const format = formatOf(outer);
  const value =
    format && (FORMATS[format].paths || kind === 'AdmissionConfiguration') && documentOf(node, outer)?.value;
  if (!format || !value || !file) return [];
  const within = (innerKind: NamedFile['kind'], path: string): NamedFile =>
    located(node, { program, kind: innerKind, path, namedBy: file.path, field: `${file.field}.content` });
  const plugins = valuesAt(value, 'plugins[]').flatMap(({ value: plugin }) => {
    const [name = '', path] = [textAt(plugin, 'name'), textAt(plugin, 'path')];
    const isRead = path && enabledPlugins(program).has(name) && valuesAt(plugin, 'configuration').length === 0;
    return isRead
      ? within(PLUGIN_FORMATS.get(name) ?? 'other', posix.resolve('/', posix.dirname(outer.path), path))
      : [];
  });
  return Object.entries(FORMATS[format].paths ?? {})
    .flatMap(([pattern, inner]) => textsAt(value, pattern).flatMap((path) => (path ? within(inner, path) : [])))
    .concat(plugins);
}

/** The fields of the kubelet's configuration that name a file, and the flags that replace them. */
const KUBELET_PATHS = [
  ['authentication.x509.clientCAFile', 'client-ca-file', 'certificate'],
  ['tlsCertFile', 'tls-cert-file', 'certificate'],
  ['tlsPrivateKeyFile', 'tls-private-key-file', 'key'],
] as const;

function namedInKubeletConfig(node: NodeView, program: Program): NamedFile[] {
  const { settings, sources } = kubeletConfigOf(node, program);
  return KUBELET_PATHS.flatMap(([field, flag, kind]) => {
    const [path, source] = [textAt(settings, field), sources.get(field.split('.')[0])];
    if (!path?.startsWith('/') || !source || program.flags.has(flag)) return [];
    return located(node, { program, kind, path, namedBy: source.path, field: `${source.field}.content` });
  });
}

export const namedFiles = derived((node: NodeView): readonly NamedFile[] =>
  node.programs.flatMap((program) => {
    const settings = settingsOf(program.component);
    const hasVolumes = program.mounts.some(({ field }) => field);
    const named = [...program.flags.values()].flatMap(({ name, value, field }) => {
      // Only an extra volume can take away what kubeadm's own flags name.
      const kind = field || hasVolumes ? settings.get(name)?.file : undefined;
      if (!kind || !value || value === '-' || /\{\{|\$\(|,/.test(value)) return [];
      return located(node, { program, kind, namedBy: `--${name}`, field, path: value });
    });
    const inConfig = program.component === 'kubelet' ? namedInKubeletConfig(node, program) : [];
    return [...named, ...named.flatMap((outer) => namedWithin(node, outer)), ...inConfig];
  }),
);

/** What kubeadm and Cluster API put at a path on the host, if anything. */
export function kubeadmFileAt({ certificatesFolder, isControlPlane }: NodeView, path: string): FileKind | undefined {
  if (path === '/var/lib/kubelet/config.yaml') return 'KubeletConfiguration';
  if (/^\/etc\/kubernetes\/((super-)?admin|(bootstrap-)?kubelet|controller-manager|scheduler)\.conf$/.test(path)) {
    return 'kubeconfig';
  }
  const name = posix.relative(certificatesFolder, path);
  const pairs =
    /^(ca|apiserver(-etcd-client|-kubelet-client)?|front-proxy-(ca|client)|etcd\/(ca|server|peer|healthcheck-client))\.(crt|key)$/;
  if (name !== 'ca.crt' && !(isControlPlane && (pairs.test(name) || /^sa\.(key|pub)$/.test(name)))) return undefined;
  return name.endsWith('.crt') ? 'certificate' : 'key';
}
