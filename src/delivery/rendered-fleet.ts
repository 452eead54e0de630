import type { Finding } from '../checks/rule';
import type { JsonObject } from '../support/json';
import { UserError } from '../support/user-error';
import { listed } from '../support/wording';

/** What a rendered fleet is made from. */
interface Rendering {
  readonly findings: readonly Finding[];
  readonly targetNames: readonly string[];
  readonly objectsOf: (targetName: string) => JsonObject[];
}

/**
 * What a `FleetApp` would write and report, for tests. Get one from `FleetApp.render()`.
 */
export class RenderedFleet {
  /** @internal */
  public static _from(rendering: Rendering): RenderedFleet {
    return new RenderedFleet(rendering);
  }

  /**
   * The app's findings, errors first.
   */
  public readonly findings: Finding[];

  /**
   * The names of the app's clusters.
   */
  public readonly targetNames: string[];

  private readonly rendering: Rendering;

  private constructor(rendering: unknown) {
    this.rendering = rendering as Rendering;
    this.findings = [...this.rendering.findings];
    this.targetNames = [...this.rendering.targetNames];
  }

  /**
   * The objects in one cluster's folder as plain JSON, those of Flux or Argo CD included. After an error in the app's
   * own objects nothing would be written, so they come without what a delivery adds.
   *
   * @param targetName the cluster that they are applied to. A stack's own objects go to `management` by default
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Testing.synth, tests read any field
  public objects(targetName: string): any[] {
    if (!this.rendering.targetNames.includes(targetName)) {
      const problem =
        typeof targetName === 'string' ? `No cluster is named ${targetName}` : "objects() takes a cluster's name";
      throw new UserError(`${problem}. The app has ${listed(this.rendering.targetNames, 10)}.`);
    }
    return this.rendering.objectsOf(targetName);
  }
}
