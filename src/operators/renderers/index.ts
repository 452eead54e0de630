import type { Release } from '../../inputs/olm/releases';
import type { Renderer } from './renderer';
import { v1 } from './v1';
import { v1alpha1 } from './v1alpha1';

export const RENDERERS: Readonly<Record<Release['api'], Renderer>> = { v1, v1alpha1 };
