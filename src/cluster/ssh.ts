import type { PropProblem } from '../core/prop-problems';
import { type Hosts, SSH_PORT } from '../inputs/inventory/hosts';
import { groupBy } from '../support/maps';
import { listed } from '../support/wording';
import type { SshKey } from './ssh-key';

/**
 * How the provider logs in to the hosts. It takes one user, port and key for a whole pool.
 */
export interface SshOptions {
  /**
   * Root, or a user who can sudo without a password.
   *
   * @default - the user that the inventory file gives the hosts
   */
  readonly user?: string;

  /**
   * The SSH port.
   *
   * @default - the port that the inventory file gives the hosts, else 22
   */
  readonly port?: number;

  /**
   * The Secret, in the cluster's namespace, that holds an unencrypted key under `ssh-privatekey`. Naming another
   * one replaces no machine.
   *
   * @default - `<cluster>-ssh-key`; the name in an encrypted file; `<cluster>-<pool>-ssh-key` for a pool's own key
   */
  readonly privateKeySecretName?: string;

  /**
   * What brings that Secret about.
   *
   * @default - you create the Secret yourself
   */
  readonly privateKey?: SshKey;
}

/** The one login of a pool, and what kept its hosts from giving one. */
export interface Login {
  readonly user: string;
  readonly port: number;
  readonly problems: readonly PropProblem[];
}

type Host = Hosts['_entries'][number];

export function loginOf(hosts: Hosts, given: SshOptions): Login {
  const problems: PropProblem[] = [];
  const agreed = <T>(setting: 'user' | 'port', valueOf: (host: Host) => T): T | undefined => {
    const values = hosts._entries.map(valueOf);
    if (values.some((value) => value !== values[0])) {
      const sides = [...groupBy(hosts._entries, valueOf)].map(
        ([value, group]) => `${value ?? 'none'} for ${named(group)}`,
      );
      problems.push({
        rule: 'ssh-login',
        field: `spec.sshConfig.${setting}`,
        message: `The hosts disagree on the SSH ${setting}, and the provider takes one per pool: ${sides.join('; ')}.`,
        fix: `Split the pool, mend the inventory, or set ssh.${setting}.`,
      });
    }
    return values.find((value) => value !== undefined);
  };

  const user = given.user ?? agreed('user', (host) => host.user);
  const port = given.port ?? agreed('port', (host) => host.port ?? SSH_PORT) ?? SSH_PORT;
  if (!user) {
    problems.push({
      rule: 'ssh-login',
      field: 'spec.sshConfig.user',
      message: 'Neither the program nor an inventory file names the SSH user.',
      fix: 'Set ssh.user on the stack or on this pool.',
    });
  }
  return { user: user ?? '', port, problems };
}

function named(hosts: readonly Host[]): string {
  return listed(hosts.map(({ address, origin }) => (origin ? `${address} (${origin})` : address)));
}
