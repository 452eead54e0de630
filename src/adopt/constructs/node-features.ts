import { KubeProxyMode, type Oidc, type PodSecurity, PodSecurityLevel } from '../../cluster';
import { kubeProxySetup } from '../../cluster/node/kube-proxy';
import { oidcSetup } from '../../cluster/node/oidc';
import { ALWAYS_EXEMPT, podSecuritySetup } from '../../cluster/node/pod-security';
import { textAt } from '../../support/fields';
import type { JsonObject } from '../../support/json';
import type { Code } from '../program/code';
import { type HostSetup, lessFeature } from './nodes';
import { enumMember, filled, unless } from './values';

// Each function guesses a prop from a setup, and keeps the guess only if the prop writes the same again.

/** The props that produce a part of a host's setup, and the setup that is left. */
export interface Features {
  readonly props: JsonObject;
  readonly rest: HostSetup;
}

export function fileOfFlag({ files, args }: HostSetup, flag: string): unknown {
  return files.find((file) => flag in args && textAt(file, 'path') === args[flag]);
}

export function oidcFeature(setup: HostSetup): Features {
  const { 'oidc-issuer-url': issuerUrl, 'oidc-client-id': clientId } = setup.args;
  if (!issuerUrl || !clientId) return { props: {}, rest: setup };
  const usernameClaim = setup.args['oidc-username-claim'] || undefined;
  const groupsClaim = setup.args['oidc-groups-claim'] || undefined;
  const caCertificate = textAt(fileOfFlag(setup, 'oidc-ca-file'), 'content');
  // An authority that is written in another way stays a file and a raw flag.
  const plain: Oidc = { issuerUrl, clientId, usernameClaim, groupsClaim };
  for (const oidc of [{ ...plain, caCertificate }, plain]) {
    const rest = lessFeature(setup, oidcSetup(oidc));
    if (rest) return { props: { oidc }, rest };
  }
  return { props: {}, rest: setup };
}

export function podSecurityFeature(setup: HostSetup, minor: number): Features {
  const text = textAt(fileOfFlag(setup, 'admission-control-config-file'), 'content') ?? '';
  const [enforce, warn, audit] = ['enforce', 'warn', 'audit'].map((mode) =>
    Object.values(PodSecurityLevel).find((level) => text.includes(` ${mode}: ${level}\n`)),
  );
  const names = [...text.matchAll(/"([^"]*)"/g)].map(([, name]) => name);
  const exemptNamespaces = filled(names.filter((name) => name !== ALWAYS_EXEMPT));
  const guess: PodSecurity = { enforce, warn, audit, exemptNamespaces };
  const rest = lessFeature(setup, podSecuritySetup(guess, minor));
  if (!rest) return { props: {}, rest: setup };
  const level = (value: unknown): Code => enumMember('PodSecurityLevel', PodSecurityLevel, value);
  const levels = { enforce: level(enforce), warn: level(unless(warn, enforce)), audit: level(unless(audit, enforce)) };
  return { props: { podSecurity: { ...levels, exemptNamespaces } }, rest };
}

export function kubeProxyFeature(setup: HostSetup, minor: number): Features {
  for (const mode of Object.values(KubeProxyMode)) {
    const rest = lessFeature(setup, kubeProxySetup(mode, minor));
    if (rest) return { props: { kubeProxy: enumMember('KubeProxyMode', KubeProxyMode, mode) }, rest };
  }
  return { props: {}, rest: setup };
}
