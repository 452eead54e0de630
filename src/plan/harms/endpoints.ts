import { hostKey } from '../../kubernetes/address';
import type { Endpoint, HostFile, NodeView } from '../../views/clusters';
import type { Both } from './flags';
import type { Harm } from './harm';

const ANNOUNCER = /kube-vip|keepalived/;
const STARTED_FROM = /^\/etc\/(kubernetes\/manifests\/|keepalived\/.*\.conf$)/;

/** Whether an endpoint is the address of one of some hosts, and so lasts only as long as that host's machine. */
export function isOneOf(endpoint: Endpoint | undefined, hosts: readonly string[]): boolean {
  return endpoint?.isVirtualIp === false && hosts.map(hostKey).includes(hostKey(endpoint.host));
}

/** A control plane can hold its endpoint with a kube-vip or keepalived of its own, which it gets as a host file. */
export function harmsOfOwnVirtualIp(nodes: Both<NodeView>, endpoint: Endpoint | undefined): Harm[] {
  if (!endpoint || endpoint.isVirtualIp) return [];
  const names = ({ text }: HostFile): boolean => text?.split(/[^\w.:-]+/).includes(endpoint.host) ?? false;
  const [before, after] = nodes.map(({ files }) =>
    [...files.values()].filter(({ path, text }) => STARTED_FROM.test(path) && ANNOUNCER.test(`${path} ${text}`)),
  );
  // One that announces only Services names neither the endpoint nor the control plane.
  const holder = before.find(names) ?? before.find(({ text }) => text === undefined || text.includes('cp_enable'));
  const isKept = after.some((file) => !holder || !names(holder) || names(file) || file.text === undefined);
  if (!holder || isKept) return [];
  const cause = `takes the endpoint's address out of ${holder.path}`;
  const result = 'Once the last old machine goes, nothing answers on the endpoint.';
  return [
    { cause: nodes[1].files.has(holder.path) ? cause : `removes ${holder.path}, which holds the endpoint`, result },
  ];
}
