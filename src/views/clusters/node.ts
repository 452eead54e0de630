import { posix } from 'node:path';
import {
  CERTIFICATES_FOLDER,
  ETCD_DATA_FOLDER,
  type KubeadmDefaults,
  kubeadmDefaults,
} from '../../kubernetes/kubeadm-defaults';
import { parseKubernetesVersion } from '../../kubernetes/kubernetes-version';
import type { Component } from '../../kubernetes/settings';
import { childField, objectAt, textAt, valueAt, valuesAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import { entryOf } from '../../support/maps';
import { derived } from '../../support/on-first-use';
import type { Bootstrap } from './bootstrap';
import { type HostFile, hostFilesOf, hostPath } from './host-files';
import type { MachineGroup } from './machine-group';

// Every `field` here is a canonical field of the kubeadm spec. What kubeadm adds by itself has none.

export interface Flag {
  /** As the program reads it: Kubernetes' programs take `_` for `-`. */
  readonly name: string;
  /** Absent where kubeadm takes it from the host or from the cluster. */
  readonly value?: string;
  readonly field?: string;
}

export interface Mount {
  readonly name: string;
  readonly hostPath: string;
  readonly mountPath: string;
  readonly readOnly?: boolean;
  readonly pathType?: string;
  readonly field?: string;
}

/** One program as kubeadm starts it, before any patch. */
export interface Program {
  readonly component: Component;
  /** The field that holds its extra flags. */
  readonly field: string;
  /** kubeadm's flags, and the spec's in their place or beside them. */
  readonly flags: ReadonlyMap<string, Flag>;
  /** What its `feature-gates` flag turns on and off. */
  readonly gates: ReadonlyMap<string, boolean>;
  /** kubeadm's mounts, less those that an extra volume of the same name replaces, then the extra volumes. */
  readonly mounts: readonly Mount[];
}

/** What runs on the hosts of a control plane or a pool. Groups that agree on all of it share one. */
export interface NodeView extends Bootstrap {
  readonly isPreprovisioned: boolean;
  readonly version?: string;
  readonly minor?: number;
  /** A control plane has two kubelets: that of its first host, and that of the hosts that join. */
  readonly programs: readonly Program[];
  readonly files: ReadonlyMap<string, HostFile>;
  readonly certificatesFolder: string;
}

const JOINING_KUBELET = 'joinConfiguration.nodeRegistration.kubeletExtraArgs';

const FLAG_FIELDS: readonly (readonly [Component, string])[] = [
  ['kube-apiserver', 'clusterConfiguration.apiServer.extraArgs'],
  ['kube-controller-manager', 'clusterConfiguration.controllerManager.extraArgs'],
  ['kube-scheduler', 'clusterConfiguration.scheduler.extraArgs'],
  ['etcd', 'clusterConfiguration.etcd.local.extraArgs'],
  ['kubelet', 'initConfiguration.nodeRegistration.kubeletExtraArgs'],
  ['kubelet', JOINING_KUBELET],
];

const nodesOf = derived<Bootstrap, Map<string, NodeView>>(() => new Map());

/** The node of a group whose kubeadm spec the set writes. */
export function nodeOf({ kubeadm, version, isPreprovisioned }: MachineGroup): NodeView | undefined {
  if (!kubeadm) return undefined;
  const { shared } = kubeadm;
  return entryOf(nodesOf(shared), `${isPreprovisioned} ${version}`, () => ({
    ...shared,
    isPreprovisioned,
    version,
    minor: parseKubernetesVersion(version)?.minor,
    programs: programsOf(shared),
    files: hostFilesOf(shared),
    certificatesFolder: certificatesFolder(shared.spec),
  }));
}

/** The programs that a spec starts. A worker only ever joins, and external etcd is not ours to start. */
export const programsOf = derived(({ spec, isControlPlane }: Bootstrap): readonly Program[] => {
  const etcdData = textAt(spec, 'clusterConfiguration.etcd.local.dataDir') || ETCD_DATA_FOLDER;
  const defaults = kubeadmDefaults(certificatesFolder(spec), etcdData);
  return FLAG_FIELDS.filter(([, field]) => isControlPlane || field === JOINING_KUBELET)
    .filter(([component]) => component !== 'etcd' || !objectAt(spec, 'clusterConfiguration.etcd.external'))
    .map(([component, field]) => {
      const flags = flagsOf(spec, component, field, defaults[component]);
      const mounts = mountsOf(spec, field, defaults[component]);
      return { component, field, flags, gates: switchesIn(flags.get('feature-gates')), mounts };
    });
});

export function programOf(bootstrap: Bootstrap, component: Component): Program | undefined {
  return programsOf(bootstrap).find((program) => program.component === component);
}

/** Reads a flag such as `A=true,B=false`. A key without a value is on. */
export function switchesIn(flag: Flag | undefined): ReadonlyMap<string, boolean> {
  const pairs = (flag?.value ?? '').split(',').flatMap((pair) => (pair ? [pair.split('=')] : []));
  return new Map(
    pairs.map(([key, value = '']) => [key.trim().replace(/^kube:/, ''), /^(|1|t|true)$/i.test(value.trim())]),
  );
}

/** Where a path that a program opens is on the host, or nothing if no mount reaches it. */
export function pathOnHost({ component, mounts }: Program, path: string): string | undefined {
  const wanted = hostPath(path);
  if (component === 'kubelet') return wanted;
  const [deepest] = mounts
    .filter(({ mountPath }) => `${wanted}/`.startsWith(posix.join(mountPath, '/')))
    .sort((a, b) => b.mountPath.length - a.mountPath.length);
  return deepest && posix.join(deepest.hostPath, posix.relative(deepest.mountPath, wanted));
}

function certificatesFolder(spec: JsonObject): string {
  return hostPath(textAt(spec, 'clusterConfiguration.certificatesDir') || CERTIFICATES_FOLDER);
}

function flagsOf(spec: JsonObject, component: Component, field: string, own: KubeadmDefaults): Map<string, Flag> {
  const flags = new Map<string, Flag>(Object.entries(own.flags).map(([name, value]) => [name, { name, value }]));
  for (const [written, value] of Object.entries(objectAt(spec, field) ?? {})) {
    const name = component === 'etcd' ? written : written.replaceAll('_', '-');
    // The schema rules report a value that is not text.
    flags.set(name, { name, value: typeof value === 'string' ? value : undefined, field: childField(field, written) });
  }
  // kubeadm leaves its modes out where a file gives them.
  if (flags.has('authorization-config') && !flags.get('authorization-mode')?.field) flags.delete('authorization-mode');
  return flags;
}

function mountsOf(spec: JsonObject, flagsField: string, own: KubeadmDefaults): Mount[] {
  const extra = valuesAt(spec, flagsField.replace(/\w+$/, 'extraVolumes[]')).map(({ field, value }) => ({
    name: textAt(value, 'name') ?? '',
    hostPath: hostPath(textAt(value, 'hostPath') ?? ''),
    mountPath: hostPath(textAt(value, 'mountPath') ?? ''),
    readOnly: valueAt(value, 'readOnly') === true,
    pathType: textAt(value, 'pathType'),
    field,
  }));
  const kept = Object.entries(own.mounts).filter(([name]) => !extra.some((mount) => mount.name === name));
  return [...kept.map(([name, path]) => ({ name, hostPath: path, mountPath: path })), ...extra];
}
