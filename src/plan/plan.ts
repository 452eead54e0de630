import { flag, listOf, number, oneOf, refuseMisfit, struct, text, texts } from '../core/prop-shape';
import { printableLines } from '../support/printable';
import { GeneratedFiles } from '../trees/generated-files';
import { Impact, type PlannedChange, type SupersededTemplate } from './change';
import { comparisonOf, type Outcome, outcomeOf } from './compare';
import { formatMarkdown } from './formats/markdown';
import { formatText } from './formats/text';
import { objectionsOf, type PlanGate } from './gate';
import { readMachines, readOldSide, readSide, refuseLackingParts } from './sides';

/**
 * What else is known about the two sides of a plan.
 */
export interface PlanOptions {
  /**
   * A file with the output of `kubectl get machines,preprovisionedmachines -A -o yaml`. It tells a spare or dead
   * host from one in use, and shows a rollout that is under way. It counts for a pool only if it has as many machines
   * as the pool has replicas, and gives the host of each.
   *
   * @default - the machines in the old side, if that is a dump; else any host may be in use
   */
  readonly machinesFile?: string;

  /**
   * The one target to compare, by its folder in the tree.
   *
   * @default - all; against a bundle or a dump, the one that has most of its objects
   */
  readonly target?: string;

  /**
   * Adds line diffs of host files and ConfigMaps. Lines that may hold a credential stay hidden.
   *
   * @default false
   */
  readonly showText?: boolean;
}

const optionsShape = struct<PlanOptions>({ machinesFile: text, target: text, showText: flag });
const gateShape = struct<PlanGate>({ failOn: listOf(oneOf(Impact)), allow: texts, maxRollingClusters: number });

/**
 * What a change does to running clusters. It is worked out from files alone.
 */
export class Plan {
  /**
   * Compares two synthesized trees, bundles or `kubectl get -o yaml` dumps.
   *
   * @param oldPath the file or folder with what runs now; `/dev/null` says that nothing does
   * @param newPath the file or folder with what is to be applied
   */
  public static between(oldPath: string, newPath: string, options: PlanOptions = {}): Plan {
    refuseMisfit('Plan.between', optionsShape, options);
    const generated = new GeneratedFiles();
    const { manifests: before, reserved } = readOldSide(oldPath, generated);
    const { manifests: after } = readSide(newPath, generated);
    const { machinesFile, target, showText } = options;
    const machines = machinesFile === undefined ? undefined : readMachines(machinesFile, [before, after]);
    const comparison = comparisonOf(before, after, { machines, target, reserved });
    refuseLackingParts(comparison);
    return new Plan(outcomeOf(comparison, { showText }));
  }

  /**
   * The changes, the gravest first. There is none when both sides mean the same.
   */
  public readonly changes: PlannedChange[];

  /**
   * The templates that are left over afterwards.
   */
  public readonly supersededTemplates: SupersededTemplate[];

  private readonly outcome: Outcome;

  private constructor(outcome: unknown) {
    this.outcome = outcome as Outcome;
    this.changes = this.outcome.entries.map(({ change }) => change);
    this.supersededTemplates = [...this.outcome.superseded];
  }

  /**
   * Why a gate stops this plan, a sentence for each cause. It passes when there is none.
   */
  public objections(gate: PlanGate): string[] {
    refuseMisfit('Plan.objections', gateShape, gate);
    return objectionsOf(this.changes, gate);
  }

  /**
   * The plan for a terminal.
   */
  public toText(): string {
    return formatText(this.outcome);
  }

  /**
   * The plan for a pull request comment, with a change that many clusters share shown once.
   */
  public toMarkdown(): string {
    return formatMarkdown(this.outcome);
  }

  /**
   * The plan as a JSON document.
   */
  public toJsonText(): string {
    const { changes, supersededTemplates } = this;
    return printableLines(
      `${JSON.stringify({ changes, supersededTemplates, notes: this.outcome.notes }, undefined, 2)}\n`,
    );
  }
}
