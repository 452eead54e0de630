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
import { textAt, textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { hostPath, type NodeView, type Program } from '../../views/clusters';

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
    if (!flag) return this.mayBeSetElsewhere(name) ? undefined : (settingsOf(component).get(name)?.default ?? '');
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
    if (this.program.component === 'kubelet' && this.mayBeSetElsewhere('feature-gates', gate)) return undefined;
    return gates.get({ alpha: 'AllAlpha', beta: 'AllBeta' }[stage] ?? '') ?? usual === 'on';
  }

  /** A patch, a configuration file or a script can give a program what its flags do not. */
  private mayBeSetElsewhere(name: string, word?: string): boolean {
    const { component, flags } = this.program;
    const field = settingsOf(component).get(name)?.field;
    const places = ['init', 'join'].map((phase) => textAt(this.node.spec, `${phase}Configuration.patches.directory`));
    if (field) places.push(...['config', 'config-dir'].map((each) => flags.get(each)?.field && flags.get(each)?.value));
    if (places.some((place) => place && !this.canRead(hostPath(place)))) return true;
    const words = word ? [word] : [`--${name}`, ...(field?.split('.').slice(0, 1) ?? [])];
    return textsOf(this.node).some((text) => words.some((each) => text.includes(each)));
  }

  private canRead(place: string): boolean {
    const files = [...this.node.files.values()].filter(({ path }) => `${path}/`.startsWith(`${place}/`));
    return files.length > 0 && files.every(({ text }) => text !== undefined);
  }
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
