const UNIT_SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, ns: 1e-9 };
const PART = /(\d+(?:\.\d*)?|\.\d+)(h|ms|m|s|us|\u00b5s|ns)/g;
const DURATION = new RegExp(`^[-+]?(?:0|(?:${PART.source})+)$`);

/** The seconds in a duration as Kubernetes writes them, such as `1h30m0s`. */
export function durationSeconds(text: string): number | undefined {
  if (!DURATION.test(text)) return undefined;
  const seconds = [...text.matchAll(PART)].reduce((sum, [, amount, unit]) => sum + +amount * UNIT_SECONDS[unit], 0);
  return text.startsWith('-') ? -seconds : seconds;
}

/** Whole seconds as Go prints them, so that a controller that writes the value back changes nothing. */
export function formatDuration(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}h` : ''}${seconds >= 60 ? `${minutes}m` : ''}${seconds % 60}s`;
}
