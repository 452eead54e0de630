import { posix } from 'node:path';
import type { Fault } from '../../../manifests/fault';
import { type FieldValue, textAt, textsAt, valuesAt } from '../../../support/fields';
import type { JsonObject } from '../../../support/json';
import { shellCommands } from '../../../support/shell-commands';
import { type IRule, Severity } from '../../rule';
import { kubeadmFaults } from './kubeadm-faults';

/** What cloud-init gives a file that states no mode. */
const USUAL_MODE = '0644';
const SHELL = /^(\.|source|(.*\/)?(ba|da)?sh)$/;
const SHELL_SCRIPT = /^#!.*\b(ba|da)?sh\b/;
const UNIT_COMMAND = /^Exec\w+=[-@:+!]*(\/\S+)/gm;

export const scriptNotExecutable: IRule = {
  id: 'script-not-executable',
  severity: Severity.ERROR,
  summary: 'A host file that a command, a script or a systemd unit runs by its path has an executable mode.',
  check: (manifests) => kubeadmFaults(manifests, ({ spec }) => faultsOf(spec)),
};

function faultsOf(spec: JsonObject): Fault[] {
  const files = new Map(
    valuesAt(spec, 'files[]').map((file) => [posix.normalize(textAt(file.value, 'path') ?? ''), file]),
  );
  const unrunnable = new Map([...files].filter(([, { value }]) => (parseInt(modeOf(value), 8) & 0o111) === 0));
  const faults: Fault[] = [];
  const read = new Set<FieldValue>();
  let folder = '/';

  const start = (path: string): void => {
    const file = unrunnable.get(path);
    if (file) faults.push(faultOf(path, file));
    unrunnable.delete(path);
  };
  const follow = (path: string, needsShebang: boolean): void => {
    const file = files.get(path);
    if (!file || read.has(file)) return;
    read.add(file);
    const [text, before] = [textOf(file.value), folder];
    if (!needsShebang || SHELL_SCRIPT.test(text)) run(text);
    folder = before;
  };
  const run = (script: string): void => {
    for (const [program, ...args] of shellCommands(script)) {
      const operands = args.filter((arg) => !arg.startsWith('-'));
      const [first = ''] = operands;
      if ([program, ...args].some((word) => posix.basename(word) === 'chmod')) {
        const changed = posix.basename(program) === 'chmod' ? operands.slice(1) : [];
        for (const path of unrunnable.keys()) if (mayName(changed, path)) unrunnable.delete(path);
      } else if (program === 'cd') {
        folder = posix.resolve(folder, first);
      } else if (SHELL.test(program)) {
        if (/^-[a-z]*c$/.test(args[args.indexOf(first) - 1] ?? '')) run(first);
        else follow(posix.resolve(folder, first), false);
      } else if (program.includes('/')) {
        const path = posix.resolve(folder, program);
        start(path);
        follow(path, true);
      }
    }
  };

  [...textsAt(spec, 'preKubeadmCommands[]'), ...textsAt(spec, 'postKubeadmCommands[]')].forEach(run);
  for (const [path, { value }] of files) {
    if (!path.includes('/systemd/')) continue;
    const unit = textOf(value);
    if (!unit.includes('chmod')) for (const [, program] of unit.matchAll(UNIT_COMMAND)) start(program);
  }
  return faults;
}

/** Whether the operands of a chmod may reach a path. Only a literal path that is elsewhere is known not to. */
function mayName(operands: readonly string[], path: string): boolean {
  const reaches = (operand: string): boolean =>
    !/^\/[\w./-]*$/.test(operand) || `${path}/`.startsWith(posix.join(operand, '/'));
  return operands.length === 0 || operands.some(reaches);
}

function modeOf(file: unknown): string {
  return textAt(file, 'permissions') || USUAL_MODE;
}

function textOf(file: unknown): string {
  const content = textAt(file, 'content') ?? '';
  return textAt(file, 'encoding') === 'base64' ? Buffer.from(content, 'base64').toString() : content;
}

function faultOf(path: string, { field, value }: FieldValue): Fault {
  return {
    field: `${field}.permissions`,
    message: `${path} is run by its path, but has the mode ${modeOf(value)}. That fails on every host with "Permission denied".`,
    fix: "Give the file permissions: '0700'.",
  };
}
