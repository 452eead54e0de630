import { celEnvironment, celProgram, type Program } from '../../../kubernetes/cel';
import { parseCel } from '../../../kubernetes/cel/syntax';
import { entryOf } from '../../../support/maps';
import { onFirstUse } from '../../../support/on-first-use';

const environment = onFirstUse(celEnvironment);

const programs = new Map<string, Program | null>();

/** A compiled expression, or null when it uses syntax that the evaluator lacks. */
export function programOf(expression: string): Program | null {
  return entryOf(programs, expression, () => {
    const env = environment();
    try {
      const { tree } = parseCel(expression);
      return tree ? celProgram(env, tree) : null;
    } catch {
      return null;
    }
  });
}

/** Tests with RE2, as Go does. A pattern that Go would refuse matches everything. */
export function matchesGoPattern(text: string, pattern: string): boolean {
  return programOf('text.matches(pattern)')?.({ text, pattern }) !== false;
}
