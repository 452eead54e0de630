import { kindOfName } from '../../support/credentials';

/** `file:line`, worked out when something is reported. */
export type Origin = () => string;

/** What a file assigns to a name, and where. */
export interface Variable {
  readonly value: unknown;
  readonly origin: Origin;
}

export type Variables = Map<string, Variable>;

/** Stands for a value that only Ansible Vault can read. */
export const ENCRYPTED = Symbol('encrypted');

/** The variables that say how to reach a host. Of two, Ansible takes the first. */
export const CONNECTION_VARIABLES = {
  address: ['ansible_ssh_host', 'ansible_host'],
  user: ['ansible_ssh_user', 'ansible_user'],
  port: ['ansible_ssh_port', 'ansible_port'],
} as const;

export function isPasswordName(name: string): boolean {
  return kindOfName(name) === 'token' || /(^|[\W_])pass(wd|word|phrase)?($|[\W_])/i.test(name);
}
