import type { IConstruct } from 'constructs';
import { CLUSTER, CLUSTER_RESOURCE_SET, MACHINE_DEPLOYMENT, NAMESPACE } from '../kubernetes/kinds';
import type { Manifest } from '../manifests/manifest';
import { ancestorsOf, textAt } from '../support/fields';
import { entryOf } from '../support/maps';
import type { IRule, Violation } from './rule';
import { RULES_BY_AREA } from './rules';
import { duplicateClusterName } from './rules/app/duplicate-cluster-name';
import { plainTextSecret } from './rules/plain-text-secret';

/** Rules whose errors leave a value unreadable, so that nothing said about what lies in or around it can be trusted. */
const STRUCTURAL: ReadonlySet<IRule> = new Set([...RULES_BY_AREA.schema, ...RULES_BY_AREA.references]);

/** The kinds whose names recur in the names and labels of other objects, and the rules that judge those names. */
const NAME_GIVERS: readonly string[] = [CLUSTER_RESOURCE_SET, MACHINE_DEPLOYMENT, CLUSTER, NAMESPACE];
const NAME_RULES: ReadonlySet<string> = new Set(['invalid-name', 'name-too-long']);

/** A violation in an object that a field holds as text. `inner` stands for its field when findings are compared. */
export interface InnerViolation extends Violation {
  readonly inner?: string;
}

/** The fields of one object that have errors. */
interface Faults {
  readonly at: Set<string>;
  readonly unreadable: Set<string>;
  readonly holdingUnreadable: Set<string>;
}

/** A rule's violations, with each bad name before the names that are derived from it. */
export function causesFirst(rule: IRule, violations: readonly Violation[]): readonly InnerViolation[] {
  const rank = ({ object }: Violation): number => NAME_GIVERS.indexOf(object.groupKind);
  return NAME_RULES.has(rule.id) ? [...violations].sort((a, b) => rank(b) - rank(a)) : violations;
}

/** Remembers errors, to tell which later findings only follow from them. */
export class Cascade {
  private readonly faults = new Map<Manifest, Faults>();
  private readonly voidScopes = new Set<IConstruct | undefined>();
  private readonly badNames = new Set<string>();

  /** Unlike other errors, a bad name also explains later findings of the same rule. */
  public addBadName(rule: IRule, object: Manifest): void {
    if (NAME_RULES.has(rule.id) && NAME_GIVERS.includes(object.groupKind)) this.badNames.add(object.name);
  }

  public addError(rule: IRule, object: Manifest, field: string): void {
    // Every object of a repeated cluster collides with its twin.
    if (rule === duplicateClusterName) this.voidScopes.add(object._source.construct);
    // A credential in a field explains nothing else that is wrong with the field.
    if (field === '' || rule === plainTextSecret) return;
    const faults = entryOf(this.faults, object, () => ({
      at: new Set<string>(),
      unreadable: new Set<string>(),
      holdingUnreadable: new Set<string>(),
    }));
    faults.at.add(field);
    if (!STRUCTURAL.has(rule)) return;
    faults.unreadable.add(field);
    // A finding about the whole `spec` is rarely about one field of it.
    for (const ancestor of ancestorsOf(field).slice(1)) faults.holdingUnreadable.add(ancestor);
  }

  public explains(rule: IRule, object: Manifest, field: string): boolean {
    if (object._source.construct?.node.scopes.some((each) => this.voidScopes.has(each))) return true;
    if (this.badNames.size > 0 && this.isDerivedFromBadName(textAt(object.json, field) ?? '')) return true;
    const faults = this.faults.get(object);
    if (!faults) return false;
    if (faults.at.has(field)) return true;
    // The structural rules each judge one thing, such as a list's length and an item's type.
    if (STRUCTURAL.has(rule)) return false;
    return faults.holdingUnreadable.has(field) || ancestorsOf(field).some((each) => faults.unreadable.has(each));
  }

  private isDerivedFromBadName(text: string): boolean {
    return [...text.matchAll(/.(?=-|$)/g)].some(({ index }) => this.badNames.has(text.slice(0, index + 1)));
  }
}
