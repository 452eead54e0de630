import { distance } from 'fastest-levenshtein';
import {
  FIRST_MINOR,
  kubernetesRelease,
  LAST_MINOR,
  namesIn,
  type Release,
  releasesWith,
  settingsOf,
  type Topic,
} from '../../kubernetes/settings';
import { type Fault, Severity } from '../../manifests/fault';
import { stepsOf } from '../../support/fields';
import { nearest } from '../../support/nearest';
import type { Reading } from './reading';

export type Problem = Omit<Fault, 'field'>;

const MOST_EDITS = 2;
const minorOf = ({ name }: Release): number => Number(name.split('.')[1]);

/** What to say of a name that a release lacks. `shown` is the name in a sentence, such as `feature gate A`. */
export function missingName(
  { title, release }: { readonly title: string; readonly release: Release },
  topic: Topic,
  name: string,
  shown: string,
): Problem {
  const others = releasesWith(topic, name);
  const last = others.filter((each) => minorOf(each) < minorOf(release)).at(-1);
  if (last)
    return { message: `${title} exits on the ${shown}, which ${last.name} was the last to have.`, fix: 'Remove it.' };
  if (others.length > 0) {
    return {
      message: `${title} exits on the ${shown}, which comes with ${others[0].name}.`,
      fix: 'Remove it until the upgrade.',
    };
  }
  const meant = nearest(name, namesIn(release, topic).keys());
  const fix = meant ? `Did you mean ${meant}?` : 'Remove it.';
  if (!release.isRead) return { message: `${title} has no ${shown}, and exits on it.`, fix };
  return {
    message: `We found no ${shown} in the source of ${title}, which exits on one that it lacks.`,
    fix,
    severity: Severity.WARNING,
  };
}

/** The flags that the program does not have, apart from those that are a slip away from one that it has. */
export function absentFlags(reading: Reading): Fault[] {
  return unknownFlags(reading).flatMap(({ name, written, field }) => {
    const problem = slipFor(reading, name) ? undefined : absence(reading, name, written);
    return problem ? { field, ...problem } : [];
  });
}

export function misspeltFlags(reading: Reading): Fault[] {
  const { release, title } = reading;
  return unknownFlags(reading).flatMap(({ name, written, field }) => {
    const meant = slipFor(reading, name);
    if (!meant) return [];
    const isSure = release && !release.isRead;
    return {
      field,
      message: isSure
        ? `${title} has no flag --${written}, and exits on it.`
        : `We know no flag --${written} of ${title}, which exits on one that it lacks.`,
      fix: `Did you mean ${meant}?`,
      severity: isSure ? Severity.ERROR : Severity.WARNING,
    };
  });
}

/** A message gives a flag as it was written, since a credential that was put there is recognised only in that form. */
function unknownFlags(reading: Reading): { name: string; written: string; field: string }[] {
  return [...reading.program.flags.values()].flatMap(({ name, field }) =>
    field && !reading.typeOf(name) ? { name, written: String(stepsOf(field).at(-1)), field } : [],
  );
}

function slipFor({ program: { component }, release, node }: Reading, name: string): string | undefined {
  if (name.startsWith('-') || settingsOf(component).has(name) || releasesWith(component, name).length > 0)
    return undefined;
  const closest = release ?? kubernetesRelease((node.minor ?? 0) > LAST_MINOR ? LAST_MINOR : FIRST_MINOR);
  const meant = closest && nearest(name, namesIn(closest, component).keys());
  return meant && distance(name.toLowerCase(), meant) <= MOST_EDITS ? meant : undefined;
}

function absence(
  { program: { component }, release, node: { minor = NaN }, title }: Reading,
  name: string,
  written: string,
): Problem | undefined {
  if (name.startsWith('-')) {
    return {
      message: `kubeadm adds the dashes itself, so ${component} would exit on --${written}.`,
      fix: `Use ${written.replace(/^-+/, '')}.`,
    };
  }
  const last = release || component === 'etcd' ? undefined : releasesWith(component, name).at(-1);
  const droppedIn =
    settingsOf(component).get(name)?.droppedIn ?? (last && minorOf(last) < LAST_MINOR ? minorOf(last) + 1 : NaN);
  if (minor >= droppedIn) {
    return {
      message: `${component} lost --${name} in Kubernetes 1.${droppedIn}, and exits on it even when it is empty.`,
      fix: 'Remove it.',
    };
  }
  return release && missingName({ title, release }, component, name, `flag --${written}`);
}
