import { App, type IResolver } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { checkApp, enforcementsIn, takeOverChecks } from '../checks/check-app';
import type { Report } from '../checks/engine';
import { announce } from '../checks/report';
import { Severity } from '../checks/rule';
import { enclosing } from '../core/own-class';
import { having, listOf, noteUnknownProps, struct, text, within } from '../core/prop-shape';
import { toYaml } from '../files/yaml-writer';
import { appDelivery, deliveryOf, type IDelivery, MANAGEMENT } from '../manifests/target';
import type { JsonObject } from '../support/json';
import { groupBy } from '../support/maps';
import { withProgress } from '../support/progress';
import { UserError } from '../support/user-error';
import { recordPartsOf } from '../trees/record-writer';
import { operatorImages } from '../views/operators/images';
import { checkedUpgrades } from '../views/operators/lookups';
import { folderToPrint, writeConstructMetadata, writeStream } from './cdk8s-command';
import { withPatchedObjects } from './check-patched';
import { Delivery, deliveryShape, layoutOf } from './delivery';
import { Fleet, type Instructions } from './fleet';
import { RenderedFleet } from './rendered-fleet';
import { refuseCredentials } from './repository';
import { reservationSummary, review } from './review';
import { deliverySummary, underCdk8sSynth } from './summary';
import { writeTree } from './tree-writer';

/**
 * Properties for `FleetApp`.
 */
export interface FleetAppProps {
  /**
   * How the files reach every cluster that names no delivery of its own.
   *
   * @default Delivery.kubectl()
   */
  readonly delivery?: IDelivery;

  /**
   * The folder of the tree. Files in it that synthesis did not write are left alone.
   *
   * @default - the environment's CDK8S_OUTDIR, else `dist`
   */
  readonly outdir?: string;

  /**
   * Resolvers for values in the objects' props, as in any cdk8s app. They reach an `AddonChart` too.
   *
   * @default - none
   */
  readonly resolvers?: IResolver[];
}

const appShape = struct<FleetAppProps>({
  delivery: deliveryShape,
  outdir: text,
  resolvers: listOf(having('resolve', 'a resolver')),
});

/**
 * An app for any number of clusters. It checks them together, and writes a folder for each in the order of application.
 *
 * A chart's own `toJson()` is checked and written, but a template's name does not follow such an edit, so change
 * templates with patches. `cdk8s synth` runs validation plugins on the tree, and `cdk8s synth --stdout` prints the
 * objects in order and leaves the tree alone.
 */
export class FleetApp extends App {
  /**
   * The `FleetApp` that a construct is in. It throws when there is none.
   *
   * @jsii ignore
   */
  public static override of(c: IConstruct): FleetApp {
    return enclosing(FleetApp, c);
  }

  private readonly delivery: IDelivery;
  private readonly givenOutdir?: string;
  private readonly started = performance.now();

  constructor(props: FleetAppProps = {}) {
    const unknown = within('FleetApp', () => appShape(props, ''));
    super({ outdir: props.outdir, resolvers: props.resolvers });
    refuseCredentials('FleetApp', { outdir: this.outdir });
    noteUnknownProps(this, unknown);
    this.delivery = props.delivery ?? Delivery.kubectl();
    this.givenOutdir = props.outdir;
    appDelivery.attach(this, this.delivery);
    takeOverChecks(this);
  }

