import { NodeFile } from './node-file';
import type { NodeSetup } from './setup';

/**
 * The proxy through which the hosts pull images.
 */
export interface HttpProxy {
  /**
   * The proxy for HTTPS, such as `http://proxy.example.com:3128`.
   */
  readonly url: string;

  /**
   * The proxy for plain HTTP.
   *
   * @default - the same as `url`
   */
  readonly httpUrl?: string;

  /**
   * More hosts, domains and ranges to reach directly. The endpoint, the pod and service ranges, the cluster's own
   * domains and loopback always are. The hosts themselves are not listed, so that adding one replaces no machine.
   *
   * @default - none
   */
  readonly noProxy?: string[];
}

/** Only containerd gets the proxy. The kubelet and the control plane talk to other hosts, which must stay direct. */
export function proxySetup(proxy: HttpProxy, clusterAddresses: readonly string[]): NodeSetup {
  const direct = new Set(['localhost', '127.0.0.1', '::1', ...clusterAddresses, ...(proxy.noProxy ?? [])]);
  const variables = { HTTP_PROXY: proxy.httpUrl ?? proxy.url, HTTPS_PROXY: proxy.url, NO_PROXY: [...direct].join(',') };
  const lines = Object.entries(variables).map(([name, value]) => `Environment=${systemdQuoted(`${name}=${value}`)}\n`);
  const path = '/etc/systemd/system/containerd.service.d/http-proxy.conf';
  return {
    files: [NodeFile.fromText(path, `[Service]\n${lines.join('')}`, { permissions: '0640' })],
    restartsContainerd: true,
  };
}

/** systemd reads C escapes inside double quotes, and `%` starts a specifier. */
function systemdQuoted(text: string): string {
  return JSON.stringify(text).replaceAll('%', '%%');
}
