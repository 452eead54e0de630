import { Duration } from 'cdk8s';
import {
  type ControlPlaneOptions,
  KubeProxyMode,
  PodSecurityLevel,
  type PreprovisionedClusterStackProps,
} from '../../src';
import { hosts, newStack } from './stack';

/** A self-signed certificate whose key was thrown away. */
export const AUTHORITY = `-----BEGIN CERTIFICATE-----
MIIBhDCCASmgAwIBAgIULOfdBngsVPRNQl5AheBSCL1mX6gwCgYIKoZIzj0EAwIw
FjEUMBIGA1UEAwwLZXhhbXBsZS5jb20wIBcNMjYxMjMwMDUyNDE2WhgPMjEyNjEy
MDYwNTI0MTZaMBYxFDASBgNVBAMMC2V4YW1wbGUuY29tMFkwEwYHKoZIzj0CAQYI
KoZIzj0DAQcDQgAEyw3o7PkJU0W8WBQtV8O2DA/g8Y810tlOMhc+cCG83eAUs75/
TV2ndAjCN8sskZl6m4vK2gPwLzwY/cUWf24GV6NTMFEwHQYDVR0OBBYEFC3uto9y
Ya0nHGlGwUwBHfwZSVGiMB8GA1UdIwQYMBaAFC3uto9yYa0nHGlGwUwBHfwZSVGi
MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSQAwRgIhALJt/v3hzamh+XIu
ZhJR0ObhJlTk9qLUFKVI2pPMAohbAiEA3MmduQPpv6GtrRNe+Z/oaj8ot/uuDMxM
hQ+T2mHS32w=
-----END CERTIFICATE-----
`;

/** A cluster with a pool, that sets all of `oidc`, `podSecurity`, `kubeletConfig` and `kubeProxy`. */
export function stackWithCheckedProps(
  props: Partial<PreprovisionedClusterStackProps> = {},
  controlPlane: Partial<ControlPlaneOptions> = {},
) {
  const stack = newStack({
    kubeProxy: KubeProxyMode.NFTABLES,
    kubeletConfig: {
      maxPods: 200,
      systemReserved: { cpu: '500m', memory: '1Gi' },
      evictionHard: { 'memory.available': '500Mi' },
    },
    controlPlane: {
      hosts: hosts(11, 12, 13, 14),
      auditLog: {},
      encryptionAtRest: { secretName: 'prod-encryption' },
      oidc: {
        issuerUrl: 'https://id.example.com',
        clientId: 'kubernetes',
        usernameClaim: 'email',
        groupsClaim: 'groups',
        caCertificate: AUTHORITY,
      },
      podSecurity: {
        enforce: PodSecurityLevel.BASELINE,
        warn: PodSecurityLevel.RESTRICTED,
        exemptNamespaces: ['drivers'],
      },
      kubeletConfig: { maxPods: 50 },
      ...controlPlane,
    },
    ...props,
  });
  stack.addWorkerPool('gpu', {
    hosts: hosts(41, 42),
    kubeletConfig: {
      podPidsLimit: 8192,
      systemReserved: { memory: '2Gi' },
      kubeReserved: { memory: '256Mi' },
      reservedSystemCpus: '0',
      cpuManagerPolicy: 'static',
      topologyManagerPolicy: 'single-numa-node',
      topologyManagerScope: 'pod',
      imageGcHighThresholdPercent: 70,
      imageGcLowThresholdPercent: 60,
      shutdownGracePeriod: Duration.seconds(90),
      shutdownGracePeriodCriticalPods: Duration.seconds(30),
    },
  });
  return stack;
}
