import {
  type Condition,
  etcdSeries,
  KNOWN_ETCD_SERIES,
  kubernetesRelease,
  namesIn,
  type Release,
  settingsOf,
} from '../../kubernetes/settings';
import { numberOf, switchOf } from '../../kubernetes/settings/forms';
import { objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import { isObject } from '../../support/json';
import { derived } from '../../support/on-first-use';
import type { NodeView, Program } from '../../views/clusters';
import { type KubeletConfig, kubeletConfigOf } from '../../views/clusters/kubelet-config';
import { patchFoldersOf } from '../../views/clusters/patches';

/** Text that cloud-init, the provider or the kubelet replaces before the program sees it. */
const PLACEHOLDER = /\{[{%]|\$\(/;

/** The settings that one program ends up with. Each answer is `undefined` where the spec does not tell. */
export class Reading {
  /** Absent where we do not know the program's version. */
  public readonly release?: Release;

  constructor(
    public readonly node: NodeView,
    public readonly program: Program,
  ) {
    this.release = program.component === 'etcd' ? etcdRelease(node) : kubernetesRelease(node.minor);
  }

  /** The program and its version, as messages name them. */
  public get title(): string {
    return `${this.program.component} ${this.release?.name ?? ''}`.trim();
  }

  /** Absent where the release has no such flag. */
  public typeOf(name: string): string | undefined {
    return this.release && namesIn(this.release, this.program.component).get(name);
  }

  /** The flag's value, or else its default, or else the empty text. */
  public valueOf(name: string): string | undefined {
    const { component, flags } = this.program;
    const flag = flags.get(name);
    if (!flag) return this.unflagged(name);
    if (flag.value === undefined || PLACEHOLDER.test(flag.value)) return undefined;
    // systemd splits and unquotes the kubelet's flags, which unquoted-text judges.
    if (component === 'kubelet') return /["'\\]| \S/.test(flag.value) ? undefined : flag.value.trimEnd();
    return flag.value;
  }

  public numberOf(name: string): number | undefined {
    return numberOf(this.typeOf(name) ?? '', this.valueOf(name) ?? '');
  }

  /** The items of a list, or the one value of any other flag. */
  public itemsOf(name: string): string[] | undefined {
    const value = this.valueOf(name);
    if (value === undefined) return undefined;
    if (this.typeOf(name) !== 'list') return [value];
    // A list is a line of CSV. We leave one with quotes alone.
    return value.includes('"') ? undefined : value === '' ? [] : value.split(',');
  }

  public holds(condition: Condition): boolean | undefined {
    if (condition.includes('|')) {
      const answers = condition.split('|').map((each) => this.holds(each));
      return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
    }
    if (condition.startsWith('!')) {
      const answer = this.holds(condition.slice(1));
      return answer === undefined ? undefined : !answer;
    }
    if (condition.startsWith('gate:')) return this.isOn(condition.slice('gate:'.length));
    const [name, wanted] = condition.split('=') as [string, string?];
    const flag = this.program.flags.get(name);
    // kubeadm takes this one from the host or the cluster. No condition asks for such a value.
    if (flag && !flag.field && flag.value === undefined) return wanted === undefined;
    const value = this.valueOf(name);
    if (value === undefined) return undefined;
    if (this.typeOf(name) === 'bool' && value !== '') return switchOf(value) === (wanted !== 'false');
    if (wanted === undefined) return value !== '';
    const number = this.numberOf(name);
    if (number !== undefined) return number === numberOf(this.typeOf(name) ?? '', wanted);
    return value.split(',').some((item) => item.split('=')[0].trim() === wanted);
  }

  /** Whether a feature gate of Kubernetes is on. */
  public isOn(gate: string): boolean | undefined {
    const { gates, flags } = this.program;
    const [stage, usual] = (this.release && namesIn(this.release, 'gates').get(gate)?.split('-')) ?? [];
    if (!stage) return undefined;
    if (gates.has(gate)) return gates.get(gate);
    if (flags.has('emulated-version') || this.valueOf('feature-gates') === undefined) return undefined;
    // The kubelet adds the gates of its flag to those of its configuration.
    const config = this.kubeletConfig;
    const configured = objectAt(config?.settings, 'featureGates') ?? {};
    if (typeof configured[gate] === 'boolean') return configured[gate];
    if (config?.isWhole === false) return undefined;
    const all = { alpha: 'AllAlpha', beta: 'AllBeta' }[stage] ?? '';
    return gates.get(all) ?? (typeof configured[all] === 'boolean' ? configured[all] : usual === 'on');
  }

  /** Absent for any other program than the kubelet. It is whole only if the spec shows all of it. */
  public get kubeletConfig(): KubeletConfig | undefined {
    if (this.program.component !== 'kubelet') return undefined;
    const config = kubeletConfigOf(this.node, this.program);
    return { ...config, isWhole: config.isWhole && !this.hasUnseenPatches };
  }

  private get hasUnseenPatches(): boolean {
    return patchFoldersOf(this.node).some(
      ({ path, patches }) =>
        (path !== undefined && patches.length === 0) ||
        patches.some(({ file, target }) => target === this.program.component && file.text === undefined),
    );
  }

  /** A patch, a configuration file or a script can give a program what its flags do not. */
  private unflagged(name: string): string | undefined {
    const { field, default: usual = '' } = settingsOf(this.program.component).get(name) ?? {};
    if (this.hasUnseenPatches || textsOf(this.node).some((text) => text.includes(`--${name}`))) return undefined;
    const config = field && this.kubeletConfig;
    if (!config) return usual;
    return config.isWhole ? asFlag(valueAt(config.settings, field) ?? usual) : undefined;
  }
}

/** A value of a configuration file, as a flag would spell it. */
function asFlag(value: unknown): string {
  if (Array.isArray(value)) return value.map(asFlag).join();
  if (!isObject(value)) return String(value);
  return Object.entries(value)
    .map(([key, each]) => `${key}=${asFlag(each)}`)
    .join();
}

const textsOf = derived(({ files, spec }: NodeView): readonly string[] => [
  ...[...files.values()].flatMap(({ text }) => text ?? []),
  ...textsAt(spec, 'preKubeadmCommands[]'),
]);

export function etcdSeriesOf({ minor, spec }: NodeView): string | undefined {
  return etcdSeries(minor, textAt(spec, 'clusterConfiguration.etcd.local.imageTag'));
}

function etcdRelease(node: NodeView): Release | undefined {
  const name = etcdSeriesOf(node) ?? '';
  return KNOWN_ETCD_SERIES.includes(name) ? { name, isRead: false } : undefined;
}
