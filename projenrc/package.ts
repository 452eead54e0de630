import type { cdk8s } from 'projen';

/** Decides what the npm package holds and exposes, and what git leaves out. */
export function configurePackage(project: cdk8s.ConstructLibraryCdk8s): void {
  project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');
  project.package.addField('files', ['.jsii', 'bin', 'crds', 'lib/bundle', 'lib/**/*.d.ts', 'validators']);
  project.package.addField('exports', {
    '.': { types: './lib/src/index.d.ts', default: './lib/bundle/index.js' },
    './package.json': './package.json',
    './crds/*': './crds/*',
  });
  // The same specifier reaches the precompiled validators from src/ and from lib/bundle/.
  project.package.addField('imports', { '#validators/*': './validators/*.js' });
  project.addGitIgnore('/validators/');
  project.addGitIgnore('/examples/**/dist/');
  project.addGitIgnore('/examples/languages/target/');
  project.addGitIgnore('/examples/languages/go.sum');
  project.gitignore.include('/test/released/api/.jsii');
  project.gitattributes.addAttributes('/test/released/**', '-text');
  project.gitattributes.addAttributes('/imports/**', 'linguist-generated');
  project.gitattributes.addAttributes('/crds/**', 'linguist-generated');
}
