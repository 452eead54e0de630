import { type Impact, Plan } from '../plan';
import { IMPACTS } from '../plan/gravity';
import { printable } from '../support/printable';
import { listed } from '../support/wording';
import { STANDARD_INPUT } from '../trees/manifest-files';
import { type Command, formatOption, UsageError } from './command';

const FORMATS: Readonly<Record<string, (plan: Plan) => string>> = {
  text: (result) => result.toText(),
  markdown: (result) => result.toMarkdown(),
  json: (result) => result.toJsonText(),
};

export const plan: Command = {
  summary: 'Show what going from one tree, bundle or dump to another does to running clusters.',
  operands: 'OLD NEW',
  details: [
    '`/dev/null` as OLD says that nothing was there. Any other input must be whole, since what it lacks would look new. So the plan refuses a side without objects, a tree with a file missing or cut short, an object without a kind or a name, and an old side that lacks a control plane, template or inventory that it uses. It cannot see a cut at the end of a line in the last object of a file, or between two pools of a bundle.',
    'It also refuses a file that is no object, and a kustomization that changes, omits or fetches objects. Compare the rendered forms instead: `plan <(kustomize build old) <(kustomize build new)`.',
    "Markdown is for a pull request. It opens with the verdict, puts the worst first, and shows once a change that clusters share. Where GitHub's length limit cuts it short, a table still names every impact and risk.",
  ],
  options: {
    format: formatOption(...Object.keys(FORMATS)),
    'fail-on': {
      value: 'IMPACT,...',
      help: `exit with 1 on ${listed(IMPACTS, Infinity, 'or')}; risk and rollout match under a graver impact too`,
      multiple: true,
    },
    allow: {
      value: '[IMPACT:]CLUSTER[/POOL[/HOST]]',
      help: 'an expected change, which --fail-on lets pass',
      multiple: true,
    },
    'max-rolling-clusters': {
      value: 'N',
      help: 'exit with 1 if more clusters would roll at once, allowed rollouts included',
    },
    machines: { value: 'PATH', help: 'a dump of live machines, to tell spare and dead hosts from those in use' },
    target: { value: 'NAME', help: 'the one target of a tree to compare' },
    'show-text': { help: 'add line diffs of host files and ConfigMaps, with credentials hidden' },
  },
  exitCodes: {
    0: 'the plan was printed, and no option objects to it',
    1: '`--fail-on` or `--max-rolling-clusters` objects; the causes go to standard error',
    2: 'a bad call, input that is unreadable or not whole, a dump that fits no target or two alike, or machines that are of no pool',
  },
  json: {
    changes:
      'each a `PlannedChange` of the API reference, with `impact`, `message`, `risks` (`id`, `message`), `replacesMachines`, `object` (`apiVersion`, `kind`, `namespace`, `name`), `fields`, `edits` (`kind`, `field`, `item`, `before`, `after`, `lines`), `hosts`, `target`, `cluster` and `pool`',
    supersededTemplates: 'each with `object`, `target` and the `command` that deletes it',
    notes: 'what you should know about how the two sides were matched',
  },
  run: ({ paths: [oldPath, newPath], options }) => {
    const [machinesFile] = options.machines;
    if ([oldPath, newPath, machinesFile].filter((path) => path === STANDARD_INPUT).length > 1) {
      throw new UsageError('only one path can be - for standard input.');
    }
    const gate = {
      failOn: itemsOf(options['fail-on']).map(impactNamed),
      allow: itemsOf(options.allow),
      maxRollingClusters: options['max-rolling-clusters'].map(countOf)[0],
    };
    const result = Plan.between(oldPath, newPath, {
      machinesFile,
      target: options.target[0],
      showText: options['show-text'].length > 0,
    });
    const objections = result.objections(gate);
    const stderr = objections.map((violation) => `${printable(violation)}\n`).join('');
    return { stdout: FORMATS[options.format[0]](result), stderr, failed: objections.length > 0 };
  },
};

function itemsOf(lists: readonly string[]): string[] {
  return lists.flatMap((list) => list.split(',')).map((item) => item.trim());
}

function impactNamed(name: string): Impact {
  const impact = IMPACTS.find((each) => each === name);
  if (!impact) throw new UsageError(`--fail-on takes ${listed(IMPACTS, Infinity, 'or')}, not "${name}".`);
  return impact;
}

function countOf(text: string): number {
  if (!/^\d+$/.test(text)) throw new UsageError(`--max-rolling-clusters takes a whole number, not "${text}".`);
  return Number(text);
}
