import { adopt } from './adopt';
import { check } from './check';
import type { Command } from './command';
import { graph } from './graph';
import { images } from './images';
import { plan } from './plan';

export const COMMANDS: Readonly<Record<string, Command>> = { check, plan, graph, images, adopt };
