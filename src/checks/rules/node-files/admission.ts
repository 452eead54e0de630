import type { Fault } from '../../../manifests/fault';
import { childField, textAt, valueAt, valuesAt } from '../../../support/fields';
import { derived } from '../../../support/on-first-use';
import type { Program } from '../../../views/clusters';
import { documentFaults } from './contents';
import { has } from './demand';
import type { FormatName } from './formats';

/** The plugins whose configuration is checked. */
export const PLUGIN_FORMATS: ReadonlyMap<string, FormatName> = new Map([
  ['EventRateLimit', 'Configuration'],
  ['PodSecurity', 'PodSecurityConfiguration'],
]);

const NEED_CONFIGURATION = ['EventRateLimit', 'ImagePolicyWebhook'];

/** The API server reads the configuration of these plugins, and of no plugin that is off. */
export const enabledPlugins = derived(({ flags }: Program): ReadonlySet<string> => {
  const [on, off] = ['enable', 'disable'].map(
    (verb) => flags.get(`${verb}-admission-plugins`)?.value?.split(',') ?? [],
  );
  return new Set(['PodSecurity', ...on].filter((name) => !off.includes(name)));
});

/** Judges what an AdmissionConfiguration gives the plugins that are on. */
export function pluginFaults(program: Program, document: unknown, minor: number): Fault[] {
  const entries = valuesAt(document, 'plugins[]');
  return [...enabledPlugins(program)].flatMap((name): Fault[] => {
    const entry = entries.find(({ value }) => textAt(value, 'name') === name);
    const configuration = valueAt(entry?.value, 'configuration');
    const format = PLUGIN_FORMATS.get(name);
    if (entry && configuration) {
      const faults = format ? documentFaults(format, configuration, minor) : [];
      const field = childField(entry.field, 'configuration');
      return faults.map((fault) => ({ ...fault, field: fault.field ? `${field}.${fault.field}` : field }));
    }
    if (!NEED_CONFIGURATION.includes(name) || has(entry?.value, 'path')) return [];
    const fix = `Add an entry for ${name} to plugins, or turn the plugin off.`;
    return [{ field: 'plugins', message: `${name} is on, and has no configuration here.`, fix }];
  });
}
