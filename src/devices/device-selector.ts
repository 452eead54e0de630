import type { Size } from 'cdk8s';
import { parseQualifiedName, QUALIFIED_NAME_FORM } from '../inputs/dra/values';
import { parseQuantity } from '../kubernetes/quantity';
import { completeVersion, parseVersion } from '../kubernetes/semver';
import { UserError } from '../support/user-error';
import { selectors as selectorsShape } from './prop-shapes';

/**
 * How a device's value must stand to the given one.
 */
export enum Comparison {
  /** The same. */
  EQUAL_TO = '==',
  /** The same or more. */
  AT_LEAST = '>=',
  /** The same or less. */
  AT_MOST = '<=',
  /** More. */
  GREATER_THAN = '>',
  /** Less. */
  LESS_THAN = '<',
}

/** The words that CEL cannot take after a dot. */
const KEYWORD = /^(false|in|null|true)$/;

/**
 * A test that a device must pass.
 *
 * Attributes and capacities are named `domain/id`, where the domain is usually the driver's name. A device that
 * lacks one fails the test, whereas unguarded CEL would stop the Pod from being scheduled at all.
 */
export class DeviceSelector {
  /**
   * Devices for which a CEL expression over `device` is true. It is written as it is.
   */
  public static cel(expression: string): DeviceSelector {
    return new DeviceSelector(expression);
  }

  /**
   * The devices of one driver, such as `gpu.nvidia.com`.
   */
  public static driver(name: string): DeviceSelector {
    return new DeviceSelector(`device.driver == ${quoted(name)}`);
  }

  /**
   * Devices that have an attribute, whatever its value.
   */
  public static hasAttribute(name: string): DeviceSelector {
    return new DeviceSelector(lookUp('attributes', name).guard);
  }

  /**
   * Devices whose text attribute is exactly this value.
   */
  public static stringAttribute(name: string, value: string): DeviceSelector {
    return DeviceSelector.guarded('attributes', name, ` == ${quoted(value)}`);
  }

  /**
   * Devices whose text attribute is one of these values.
   */
  public static stringAttributeIn(name: string, values: string[]): DeviceSelector {
    return DeviceSelector.guarded('attributes', name, ` in [${values.map(quoted).join(', ')}]`);
  }

  /**
   * Devices whose text attribute contains a match of an RE2 regular expression, such as `(?i)a100`.
   */
  public static stringAttributeMatches(name: string, pattern: string): DeviceSelector {
    return DeviceSelector.guarded('attributes', name, `.matches(${quoted(pattern)})`);
  }

  /**
   * Devices whose true-or-false attribute has this value.
   */
  public static boolAttribute(name: string, value: boolean): DeviceSelector {
    return DeviceSelector.guarded('attributes', name, ` == ${value}`);
  }

  /**
   * Devices by a whole-number attribute.
   */
  public static intAttribute(name: string, comparison: Comparison, value: number): DeviceSelector {
    if (!Number.isSafeInteger(value)) throw new UserError(`DeviceSelector on ${name}: ${value} is not a whole number.`);
    return DeviceSelector.guarded('attributes', name, ` ${comparison} ${value}`);
  }

  /**
   * Devices by a version attribute. `8.0` is read as `8.0.0`.
   */
  public static versionAttribute(name: string, comparison: Comparison, version: string): DeviceSelector {
    const full = parseVersion(completeVersion(version))?.text;
    if (!full) throw new UserError(`DeviceSelector on ${name}: ${quoted(version)} is not a version such as 8.0.0.`);
    return DeviceSelector.guarded('attributes', name, `.compareTo(semver(${quoted(full)})) ${comparison} 0`);
  }

  /**
   * Devices by a capacity that is a size, such as memory.
   */
  public static capacity(name: string, comparison: Comparison, size: Size): DeviceSelector {
    if (typeof size !== 'object') {
      throw new UserError(
        `DeviceSelector on ${name}: capacity takes a Size. For ${quoted(size)}, use capacityQuantity.`,
      );
    }
    return DeviceSelector.capacityQuantity(name, comparison, size.asString());
  }

  /**
   * Devices by any capacity, against a Kubernetes quantity such as `14`, `500m` or `10G`.
   */
  public static capacityQuantity(name: string, comparison: Comparison, quantity: string): DeviceSelector {
    if (parseQuantity(quantity) === undefined) {
      throw new UserError(`DeviceSelector on ${name}: ${quoted(quantity)} is not a quantity such as 40Gi or 10G.`);
    }
    return DeviceSelector.guarded('capacity', name, `.compareTo(quantity(${quoted(quantity)})) ${comparison} 0`);
  }

  /**
   * Devices that pass every one of some tests.
   */
  public static allOf(selectors: DeviceSelector[]): DeviceSelector {
    return new DeviceSelector(operands(selectors).join(' && ') || 'true');
  }

  /**
   * Devices that pass at least one of some tests.
   */
  public static anyOf(selectors: DeviceSelector[]): DeviceSelector {
    return new DeviceSelector(operands(selectors).join(' || ') || 'false');
  }

  /**
   * Devices that pass none of some tests, which includes those that lack the attributes.
   */
  public static noneOf(selectors: DeviceSelector[]): DeviceSelector {
    return new DeviceSelector(
      operands(selectors)
        .map((operand) => `!${operand}`)
        .join(' && ') || 'true',
    );
  }

  private static guarded(table: Table, name: string, test: string): DeviceSelector {
    const { guard, value } = lookUp(table, name);
    return new DeviceSelector(`${guard} && ${value}${test}`);
  }

  /**
   * The CEL that is written.
   */
  public readonly expression: string;

  private constructor(expression: string) {
    this.expression = expression;
  }
}

type Table = 'attributes' | 'capacity';

function lookUp(table: Table, name: string): { guard: string; value: string } {
  const parsed = parseQualifiedName(name);
  if (!parsed) throw new UserError(`DeviceSelector: ${quoted(name)} must be ${QUALIFIED_NAME_FORM}.`);
  const { id } = parsed;
  const domain = `device.${table}[${quoted(parsed.domain)}]`;
  return KEYWORD.test(id)
    ? { guard: `${quoted(id)} in ${domain}`, value: `${domain}[${quoted(id)}]` }
    : { guard: `has(${domain}.${id})`, value: `${domain}.${id}` };
}

/** Every escape that JSON writes means the same in CEL. */
function quoted(text: string): string {
  return JSON.stringify(text);
}

function operands(selectors: readonly DeviceSelector[]): string[] {
  selectorsShape(selectors, 'The operands of a DeviceSelector');
  return selectors.map(enclosed);
}

/** Raw CEL can end in a comment, which would swallow the bracket. */
function enclosed({ expression }: DeviceSelector): string {
  return expression.includes('//') ? `(${expression}\n)` : `(${expression})`;
}
