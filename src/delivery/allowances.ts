import { relative } from 'node:path';
import { InputError } from '../files/input-error';
import { hostKey } from '../kubernetes/address';
import { stoppedBy } from '../plan/gate';
import { shellWord } from '../support/shell';
import { placed } from '../support/user-error';
import type { Reservation } from '../trees/record';

const VARIABLE = 'CDK8S_PREPROVISIONED_ALLOW';
const RELEASE = /^release:([\w.-]+)(?:\/([\w.-]+)(?:\/([\w.:-]+))?)?$/;

/** What the environment lets one synthesis do. */
export class Allowances {
  /** Those of the form that `plan --allow` takes. */
  public readonly changes: string[];
  private readonly all = (process.env[VARIABLE] ?? '').split(',').flatMap((item) => item.trim() || []);
  private readonly releases: RegExpExecArray[];

  constructor() {
    const isRelease = (item: string): boolean => item.startsWith('release:');
    this.changes = this.all.filter((item) => !isRelease(item));
    try {
      this.releases = this.all.filter(isRelease).map(releaseOf);
      // A misspelt allowance is refused even when nothing needs it.
      stoppedBy([], { allow: this.changes });
    } catch (error) {
      throw placed(VARIABLE, error);
    }
  }

  /** Some reservations, less the hosts that are released. */
  public unreleased(reserved: readonly Reservation[]): Reservation[] {
    return reserved.flatMap((reservation) => {
      const releases = this.releases.filter(
        ([, cluster, pool]) => cluster === reservation.cluster && (!pool || pool === reservation.pool),
      );
      const hosts = reservation.hosts.filter(
        (address) => !releases.some(([, , , host]) => !host || hostKey(host) === hostKey(address)),
      );
      return hosts.length > 0 ? { ...reservation, hosts } : [];
    });
  }

  /** The command that runs this program again, with further allowances. */
  public commandWith(more: readonly string[]): string {
    return commandAllowing([...new Set([...this.all, ...more])]);
  }
}

export function commandAllowing(allowances: readonly string[]): string {
  return `${VARIABLE}=${shellWord(allowances.join(','))} ${programCommand()}`;
}

function releaseOf(text: string): RegExpExecArray {
  const match = RELEASE.exec(text);
  if (match) return match;
  throw new InputError(JSON.stringify(text), 'a release has the form release:CLUSTER[/POOL[/HOST]].');
}

/** How this program was started. A program in another language runs in a process that Node cannot see. */
function programCommand(): string {
  const [runner, script, ...args] = process.argv;
  if (process.env.JSII_AGENT || !script) return 'YOUR_COMMAND';
  const isTsx = process.execArgv.some((word) => /(^|[\\/])tsx([\\/]|$)/.test(word));
  const node = isTsx ? ['npx', 'tsx'] : ['node', ...process.execArgv];
  // ts-node puts itself in Node's place.
  const start = runner === process.execPath ? node : [runner];
  return [...start, relative('', script) || '.', ...args].map(shellWord).join(' ');
}
