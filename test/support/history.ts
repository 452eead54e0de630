import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Delivery, type FleetApp, type IDelivery, Plan } from '../../src';
import { filesIn } from './examples';
import { newFleet, repositoryUrl, synth } from './fleet';
import { scratchFolder } from './scratch';

export const DELIVERIES: [string, IDelivery][] = [
  ['kubectl', Delivery.kubectl()],
  ['Flux', Delivery.flux({ repositoryUrl, path: 'dist' })],
  ['Argo CD', Delivery.argoCd({ repositoryUrl, path: 'dist' })],
];

/** Runs something with the allowances of one synthesis. */
export function allowing<T>(allowances: string, run: () => T): T {
  process.env.CDK8S_PREPROVISIONED_ALLOW = allowances;
  try {
    return run();
  } finally {
    delete process.env.CDK8S_PREPROVISIONED_ALLOW;
  }
}

/** Syntheses of one program into one folder. Each step's settings are added to those of the steps before it. */
export class History<Settings extends object> {
  readonly outdir = join(scratchFolder(), 'dist');

  constructor(
    private readonly program: (app: FleetApp, settings: Settings) => unknown,
    private settings: Settings,
    private readonly delivery?: IDelivery,
  ) {
    this.write({});
  }

  write(change: Partial<Settings>, allowances = '') {
    const result = allowing(allowances, () => this.writeTo(this.outdir, change));
    this.settings = { ...this.settings, ...change };
    return result;
  }

  /** Asserts that a step is refused and changes no file. Returns the message and the allowances that it names. */
  refusal(change: Partial<Settings>, allowances = '') {
    const before = filesIn(this.outdir);
    let message = 'not refused';
    try {
      this.write(change, allowances);
    } catch (error) {
      message = (error as Error).message;
    }
    expect(message).toContain('was left as it was');
    expect(filesIn(this.outdir)).toEqual(before);
    return { message, needs: /^ {2}CDK8S_PREPROVISIONED_ALLOW=(\S+) \S.*$/m.exec(message)![1] };
  }

  /** The tree of a step in a new folder. */
  fresh(change: Partial<Settings> = {}): string {
    const outdir = join(scratchFolder(), 'dist');
    this.writeTo(outdir, change);
    return outdir;
  }

  /** What `plan` says of a step, from the whole of both trees. */
  plan(change: Partial<Settings>): Plan {
    return Plan.between(this.outdir, this.fresh(change));
  }

  copy(): string {
    const copy = join(scratchFolder(), 'dist');
    cpSync(this.outdir, copy, { recursive: true });
    return copy;
  }

  private writeTo(outdir: string, change: Partial<Settings>) {
    const app = newFleet(this.delivery, outdir);
    this.program(app, { ...this.settings, ...change });
    return synth(app);
  }
}
