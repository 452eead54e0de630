import type { PropProblem } from '../../core/prop-problems';
import type { ApiServerSetup } from './api-server';
import { NodeFile } from './node-file';

/**
 * An OpenID Connect provider whose ID tokens the API server accepts.
 */
export interface Oidc {
  /**
   * The provider's `https` URL, exactly as the `iss` claim of its tokens has it.
   */
  readonly issuerUrl: string;

  /**
   * The client that the tokens are issued for.
   */
  readonly clientId: string;

  /**
   * The claim that names the user. Kubernetes puts the issuer's URL and `#` before any claim but `email`.
   *
   * @default "sub"
   */
  readonly usernameClaim?: string;

  /**
   * The claim that lists the user's groups. Groups arrive as the provider names them, even `system:masters`, so set
   * the flag `oidc-groups-prefix` unless you control those names.
   *
   * @default - users get no groups from the provider
   */
  readonly groupsClaim?: string;

  /**
   * The certificate of the authority that signed the provider's own, as PEM text.
   *
   * @default - the host's authorities
   */
  readonly caCertificate?: string;
}

/** kubeadm already mounts this folder. */
const CA_PATH = '/etc/kubernetes/pki/oidc-ca.crt';

const NOT_PEM: PropProblem = {
  rule: 'invalid-prop',
  field: '',
  message: 'oidc.caCertificate holds no PEM certificate, so the API server would exit.',
  fix: 'Give the text that starts with -----BEGIN CERTIFICATE-----, not the path of its file.',
};

const NO_ISSUER: PropProblem = {
  rule: 'invalid-prop',
  field: '',
  message: 'oidc has an empty issuerUrl or clientId, so no token would be accepted.',
  fix: 'Give both, or leave oidc out.',
};

export function oidcSetup({ issuerUrl, clientId, usernameClaim, groupsClaim, caCertificate }: Oidc): ApiServerSetup {
  // How an editor saved the certificate must not replace the machines.
  const pem = caCertificate === undefined ? undefined : `${caCertificate.trim().replaceAll('\r\n', '\n')}\n`;
  return {
    prop: 'oidc',
    files: pem ? [NodeFile.fromText(CA_PATH, pem, { permissions: '0600' })] : [],
    args: {
      ...(pem && { 'oidc-ca-file': CA_PATH }),
      'oidc-client-id': clientId,
      ...(groupsClaim && { 'oidc-groups-claim': groupsClaim }),
      'oidc-issuer-url': issuerUrl,
      ...(usernameClaim && { 'oidc-username-claim': usernameClaim }),
    },
    problems: [
      ...(issuerUrl && clientId ? [] : [NO_ISSUER]),
      ...(pem && !/^-----BEGIN CERTIFICATE-----/m.test(pem) ? [NOT_PEM] : []),
    ],
  };
}
