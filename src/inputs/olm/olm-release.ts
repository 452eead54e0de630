import { carrying, flag, having, struct, within } from '../../core/prop-shape';
import { UserError } from '../../support/user-error';
import { type Distribution, releaseId, releaseOf } from './releases';

/**
 * How a release of OLM was installed.
 */
export interface OlmReleaseOptions {
  /**
   * Whether OLM runs with its preview features on: upstream's experimental manifest, or OpenShift's
   * TechPreviewNoUpgrade feature set. The latter cannot be undone, and blocks minor upgrades for good.
   *
   * @default false
   */
  readonly preview?: boolean;
}

const optionsShape = struct<OlmReleaseOptions>({ preview: flag });

export const olmShape = having('id', "an OlmRelease, such as OlmRelease.openShift('4.18')");

/**
 * The release of OLM v1 on a cluster. It decides the API version, the names of generated roles, and which bundles
 * are refused.
 */
export class OlmRelease {
  /**
   * A release of operator-controller.
   *
   * @param version `0.13.0`, or `1.0.0` and later
   */
  public static upstream(version: string, options: OlmReleaseOptions = {}): OlmRelease {
    const [, number = ''] = /^v?(\d+\.\d+(?:\.\d+)?)$/.exec(version) ?? [];
    // As a newer release of upstream it would get no installer account, which OpenShift needs.
    if (/^(4\.(1[7-9]|[2-9]\d)\b|5\.)/.test(number)) {
      throw new UserError(
        `OlmRelease.upstream("${version}"): that is a version of OpenShift. Use OlmRelease.openShift().`,
      );
    }
    return OlmRelease.known('upstream', number, options, `OlmRelease.upstream("${version}"): use 0.13.0, or 1.0.0`);
  }

  /**
   * The OLM v1 that comes with an OpenShift release. On an `ExistingCluster` it also implies the Kubernetes version.
   *
   * @param version `4.17` or later
   */
  public static openShift(version: string, options: OlmReleaseOptions = {}): OlmRelease {
    const [, number = ''] = /^v?(\d+\.\d+)(?:\.\d+)?$/.exec(version) ?? [];
    return OlmRelease.known('openshift', number, options, `OlmRelease.openShift("${version}"): use 4.17`);
  }

  private static known(distribution: string, version: string, options: OlmReleaseOptions, advice: string): OlmRelease {
    const unknown = within('OlmRelease', () => optionsShape(options, 'options'));
    const id = releaseId(distribution as Distribution, version, options.preview ?? false);
    if (!releaseOf(id)) throw new UserError(`${advice} or a later version.`);
    return carrying(new OlmRelease(id), unknown);
  }

  /**
   * The release as one word, such as `upstream-1.10.0` or `openshift-4.18`.
   */
  public readonly id: string;

  private constructor(id: string) {
    this.id = id;
  }
}
