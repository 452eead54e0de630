import { Impact } from './change';

/** The gravest first. */
export const IMPACTS: readonly Impact[] = [
  Impact.DESTRUCTIVE,
  Impact.REJECTED,
  Impact.ROLLOUT,
  Impact.RISK,
  Impact.NO_EFFECT,
  Impact.SAFE,
];

export function gravest(...impacts: readonly Impact[]): Impact {
  return IMPACTS.find((impact) => impacts.includes(impact)) ?? Impact.SAFE;
}