  /**
   * Checks the fleet and writes its tree. On an error it throws, and no file changes.
   *
   * It removes only files that it wrote, and follows no link. If it is killed, every file is whole, old or new, and the
   * next run finishes the job. A second synthesis of the same tree is refused through `.fleet-lock`. That holds a
   * process id, so it does not protect a folder that several machines or containers share.
   */
  public override synth(): void {
    const [printed, awaited] = [folderToPrint(), process.env.CDK8S_OUTDIR];
    if (awaited && !printed) process.stderr.write(underCdk8sSynth(awaited, this.outdir));
    const { report, fleet, instructions } = this.checked();
    const { manifests, suppressed } = report;
    if (printed) {
      process.stderr.write(writeStream(printed, fleet));
      writeConstructMetadata(printed, manifests);
      return;
    }
    const enforced = enforcementsIn(this, manifests);
    const parts = recordPartsOf(
      manifests,
      fleet.tree.recorded,
      suppressed,
      checkedUpgrades(manifests),
      enforced,
      operatorImages(manifests),
    );
    const changes = withProgress(this.started, () =>
      writeTree(this.outdir, fleet.tree.files, parts, (differences) =>
        review(this.outdir, fleet, [...parts.values()], differences),
      ),
    );
    writeConstructMetadata(this.outdir, manifests);
    process.stderr.write(deliverySummary(this.outdir, changes, instructions) + reservationSummary(changes.reserved));
  }

  /**
   * Returns what `synth()` would write and report, for a test. It writes and prints nothing, does not throw on a
   * finding, and does not compare with the tree on disk.
   */
  public render(): RenderedFleet {
    const invalidities = this.invalidities();
    if (invalidities.length > 0) throw failure(invalidities);
    const { report, fleet } = this.examined();
    const { manifests, findings } = report;
    const objectsOf = (name: string): JsonObject[] =>
      fleet?.tree.objectsBelow(name) ??
      manifests.objects
        .filter(({ target }) => target.name === name)
        .map(({ json }) => JSON.parse(JSON.stringify(json)));
    const targetNames = [...new Set([MANAGEMENT, ...manifests.targets.map(({ name }) => name)])];
    return RenderedFleet._from({ findings, targetNames, objectsOf });
  }

  /**
   * Checks the app and returns its objects as one YAML stream. It throws when they go to more than one cluster.
   */
  public override synthYaml(): string {
    const { fleet } = this.checked();
    const { targets } = fleet;
    if (targets.length > 1) {
      throw new UserError(
        `One YAML stream cannot hold objects for both ${targets[0]} and ${targets[1]}. Call synth().`,
      );
    }
    const stages = targets.flatMap((target) => fleet.stagesOf(target)).sort((a, b) => a.level - b.level);
    return stages.flatMap(({ objects }) => objects.map(({ json }) => toYaml(json))).join('---\n');
  }

  /** Runs the checks and, unless they find an error, lays the tree out in memory. */
  private examined(): Partial<Synthesis> & { readonly report: Report } {
    const report = checkApp(this);
    if (report.findings.some(({ severity }) => severity === Severity.ERROR)) return { report };
    const fleet = new Fleet(report.manifests, (target) => deliveryOf(this, target) ?? this.delivery, this.givenOutdir);
    const reached = groupBy(fleet.targets, fleet.deliveryOf);
    // A delivery that reaches nothing must still refuse its patches.
    const deliveries = new Set([
      ...reached.keys(),
      ...report.manifests.targets.map(({ name }) => fleet.deliveryOf(name)),
    ]);
    const instructions = [...deliveries].flatMap((each) => layoutOf(each)(fleet, reached.get(each) ?? []));
    return { report: withPatchedObjects(this, report, fleet.ownObjects), fleet, instructions };
  }

  /** What the constructs' own validations object to. */
  private invalidities(): string[] {
    return this.node.findAll().flatMap(({ node }) => node.validate().map((error) => `[${node.path}] ${error}`));
  }

  private checked(): Synthesis {
    const invalidities = this.invalidities();
    const { report, fleet, instructions = [] } = withProgress(this.started, () => this.examined());
    const errors = invalidities.concat(announce(report) ?? []);
    if (errors.length > 0 || !fleet) throw failure(errors);
    return { report, fleet, instructions };
  }
}

interface Synthesis {
  readonly report: Report;
  readonly fleet: Fleet;
  readonly instructions: readonly Instructions[];
}

function failure(errors: readonly string[]): Error {
  return new UserError(`Validation failed with the following errors:\n\n${errors.join('\n\n')}\n`);
}
