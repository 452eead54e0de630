import { type Effect, settingsOf } from '../../kubernetes/settings';
import { effectOfFile, effectOfKubeletField, KUBELET_PATCH, OWN_SCRIPT } from '../../kubernetes/settings/file-effects';
import { listAt, textAt, valueAt } from '../../support/fields';
import { isObject, isSame, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/maps';
import { hostPath, type NodeView, pathOnHost, type Program } from '../../views/clusters';
import { type Both, programsOfBoth, riskOfFlag } from './flags';
import { causeOf, type Harm, harmsBy, operationOf, type Touch } from './harm';

export const UNREAD = 'The plan cannot tell what that does to a host.';

/** What follows from the files in which two nodes differ. */
export function harmsOfFiles(nodes: Both<NodeView>): Harm[] {
  const [before, after] = nodes.map(({ spec }) =>
    groupBy(listAt(spec, 'files'), (file) => hostPath(textAt(file, 'path') ?? '')),
  );
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((path) => {
    const entries = [before.get(path), after.get(path)] as const;
    if (isSame(...entries)) return [];
    const touch = { subject: `the host file ${path}`, operation: operationOf(...entries) };
    const [older, newer] = entries.map((list) => list?.map(contentOf));
    const harms = isSame(older, newer) ? undefined : harmsOfContent(nodes, path, touch);
    return harms ?? [{ id: 'host-file' as const, cause: causeOf(touch), result: UNREAD }];
  });
}

/** Returns undefined for a file that no row is about. */
export function harmsOfContent(nodes: Both<NodeView>, path: string, touch: Touch): Harm[] | undefined {
  const texts = [nodes[0].files.get(path)?.text, nodes[1].files.get(path)?.text] as const;
  if (path === KUBELET_PATCH) return harmsOfKubeletPatch(nodes);
  const readers = programsOfBoth(nodes).flatMap((programs) => {
    const [before, after] = programs.map((program) => flagsNaming(program, path));
    return [...new Set([...before, ...after])].map((name) => ({
      name,
      effect: settingsOf(programs[1].component).get(name)?.effect,
      stays: before.includes(name) && after.includes(name),
    }));
  });
  if (readers.length === 0) {
    const effect = effectOfFile(path);
    return effect && harmsBy(effect, touch, 'host-file');
  }
  // A file that comes or goes with its flag is judged by that flag. Any other takes the place of what the flag read.
  return readers
    .filter(({ stays }) => stays)
    .flatMap(({ name, effect }) => {
      const outcome = effect && outcomeOfNewText(name, effect, texts);
      return harmsBy(effect && { ...effect, [touch.operation]: outcome }, touch, riskOfFlag(name) ?? 'host-file');
    });
}

/** Commands are not printed, since they can hold anything. One that runs a script of ours is judged by that file. */
export function harmsOfCommands(nodes: Both<NodeView>): Harm[] {
  return ['preKubeadmCommands', 'postKubeadmCommands'].flatMap((field): Harm[] => {
    const [before, after] = nodes.map(({ spec }) => listAt(spec, field));
    const isOwn = (command: unknown, { files }: NodeView, other: NodeView): boolean => {
      const [script] = OWN_SCRIPT.exec(String(command)) ?? [];
      const isPlain = script !== undefined && /^( [\w.-]+)?$/.test(String(command).slice(script.length));
      return isPlain && files.has(script) && !other.files.has(script);
    };
    const [older, newer] = [before, after].map((commands, side) =>
      commands.filter((command) => !isOwn(command, nodes[side], nodes[1 - side])),
    );
    return isSame(older, newer) ? [] : [{ id: 'host-command', cause: `changes ${field}`, result: UNREAD }];
  });
}

function contentOf(file: unknown): unknown[] {
  return ['content', 'contentFrom', 'encoding', 'append'].map((field) => valueAt(file, field) ?? null);
}

function flagsNaming(program: Program, path: string): string[] {
  return [...program.flags.values()]
    .filter(({ value }) => value?.startsWith('/') && pathOnHost(program, value) === path)
    .map(({ name }) => name);
}

function outcomeOfNewText(flag: string, { changed }: Effect, [before, after]: Both<string | undefined>): string {
  if (before === undefined || after === undefined) return changed;
  const hasKeys = (text: string): boolean => /\b(secret|kms)["']?:/.test(text);
  if (riskOfFlag(flag) === 'encryption-keys' && hasKeys(before) && !hasKeys(after)) return 'destructive';
  // A key that is added beside the old one ends no token.
  return changed === 'destructive' && after.includes(before.trim()) ? 'risk' : changed;
}

function harmsOfKubeletPatch(nodes: Both<NodeView>): Harm[] | undefined {
  const [before, after] = nodes.map(({ files }) =>
    files.has(KUBELET_PATCH) ? parsed(files.get(KUBELET_PATCH)?.text) : {},
  );
  if (!before || !after) return undefined;
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((field) => !['apiVersion', 'kind'].includes(field) && !isSame(before[field], after[field]))
    .flatMap((field) =>
      harmsBy(effectOfKubeletField(field), {
        subject: `the kubelet's ${field}`,
        operation: operationOf(before[field], after[field]),
      }),
    );
}

const USUAL_MAX_PODS = 110;

/** The kubelet's flag wins over its file. */
export function harmsOfCapacity(nodes: Both<NodeView>): Harm[] {
  const [was, is] = nodes.map(({ programs, files }) => {
    // The last program is the kubelet of the hosts that join.
    const flag = programs.at(-1)?.flags.get('max-pods')?.value;
    return Number(flag ?? parsed(files.get(KUBELET_PATCH)?.text)?.maxPods ?? USUAL_MAX_PODS);
  });
  const cause = `lowers the Pods of a node from ${was} to ${is}`;
  return is < was ? [{ id: 'risky-setting', cause, result: 'Those that run may not fit on the new nodes.' }] : [];
}

function parsed(text = ''): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
