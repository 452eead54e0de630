import { check } from './check';
import type { Command } from './command';

export const COMMANDS: Readonly<Record<string, Command>> = { check };
