import type { PropProblem } from '../../core/prop-problems';
import { conforms, DNS_LABEL } from '../../kubernetes/name-syntax';
import { compareText } from '../../support/json';
import type { ApiServerSetup } from './api-server';
import { NodeFile } from './node-file';
import { tooOldFor } from './setup';

/**
 * One of Kubernetes' Pod Security Standards.
 */
export enum PodSecurityLevel {
  /**
   * Allows every Pod.
   */
  PRIVILEGED = 'privileged',

  /**
   * Rules out the known ways onto the host, such as privileged containers and host paths.
   */
  BASELINE = 'baseline',

  /**
   * Also demands a user other than root, a seccomp profile and no capabilities.
   */
  RESTRICTED = 'restricted',
}

/**
 * The Pod Security levels of every namespace whose labels name no others. They need Kubernetes 1.25.
 */
export interface PodSecurity {
  /**
   * A Pod that breaks this level is refused.
   *
   * @default PodSecurityLevel.PRIVILEGED
   */
  readonly enforce?: PodSecurityLevel;

  /**
   * Whoever applies a Pod or a workload that breaks this level gets a warning.
   *
   * @default - the same as `enforce`
   */
  readonly warn?: PodSecurityLevel;

  /**
   * A Pod or a workload that breaks this level is marked in the audit log.
   *
   * @default - the same as `enforce`
   */
  readonly audit?: PodSecurityLevel;

  /**
   * More namespaces in which nothing is checked. `kube-system` always is one, since the control plane's own Pods
   * and kube-proxy need the host.
   *
   * @default - none
   */
  readonly exemptNamespaces?: string[];
}

export const ALWAYS_EXEMPT = 'kube-system';
const FOLDER = '/etc/kubernetes/pod-security';
const PATH = `${FOLDER}/admission.yaml`;
const FIRST_WITH_V1 = 25;

export function podSecuritySetup(options: PodSecurity, minor: number): ApiServerSetup {
  const { enforce = PodSecurityLevel.PRIVILEGED, warn = enforce, audit = enforce, exemptNamespaces = [] } = options;
  const namespaces = [...new Set([ALWAYS_EXEMPT, ...exemptNamespaces])].sort(compareText);
  // Not from the YAML writer, whose layout may change. A change of this text replaces the machines.
  const text = `apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
  - name: PodSecurity
    configuration:
      apiVersion: pod-security.admission.config.k8s.io/v1
      kind: PodSecurityConfiguration
      defaults:
        enforce: ${enforce}
        warn: ${warn}
        audit: ${audit}
      exemptions:
        namespaces: ${JSON.stringify(namespaces)}
`;
  return {
    prop: 'podSecurity',
    files: [NodeFile.fromText(PATH, text, { permissions: '0600' })],
    args: { 'admission-control-config-file': PATH },
    volumes: [{ name: 'pod-security', hostPath: FOLDER, mountPath: FOLDER, readOnly: true }],
    admissionPlugin: 'PodSecurity',
    problems: [
      ...tooOldFor('podSecurity', FIRST_WITH_V1, minor),
      ...namespaces.filter((name) => !conforms(name, DNS_LABEL)).map(notANamespace),
    ],
  };
}

function notANamespace(name: string): PropProblem {
  return {
    rule: 'invalid-prop',
    field: '',
    message: `podSecurity.exemptNamespaces has ${JSON.stringify(name)}, which is no namespace's name, so the API server would exit.`,
    fix: `Name each namespace in full. Use ${DNS_LABEL.allowed}.`,
  };
}
