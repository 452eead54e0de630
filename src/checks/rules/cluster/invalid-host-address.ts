import { isIPv4 } from 'node:net';
import { formatIp, isHostName, isMistypedIp, parseIp } from '../../../kubernetes/address';
import { addressField } from '../../../views/clusters';
import { allHosts, type ReadHost } from '../../../views/clusters/hosts';
import { type IRule, Severity, type Violation } from '../../rule';

const OWN_ADDRESS = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|::1?)$/i;

export const invalidHostAddress: IRule = {
  id: 'invalid-host-address',
  severity: Severity.ERROR,
  summary: 'Every host of an inventory has an IP address or a DNS name, and nothing more.',
  check: (manifests) =>
    allHosts(manifests)
      .filter(({ address }) => !isIPv4(address) || OWN_ADDRESS.test(address))
      .flatMap((host) => {
        const problem = problemWith(host);
        return problem ? { object: host.inventory, field: addressField(host), ...problem } : [];
      }),
};

function problemWith({ address }: ReadHost): Pick<Violation, 'message' | 'fix'> | undefined {
  const ip = parseIp(address);
  if (address === '') {
    return {
      message: 'This host has no address, so the machine that takes it never comes up.',
      fix: 'Give it one, or remove the entry.',
    };
  }
  if (ip && /^[\d.]+$/.test(address) && !isIPv4(address)) {
    return {
      message: `SSH reads ${address} as ${formatIp(ip)}.`,
      fix: 'Give four decimal numbers without leading zeros.',
    };
  }
  if (OWN_ADDRESS.test(address)) {
    return {
      message: `At ${address}, the provider would reach its own Pod instead of a host.`,
      fix: 'Give the address that the management cluster reaches the host at, or leave the entry out.',
    };
  }
  if (ip ? address === address.trim() : isHostName(address)) return undefined;
  // Text before an @ can be a password.
  return {
    message: `${JSON.stringify(address.replace(/^.*@/s, '...@'))} is neither an IP address nor a DNS name, so SSH cannot reach it.`,
    fix:
      /^[\w.-]+$/.test(address) && isMistypedIp(address)
        ? 'Give four numbers up to 255. Is a letter typed for a digit?'
        : 'Give the address alone. The user and the port go in sshConfig.',
  };
}
