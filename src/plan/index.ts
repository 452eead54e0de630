export { type FieldEdit, Impact, type PlannedChange, type Risk, type SupersededTemplate } from './change';
export type { PlanGate } from './gate';
export { Plan, type PlanOptions } from './plan';
