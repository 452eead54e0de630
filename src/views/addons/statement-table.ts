import { listAt, textAt, textsAt, valueAt, valuesAt } from '../../support/fields';
import { args, at, entries, env, envFrom, inYaml, items, matches, type Reader, where } from './readers';

/** What an addon can say that has to agree with its cluster. */
export type Topic =
  /** Addresses that it gives to Pods. */
  | 'pod-pool'
  /** Addresses that it reaches without masquerading, which must include those of Pods. */
  | 'routed-range'
  | 'service-range'
  /** The prefix length of the one IPv4 block that it gives to each node. */
  | 'node-prefix'
  /** That it takes Pods' addresses from the block that Kubernetes gives to their node. */
  | 'uses-node-blocks'
  /** Addresses that it gives to Services of the type LoadBalancer. */
  | 'load-balancer-pool'
  /** Where it dials the API server. */
  | 'api-host'
  | 'api-port'
  /** The address that it holds for the API server. */
  | 'virtual-ip'
  | 'interface'
  | 'replaces-kube-proxy'
  /** That it adds to another CNI's network, or waits to take over from one. */
  | 'shares-nodes';

export type AddonName = 'Calico' | 'Cilium' | 'Flannel' | 'kube-vip' | 'MetalLB';

/** Where some objects of an addon state what. */
export interface Row {
  readonly addon: AddonName;
  /** Matches the kind with its group, a space and the name. */
  readonly objects: RegExp;
  readonly states: Readonly<Partial<Record<Topic, Reader>>>;
}

const isForPods = (pool: unknown): boolean =>
  valueAt(pool, 'disabled') !== true &&
  (listAt(pool, 'allowedUses').length === 0 || listAt(pool, 'allowedUses').includes('Workload'));

const isTrue = (read: Reader): Reader => matches(/^(true)$/gi, read);

const hasOwnPool = (family: string, isOnByDefault: boolean): Reader =>
  where(
    (json) =>
      (textAt(json, 'data.ipam') ?? 'cluster-pool').startsWith('cluster-pool') &&
      (textAt(json, `data.enable-${family}`) ?? String(isOnByDefault)) === 'true',
    items(at(`data.cluster-pool-${family}-cidr`)),
  );

const ciliumBlocks: Reader = (json) =>
  valueAt(json, 'spec.disabled') === true
    ? []
    : at(
        'spec.blocks[]',
        'spec.cidrs[]',
      )(json).map(({ field, value }) => {
        const start = textAt(value, 'start');
        return { field, value: textAt(value, 'cidr') ?? (start && `${start}-${textAt(value, 'stop') ?? start}`) };
      });

const isKubeVip = (json: unknown): boolean =>
  [...textsAt(json, 'spec.template.spec.containers[].image'), ...textsAt(json, 'spec.containers[].image')].some(
    (image) => /(^|\/)kube-vip(-iptables)?([:@]|$)/.test(image),
  );
const holdsEndpoint = (json: unknown): boolean => isTrue(env('cp_enable'))(json).length > 0;

const API_VARIABLES = { 'api-host': env('KUBERNETES_SERVICE_HOST'), 'api-port': env('KUBERNETES_SERVICE_PORT') };

