import { nkpReleaseOf } from '../kubernetes/nkp-releases';
import { UserError } from '../support/user-error';

/**
 * A release of the Nutanix Kubernetes Platform. It decides which versions of Kubernetes and Cluster API a cluster can have.
 */
export class NkpRelease {
  /**
   * The release that `nkp version` prints.
   *
   * @param version such as `2.17` or `2.17.1`. The patch number plays no part.
   */
  public static of(version: string): NkpRelease {
    const release = nkpReleaseOf(version);
    if (!release) throw new UserError("NkpRelease.of takes a release from 2.12 on, in quotes, such as '2.17'.");
    return new NkpRelease(release);
  }

  /**
   * The release without a patch number, such as `2.17`.
   */
  public readonly version: string;

  private constructor(version: string) {
    this.version = version;
  }
}
