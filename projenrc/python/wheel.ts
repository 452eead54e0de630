// Adds _dicts.py to the Python source that jsii-pacmak wrote, and builds the wheel from it.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PROJECT = 'dist/python';
const MODULE = 'cdk8s_preprovisioned';
const SOURCE = join(PROJECT, 'src', MODULE);

/** It stands below every class of a module, and hides the module's private names. */
const PUBLISH = '\npublication.publish()\n';

copyFileSync(join(__dirname, '_dicts.py'), join(SOURCE, '_dicts.py'));
for (const path of readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })) {
  if (!path.endsWith('__init__.py') || path.startsWith('_jsii')) continue;
  const code = readFileSync(join(SOURCE, path), 'utf8');
  if (!code.includes(PUBLISH)) throw new Error(`jsii-pacmak's ${path} no longer calls publication.publish()`);
  const hook = `\nfrom ${MODULE}._dicts import accept_dicts as _accept_dicts\n\n_accept_dicts(globals())\n`;
  writeFileSync(join(SOURCE, path), code.replace(PUBLISH, hook + PUBLISH));
}

const environment = mkdtempSync(join(tmpdir(), 'wheel-'));
try {
  const python = join(environment, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  execFileSync('python3', ['-m', 'venv', environment], { stdio: 'inherit' });
  execFileSync(python, ['-m', 'pip', 'wheel', '--no-deps', '--wheel-dir', '.', '.'], {
    cwd: PROJECT,
    stdio: 'inherit',
  });
} finally {
  rmSync(environment, { recursive: true, force: true });
}
