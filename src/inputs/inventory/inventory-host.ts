import { InputError } from '../../files/input-error';
import { nearest } from '../../support/nearest';
import { checkedAddress, checkedPort, checkedUser, plainValue } from './connection';
import type { GroupTree, ListedHost } from './group-tree';
import type { HostEntry, HostVariable } from './hosts';
import { CONNECTION_VARIABLES, isPasswordName, type Origin, type Variable, type Variables } from './variables';

/** A host of a file. Each value is judged when it is read, so that one that the program does not use is no error. */
export class InventoryHost implements HostEntry {
  private scopes?: readonly Variables[];
  private knownAddress?: string;

  constructor(
    private readonly tree: GroupTree,
    private readonly host: ListedHost,
  ) {}

  public get address(): string {
    return (this.knownAddress ??= this.setting('address', checkedAddress) ?? this.nameAsAddress());
  }

  public get user(): string | undefined {
    return this.setting('user', checkedUser);
  }

  public get port(): number | undefined {
    return this.setting('port', checkedPort);
  }

  public get origin(): string {
    return this.host.origin();
  }

  public variable(name: string): HostVariable | undefined {
    const { fold, path, variableNames } = this.tree;
    if (isPasswordName(name))
      throw new InputError(path, `${name} holds a password or token, and those are never read.`);
    if (!variableNames.has(fold(name))) {
      const similar = nearest(name, variableNames);
      throw new InputError(path, `nothing sets the variable ${name}.${similar ? ` Did you mean ${similar}?` : ''}`);
    }
    const variable = this.lookUp(fold(name));
    if (!variable) return undefined;
    const value = plainValue(name, variable);
    const text = String(value);
    const spelling = /^(true|false)$/i.test(text) ? (each: string): string => each.toLowerCase() : fold;
    return {
      text,
      key: spelling(text),
      equals: (wanted) =>
        typeof value === 'number' ? wanted !== '' && Number(wanted) === value : spelling(wanted) === spelling(text),
    };
  }

  private lookUp(name: string): Variable | undefined {
    this.scopes ??= this.tree.scopesOf(this.host);
    const variable = this.scopes.find((scope) => scope.has(name))?.get(name);
    return (variable?.value ?? '') === '' ? undefined : variable;
  }

  private setting<T>(
    setting: keyof typeof CONNECTION_VARIABLES,
    checked: (value: unknown, origin: Origin) => T,
  ): T | undefined {
    for (const name of CONNECTION_VARIABLES[setting]) {
      const variable = this.lookUp(name);
      if (variable) return checked(plainValue(name, variable), variable.origin);
    }
    return undefined;
  }

  private nameAsAddress(): string {
    const { name, origin, encryptedFile } = this.host;
    if (encryptedFile) {
      throw new InputError(origin(), `this host's address may be encrypted in ${encryptedFile}. Set ansible_host.`);
    }
    return checkedAddress(plainValue('the host', { value: name, origin }), origin);
  }
}
