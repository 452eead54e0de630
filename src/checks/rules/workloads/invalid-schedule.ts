import { scheduleProblem } from '../../../kubernetes/cron';
import type { Fault } from '../../../manifests/fault';
import { textAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';
import { eachApplied } from '../../applied';
import { type IRule, Severity } from '../../rule';
import { shown } from '../../schema/problem';

/** Unlike JavaScript, the server takes no offset and minds the letter case. */
function isTimeZone(name: string): boolean {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    return /^[A-Z]/.test(name) && (timeZone === name || timeZone.toLowerCase() !== name.toLowerCase());
  } catch {
    return false;
  }
}

function scheduleFaults({ json }: HeldObject): Fault[] {
  const [schedule, zone] = [textAt(json, 'spec.schedule'), textAt(json, 'spec.timeZone')];
  const faults: Fault[] = [];
  const problem = schedule && scheduleProblem(schedule);
  if (problem) {
    const fix = 'Write the minute, hour, day, month and weekday, as in "30 2 * * mon-fri", or a name such as @daily.';
    faults.push({ field: 'spec.schedule', message: `${shown(schedule)} is no schedule: ${problem}.`, fix });
  }
  if (zone !== undefined && !isTimeZone(zone)) {
    const fix = 'Write a name such as Europe/Berlin or Etc/UTC.';
    faults.push({ field: 'spec.timeZone', message: `${shown(zone)} is no time zone.`, fix });
  }
  return faults;
}

export const invalidSchedule: IRule = {
  id: 'invalid-schedule',
  severity: Severity.ERROR,
  summary: "A CronJob's schedule and time zone are ones that the server can read.",
  check: eachApplied(['CronJob.batch'], scheduleFaults),
};
