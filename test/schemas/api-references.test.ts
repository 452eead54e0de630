import { readFileSync } from 'node:fs';
import type { Schema } from '../../schemas/schema';
import { knownKind } from '../../src/kubernetes/kinds';
import { describeUpstream, upstream } from '../support/upstream';

const reference = (name: string) => readFileSync(upstream('..', 'specs', `${name}.txt`), 'utf8');

/** One line for each field below `path`, down to where `stop` says. */
function linesOf(node: Schema, path: string, stop: (path: string) => boolean = () => false): string[] {
  return Object.entries((node.items ?? node).properties ?? {}).flatMap(([name, child]) => {
    const below = `${path}${node.items ? '[]' : ''}.${name}`;
    const type = child.items ? `array of ${child.items.type}` : child.type;
    const line = `${below} ${type}${(node.items ?? node).required?.includes(name) ? ' required' : ''}`;
    return [line, ...(stop(below) ? [] : linesOf(child, below, stop))];
  });
}

/** The same lines from a page of OpenShift's reference, where each struct is a section headed by its path. */
function openShiftLines(page: string): string[] {
  const sections = `\n${page.split(/\nAPI endpoints\n\nThe following/)[0]}`.split(/\n(?=\.[\w.[\]]+\n)/);
  return sections.flatMap((section, index) => {
    const path = index === 0 ? '' : section.split('\n')[0];
    const required = /\nRequired\n\n((?:\w+\n)+)/.exec(section)?.[1].split('\n') ?? [];
    return [...section.matchAll(/^`(\w+)`\t`([^`]+)`/gm)]
      .filter(([, name]) => path !== '' || !['apiVersion', 'kind', 'metadata'].includes(name))
      .map(([, name, type]) => {
        const written = type.replace(/^array$/, 'array of object').replace('array (string)', 'array of string');
        return `${path}.${name} ${written}${required.includes(name) ? ' required' : ''}`;
      });
  });
}

const SCALARS: Record<string, string> = { bool: 'boolean', int: 'integer', string: 'string' };

/** The same lines from Konvoy's reference, which has a table for each Go type. */
function konvoyLines(page: string, type: string, path: string, foreign: Set<string>): string[] {
  const table = page.split(`\n## ${type}\n`)[1].split('\n## ')[0];
  return [...table.matchAll(/^\| (\w+) \|.*\| (\S+) \| (true|false) \|$/gm)].flatMap(([, name, scheme, required]) => {
    if (name === 'metadata') return [];
    const below = `${path}.${name}`;
    const isList = scheme.startsWith('[][') || scheme.endsWith('Conditions');
    const line = `${below} ${isList ? 'array of object' : (SCALARS[scheme] ?? 'object')}${required === 'true' ? ' required' : ''}`;
    const local = /\[(\w+)\]\(#/.exec(scheme)?.[1];
    if (!local) foreign.add(below);
    return [line, ...(local ? konvoyLines(page, local, isList ? `${below}[]` : below, foreign) : [])];
  });
}

describeUpstream('our schema has the fields, types and required lists of the API reference', () => {
  test.each([
    ['olm.operatorframework.io/v1alpha1', 'ClusterExtension', 'cluster-extension-v1alpha1'],
    ['resource.k8s.io/v1alpha2', 'PodSchedulingContext', 'pod-scheduling-context-v1alpha2'],
  ])('%s %s', (apiVersion, kind, page) => {
    const { schema, list } = knownKind(apiVersion, kind)!;
    expect(linesOf(schema, '').sort()).toEqual(openShiftLines(reference(page)).sort());
    expect(list).toBe(true);
  });

  test.each(['Cluster', 'Inventory', 'Machine', 'MachineTemplate'])('Preprovisioned%s, and overrideRef', (name) => {
    const kind = `Preprovisioned${name}`;
    const { schema, list } = knownKind('infrastructure.cluster.konvoy.d2iq.io/v1alpha1', kind)!;
    const foreign = new Set<string>();
    const theirs = konvoyLines(reference('konvoy-preprovisioned-v1alpha1'), kind, '', foreign);
    const ours = linesOf(schema, '', (path) => foreign.has(path));
    expect(ours.filter((line) => !line.includes('.overrideRef')).sort()).toEqual(theirs.sort());
    expect(ours.some((line) => line.includes('.overrideRef'))).toBe(name.startsWith('Machine'));
    expect(list).toBe(true);
  });
});