export const ROWS: readonly Row[] = [
  {
    addon: 'Calico',
    objects: /^Installation\.operator\.tigera\.io /,
    states: {
      'pod-pool': where(isForPods, at('cidr'), 'spec.calicoNetwork.ipPools[]'),
      'service-range': at('spec.serviceCIDRs[]'),
      'uses-node-blocks': matches(/^(HostLocal)$/g, at('spec.cni.ipam.type')),
      'api-host': matches(/^Enabled()$/g, at('spec.calicoNetwork.bpfNetworkBootstrap')),
      interface: at('spec.calicoNetwork.nodeAddressAutodetectionV4.interface'),
      'replaces-kube-proxy': matches(/^(BPF)$/g, at('spec.calicoNetwork.linuxDataplane')),
    },
  },
  {
    addon: 'Calico',
    objects: /^IPPool\.(crd\.)?projectcalico\.org /,
    states: { 'pod-pool': where(isForPods, at('cidr'), 'spec') },
  },
  {
    addon: 'Calico',
    objects: /^BGPConfiguration\.(crd\.)?projectcalico\.org /,
    states: { 'service-range': at('spec.serviceClusterIPs[].cidr') },
  },
  {
    addon: 'Calico',
    objects: /^FelixConfiguration\.(crd\.)?projectcalico\.org /,
    states: { 'replaces-kube-proxy': isTrue(at('spec.bpfEnabled')) },
  },
  {
    addon: 'Calico',
    objects: /^ConfigMap kubernetes-services-endpoint$/,
    states: { 'api-host': at('data.KUBERNETES_SERVICE_HOST'), 'api-port': at('data.KUBERNETES_SERVICE_PORT') },
  },
  {
    addon: 'Calico',
    objects: /^DaemonSet\.apps /,
    states: {
      'pod-pool': env('CALICO_IPV4POOL_CIDR', 'CALICO_IPV6POOL_CIDR'),
      interface: matches(/^interface=(.*)/g, env('IP_AUTODETECTION_METHOD')),
      'replaces-kube-proxy': isTrue(env('FELIX_BPFENABLED')),
      'shares-nodes': matches(/^(none)$/g, env('CALICO_NETWORKING_BACKEND')),
    },
  },
  { addon: 'Calico', objects: /^(DaemonSet|Deployment)\.apps .*(calico|canal|tigera)/, states: API_VARIABLES },
  {
    addon: 'Cilium',
    objects: /^ConfigMap cilium-config$/,
    states: {
      'pod-pool': (json) => [...hasOwnPool('ipv4', true)(json), ...hasOwnPool('ipv6', false)(json)],
      'node-prefix': where((json) => hasOwnPool('ipv4', true)(json).length > 0, at('data.cluster-pool-ipv4-mask-size')),
      'uses-node-blocks': matches(/^(kubernetes)$/g, at('data.ipam')),
      'routed-range': at('data.ipv4-native-routing-cidr', 'data.ipv6-native-routing-cidr'),
      // These are the API servers themselves, and not the endpoint.
      'api-host': matches(/^()\S/g, at('data.k8s-api-server', 'data.k8s-api-server-urls', 'data.k8s-kubeconfig-path')),
      interface: items(at('data.devices', 'data.direct-routing-device')),
      'replaces-kube-proxy': matches(/^(true|strict|partial|probe)$/gi, at('data.kube-proxy-replacement')),
      'shares-nodes': (json) => [
        ...matches(/^(?!none$|portmap$)(.+)/g, at('data.cni-chaining-mode'))(json),
        ...isTrue(at('data.custom-cni-conf'))(json),
      ],
    },
  },
  {
    addon: 'Cilium',
    objects: /^(DaemonSet|Deployment)\.apps .*cilium/,
    states: { ...API_VARIABLES, 'api-host': (json) => [...API_VARIABLES['api-host'](json), ...envFrom(json)] },
  },
  {
    addon: 'Cilium',
    objects: /^CiliumLoadBalancerIPPool\.cilium\.io /,
    states: { 'load-balancer-pool': ciliumBlocks },
  },
  {
    addon: 'Flannel',
    objects: /^ConfigMap /,
    states: { 'pod-pool': matches(/"(?:IPv6)?Network"\s*:\s*"([^"]*)"/g, at('data["net-conf.json"]')) },
  },
  {
    addon: 'Flannel',
    objects: /^DaemonSet\.apps .*flannel/,
    states: {
      ...API_VARIABLES,
      interface: (json) => [...matches(/^--?iface=(.*)/g, args)(json), ...env('FLANNELD_IFACE')(json)],
    },
  },
  {
    addon: 'kube-vip',
    objects: /^(DaemonSet\.apps|Pod) /,
    states: {
      'virtual-ip': where((json) => isKubeVip(json) && holdsEndpoint(json), env('address', 'vip_address')),
      interface: where(isKubeVip, env('vip_interface', 'vip_servicesinterface')),
    },
  },
  {
    addon: 'kube-vip',
    objects: /^ConfigMap kubevip$/,
    // 0.0.0.0/32 asks for DHCP.
    states: { 'load-balancer-pool': matches(/^(?!0\.0\.0\.0\/32$)(.*)$/g, items(entries(/^(cidr|range)-/))) },
  },
  {
    addon: 'MetalLB',
    objects: /^(IP)?AddressPool\.metallb\.io /,
    states: { 'load-balancer-pool': at('spec.addresses[]') },
  },
  { addon: 'MetalLB', objects: /^L2Advertisement\.metallb\.io /, states: { interface: at('spec.interfaces[]') } },
  {
    // Before 0.13, MetalLB read its pools from YAML in a ConfigMap.
    addon: 'MetalLB',
    objects: /^ConfigMap /,
    states: {
      'load-balancer-pool': inYaml('address-pools[].addresses[]', (json) =>
        textAt(json, 'data.config')?.includes('address-pools') ? valuesAt(json, 'data.config') : [],
      ),
    },
  },
];
