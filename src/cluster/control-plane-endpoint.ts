import { carrying, flag, number, struct, text, within } from '../core/prop-shape';
import { UserError } from '../support/user-error';

/** The port that kubeadm gives the API server. */
export const DEFAULT_API_PORT = 6443;

/**
 * Options of any control plane endpoint.
 */
export interface EndpointOptions {
  /**
   * The port of the endpoint. The API server listens on the same one on every control plane host.
   *
   * @default 6443
   */
  readonly port?: number;
}

/**
 * Options of a virtual IP.
 */
export interface VirtualIpOptions extends EndpointOptions {
  /**
   * The network interface that takes the address. Every control plane host must have it.
   */
  readonly networkInterface: string;

  /**
   * Whether to add the script that lets kube-vip start during `kubeadm init`. Turn it off where the control plane's
   * own files and commands do that, as the vendor's do. From Kubernetes 1.29, kube-vip needs `super-admin.conf` for
   * that time, and the script switches to it and back.
   *
   * @default true
   */
  readonly switchKubeconfig?: boolean;
}

const endpointShape = struct<EndpointOptions>({ port: number });
const virtualIpShape = struct<VirtualIpOptions>({ port: number, networkInterface: text, switchKubeconfig: flag });

/**
 * Where nodes and clients reach a cluster's API server. It cannot change once the cluster exists.
 */
export class ControlPlaneEndpoint {
  /**
   * An address that the control plane hosts pass among themselves with kube-vip.
   *
   * @param address a free IPv4 address on the hosts' own layer-2 network
   */
  public static virtualIp(address: string, options: VirtualIpOptions): ControlPlaneEndpoint {
    if (typeof options?.networkInterface !== 'string')
      throw new UserError(`The virtual IP ${address} needs a networkInterface.`);
    const unknown = within(`The virtual IP ${address}`, () => virtualIpShape(options, 'options'));
    const { port = DEFAULT_API_PORT, networkInterface, switchKubeconfig = true } = options;
    return carrying(new ControlPlaneEndpoint(address, port, networkInterface, switchKubeconfig), unknown);
  }

  /**
   * A load balancer of your own in front of the control plane hosts, or the host itself when there is only one.
   *
   * @param host an IP address or DNS name, without a scheme or port
   */
  public static loadBalancer(host: string, options: EndpointOptions = {}): ControlPlaneEndpoint {
    const unknown = within(`The load balancer ${host}`, () => endpointShape(options, 'options'));
    return carrying(new ControlPlaneEndpoint(host, options.port ?? DEFAULT_API_PORT), unknown);
  }

  /** @internal */
  public readonly _switchesKubeconfig: boolean;

  private constructor(
    /**
     * The IP address or DNS name.
     */
    public readonly host: string,
    /**
     * The port.
     */
    public readonly port: number,
    /**
     * The interface that takes the address, when it is a virtual IP.
     */
    public readonly networkInterface?: string,
    switchesKubeconfig = false,
  ) {
    this._switchesKubeconfig = switchesKubeconfig;
  }
}
