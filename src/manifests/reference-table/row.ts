import type { GroupKind } from '../../kubernetes/kinds';
import type { Manifest } from '../manifest';

/** One way in which a kind names another. */
export interface ReferenceRow {
  readonly from: GroupKind;
  /** A name, or an object with `name` and perhaps `kind`, `namespace` and a group. `[]` is each item of a list. */
  readonly field: string;
  /** The kinds that it may name. The first is meant where the reference spells none. */
  readonly to: readonly GroupKind[];
  /** Whether another provider's kind may stand here too. */
  readonly anyKind?: boolean;
  /** Whether the target normally lives outside git, so that its absence is a prerequisite and no error. */
  readonly external?: boolean;
  /** Whether the target is often kept elsewhere. It counts as missing only if the set has others of its kind. */
  readonly separable?: boolean;
  /** Whether the referring object does nothing until the target is ready. */
  readonly awaited?: boolean;
  /** Whether a target in another namespace is refused. */
  readonly sameNamespace?: boolean;
  /** What the reference must spell, although its schema may let it be left out. */
  readonly mustSpell?: readonly ('apiVersion' | 'kind' | 'name' | 'key')[];
  /** The key that a Secret must hold, where the reference does not spell one under `key`. */
  readonly secretKey?: string;
  /** The referring object's fields that hold the target's namespace, where the reference itself does not. */
  readonly namespaceFrom?: readonly string[];
  /** Tells references from other values of the same field. */
  readonly applies?: (value: unknown, from: Manifest) => boolean;
}
