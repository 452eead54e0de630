// The Pod Security Standards, as the server's admission plugin applies them.
import { below, type FieldValue, listAt, textAt, valueAt, valuesAt } from '../support/fields';
import type { PodSpec } from './pods';

/** One demand of a level that a pod spec does not meet. */
export interface StandardBreach {
  readonly field: string;
  /** What the level wants, such as `no hostNetwork`. */
  readonly wanted: string;
  /** Whether the field only lacks a value, which a webhook or an operator may fill in. */
  readonly isUnset?: boolean;
}

/** What some fields may hold if they are set. */
interface Control {
  readonly wanted: string;
  /** Patterns below the pod spec, and below each container. */
  readonly pod?: readonly string[];
  readonly container?: readonly string[];
  /** The values that are allowed besides false, 0 and the empty string, or a test of any value. */
  readonly allows?: readonly unknown[] | ((value: unknown) => boolean);
  /** The first minor that has the control. */
  readonly since?: number;
  /** Pods that it does not apply to: those for Windows, or those in a user namespace. */
  readonly spares?: 'windows' | 'userNamespace';
}

const words = (text: string): string[] => text.split(/\s+/);
const own = (field: string): Pick<Control, 'container'> => ({ container: [`securityContext.${field}`] });
const both = (...fields: string[]): Pick<Control, 'container' | 'pod'> => {
  const patterns = fields.map((field) => `securityContext.${field}`);
  return { pod: patterns, container: patterns };
};

const PROFILES = ['RuntimeDefault', 'Localhost', 'OCI'];
const CAPABILITIES = words(
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT',
);
const SAFE_SYSCTLS = words(`ip_local_port_range ip_local_reserved_ports ip_unprivileged_port_start ping_group_range
  tcp_fin_timeout tcp_keepalive_intvl tcp_keepalive_probes tcp_keepalive_time tcp_notsent_lowat tcp_rmem
  tcp_slow_start_after_idle tcp_syncookies tcp_wmem`).map((name) => `net.ipv4.${name}`);
const HANDLERS = words('livenessProbe readinessProbe startupProbe lifecycle.postStart lifecycle.preStop');
const SAFE_VOLUMES = words(
  'name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret',
);

const BASELINE: readonly Control[] = [
  ...['hostNetwork', 'hostPID', 'hostIPC'].map((field) => ({ wanted: `no ${field}`, pod: [field] })),
  { wanted: 'no privileged container', ...own('privileged') },
  { wanted: 'no hostPath volume', pod: ['volumes[].hostPath'] },
  { wanted: 'no hostPort', container: ['ports[].hostPort'] },
  { wanted: 'no capability beyond the usual', ...own('capabilities.add[]'), allows: CAPABILITIES },
  { wanted: 'no hostProcess', ...both('windowsOptions.hostProcess') },
  { wanted: 'no unconfined profile', ...both('seccompProfile.type', 'appArmorProfile.type'), allows: PROFILES },
  { wanted: 'no SELinux user or role', ...both('seLinuxOptions.user', 'seLinuxOptions.role') },
  {
    wanted: "a container's SELinux type",
    ...both('seLinuxOptions.type'),
    allows: words('container_t container_engine_t container_init_t container_kvm_t'),
  },
  { wanted: 'the default procMount', ...own('procMount'), allows: ['Default'], spares: 'userNamespace' },
  {
    wanted: 'only safe sysctls',
    pod: ['securityContext.sysctls[].name'],
    allows: ['kernel.shm_rmid_forced', ...SAFE_SYSCTLS],
  },
  {
    wanted: 'no host in a probe or hook',
    container: HANDLERS.flatMap((each) => [`${each}.httpGet.host`, `${each}.tcpSocket.host`]),
    since: 34,
  },
];

const RESTRICTED: readonly Control[] = [
  {
    wanted: 'other storage only through claims',
    pod: ['volumes[]'],
    allows: (volume) => Object.entries(volume as object).every(([key, set]) => !set || SAFE_VOLUMES.includes(key)),
  },
  { wanted: 'no runAsUser 0', ...both('runAsUser'), allows: (id) => id !== 0, since: 23, spares: 'userNamespace' },
  {
    wanted: 'no capability but NET_BIND_SERVICE',
    ...own('capabilities.add[]'),
    allows: ['NET_BIND_SERVICE'],
    since: 22,
    spares: 'windows',
  },
  { wanted: 'runAsNonRoot true', ...both('runAsNonRoot'), allows: Boolean, spares: 'userNamespace' },
  { wanted: 'allowPrivilegeEscalation false', ...own('allowPrivilegeEscalation'), spares: 'windows' },
];

/** What the restricted level wants set in each container's securityContext. */
const MUST_SET: readonly (Control & { readonly field: string; readonly orOnPod?: true })[] = [
  { wanted: 'allowPrivilegeEscalation false', field: 'allowPrivilegeEscalation', spares: 'windows' },
  { wanted: 'runAsNonRoot true', field: 'runAsNonRoot', orOnPod: true, spares: 'userNamespace' },
  { wanted: 'a seccompProfile', field: 'seccompProfile', orOnPod: true, since: 19, spares: 'windows' },
  { wanted: 'ALL in capabilities.drop', field: 'capabilities.drop', since: 22, spares: 'windows' },
];

const FIRST_MINOR_SPARING_USER_NAMESPACES = 35;
const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

/** What a level refuses in a pod spec of an object. Without a minor it goes by the newest. */
export function breachesOfStandard(
  json: unknown,
  pod: PodSpec,
  level: 'baseline' | 'restricted',
  minor = Infinity,
): StandardBreach[] {
  const isSpared = {
    windows: textAt(pod.value, 'os.name') === 'windows',
    userNamespace: pod.value.hostUsers === false && minor >= FIRST_MINOR_SPARING_USER_NAMESPACES,
  };
  const applies = ({ since = 0, spares }: Control): boolean => minor >= since && !(spares && isSpared[spares]);
  const isRestricted = level === 'restricted';

  const set = [...BASELINE, ...(isRestricted ? RESTRICTED : [])].filter(applies).flatMap((control) => {
    const { wanted, allows = [] } = control;
    const isAllowed = ({ value }: FieldValue): boolean =>
      typeof allows === 'function' ? allows(value) : !value || allows.includes(value);
    return [
      ...(control.pod ?? []).flatMap((pattern) => below(pod, pattern)),
      ...pod.containers.flatMap((each) => (control.container ?? []).flatMap((pattern) => below(each, pattern))),
    ].flatMap((found) => (isAllowed(found) ? [] : { field: found.field, wanted }));
  });
  const unconfined = valuesAt(json, pod.field.replace(/spec$/, 'metadata.annotations.*'))
    .filter(({ field, value }) => field.includes(APP_ARMOR) && value === 'unconfined')
    .map(({ field }) => ({ field, wanted: 'no unconfined profile' }));
  const unset = (isRestricted ? MUST_SET.filter(applies) : []).flatMap(({ field, wanted, orOnPod }) => {
    const path = `securityContext.${field}`;
    const has = ({ value }: FieldValue): boolean =>
      field === 'capabilities.drop' ? listAt(value, path).includes('ALL') : (valueAt(value, path) ?? null) !== null;
    const lacking = orOnPod && has(pod) ? [] : pod.containers.filter((each) => !has(each));
    return lacking.map((each) => ({ field: `${each.field}.${path}`, wanted, isUnset: true }));
  });
  return [...set, ...unconfined, ...unset];
}
