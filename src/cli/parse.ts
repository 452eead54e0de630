import { parseArgs } from 'node:util';
import { nearest } from '../support/nearest';
import { listed } from '../support/wording';
import { type Call, type Command, UsageError } from './command';

/** The call that some arguments make, or nothing when they ask for help. */
export function parseCall(command: Command, args: string[]): Call | undefined {
  const names = Object.keys(command.options);
  const { tokens, positionals: paths } = parseArgs({
    args,
    options: {
      ...Object.fromEntries(names.map((name) => [name, { type: command.options[name].value ? 'string' : 'boolean' }])),
      help: { type: 'boolean', short: 'h' },
    },
    strict: false,
    tokens: true,
  });
  const given = tokens.flatMap((token) => (token.kind === 'option' ? [token] : []));
  if (given.some(({ name }) => name === 'help')) return undefined;

  for (const { name, rawName, value, inlineValue } of given) {
    if (!names.includes(name))
      throw unknownWord(
        'option',
        rawName,
        names.map((each) => `--${each}`),
      );
    if (!command.options[name].value) {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    } else if (!value || (!inlineValue && value.startsWith('--'))) throw new UsageError(`${rawName} needs a value.`);
  }
  const valuesOf = (name: string): string[] => {
    const { choices, multiple } = command.options[name];
    const values = given.filter((token) => token.name === name).map(({ value }) => value ?? '');
    const refused = choices && values.find((value) => !choices.includes(value));
    if (refused) throw new UsageError(`--${name} takes ${listed(choices, Infinity, 'or')}, not "${refused}".`);
    if (values.length > 1 && !multiple) throw new UsageError(`--${name} can be given only once.`);
    return values.length === 0 && choices ? [choices[0]] : values;
  };
  const options = Object.fromEntries(names.map((name) => [name, valuesOf(name)]));

  const wanted = command.operands.split(' ').length;
  if (paths.length < wanted || (paths.length > wanted && !command.operands.endsWith('...'))) {
    throw new UsageError(`expected ${command.operands}, where a path is a file, a folder or - for standard input.`);
  }
  return { paths, options };
}

export function unknownWord(what: string, word: string, known: readonly string[]): UsageError {
  const meant = nearest(word, known);
  return new UsageError(`unknown ${what} ${word}.${meant ? ` Did you mean ${meant}?` : ''}`);
}
