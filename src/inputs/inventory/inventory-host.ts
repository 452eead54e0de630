import { InputError } from '../../files/input-error';
import { isTypo, nearest } from '../../support/nearest';
import { derived } from '../../support/on-first-use';
import { checkedAddress, checkedPort, checkedUser, plainValue } from './connection';
import type { GroupTree, ListedHost } from './group-tree';
import type { HostEntry, HostVariable } from './hosts';
import { CONNECTION_VARIABLES, isPasswordName, type Origin, type Variable, type Variables } from './variables';

/** The variables of a file that are one slip away from `ansible_host`. */
const addressSlipsIn = derived(({ variableNames }: GroupTree) =>
  [...variableNames].filter((name) => name !== 'ansible_host' && isTypo(/^ansible(.*)/i.exec(name)?.[1] ?? '', 'host')),
);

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

  public get file(): GroupTree {
    return this.tree;
  }

  public get encryptedFiles(): string[] {
    return this.tree.encryptedFilesOf(this.host);
  }

  public isRivalOf(other: HostEntry): boolean {
    if (!(other instanceof InventoryHost) || other.tree !== this.tree || other.host === this.host) return false;
    return (this.host.addressCell ?? other.host.addressCell) !== undefined;
  }

  public variable(name: string): HostVariable | undefined {
    const { fold, path, variableNames } = this.tree;
    if (isPasswordName(name))
      throw new InputError(path, `${name} holds a password or token, and those are never read.`);
    if (!variableNames.has(fold(name))) {
      const similar = nearest(name, variableNames);
      const unread = this.encryptedFiles.map((file) => ` ${file} is encrypted, and was not read.`);
      const hint = similar ? ` Did you mean ${similar}?` : unread.join('');
      throw new InputError(path, `nothing sets the variable ${name}.${hint}`);
    }
    this.tree.selectedBy.variables.add(fold(name));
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
    const { name, origin, encryptedFile, addressCell } = this.host;
    if (addressCell === '') {
      throw new InputError(origin(), 'this row has no address. Fill it in, or choose hosts that leave the row out.');
    }
    if (encryptedFile) {
      throw new InputError(origin(), `this host's address may be encrypted in ${encryptedFile}. Set ansible_host.`);
    }
    const slip = !addressCell && addressSlipsIn(this.tree).find((each) => this.lookUp(each));
    if (slip) {
      throw new InputError(origin(), `${slip} gives no address, so the host's name would. Did you mean ansible_host?`);
    }
    return checkedAddress(plainValue('the host', { value: addressCell ?? name, origin }), origin);
  }
}
