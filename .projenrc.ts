import { cdk8s, javascript, release } from 'projen';
import { configureLanguages } from './projenrc/languages';
import { configurePackage } from './projenrc/package';
import { configureTasks } from './projenrc/tasks';

const project = new cdk8s.ConstructLibraryCdk8s({
  name: 'cdk8s-preprovisioned',
  description: 'cdk8s constructs for Cluster API on pre-provisioned hosts, OLM v1 operators and DRA devices',
  keywords: ['cdk8s', 'kubernetes', 'cluster-api', 'nkp', 'konvoy', 'olm', 'dra', 'gitops'],
  author: 'The cdk8s-preprovisioned authors',
  authorAddress: 'https://example.com/cdk8s-preprovisioned',
  authorOrganization: true,
  repositoryUrl: 'https://example.com/cdk8s-preprovisioned.git',
  defaultReleaseBranch: 'main',
  projenrcTs: true,
  packageManager: javascript.NodePackageManager.NPM,
  minNodeVersion: '20.16.0',
  projenVersion: '0.104.9',
  jsiiVersion: '~6.0.25',
  typescriptVersion: '~6.0.0',
  cdk8sVersion: '2.70.0',
  constructsVersion: '10.5.0',

  entrypoint: 'lib/bundle/index.js',
  entrypointTypes: 'lib/src/index.d.ts',
  tsconfig: {
    compilerOptions: { rootDir: '.', inlineSourceMap: false, inlineSources: false },
    include: ['imports/**/*.ts', 'schemas/**/*.ts'],
  },
  bin: { 'cdk8s-preprovisioned': 'bin/cdk8s-preprovisioned' },
  autoDetectBin: false,
  sampleCode: false,
  npmignoreEnabled: false,

  bundledDeps: [
    '@bufbuild/cel@^0.6.2',
    // A peer of the CEL library, which npm would not bundle by itself.
    '@bufbuild/protobuf@^2.6.2',
    'ajv@^8.20.0',
    'csv-parse@^7',
    'diff@^10',
    'fastest-levenshtein@^1',
    'ipaddr.js@^2',
    'js-yaml@^4.3.3',
    'whatwg-encoding@^3.1.1',
  ],
  devDeps: [
    '@swc/core@^1',
    '@swc/jest@^0.2',
    '@types/jest@^30',
    '@types/js-yaml@^4',
    '@types/whatwg-encoding@^2',
    'cdk8s-cli@2.207.60',
    'cdk8s-plus-33@^2.5',
    'esbuild@^0.28',
    'eslint@^9',
    'fast-check@^4',
    'jest@^30',
    'json2jsii@0.5.19',
    'prettier@^3',
    'tsx@^4',
    'typescript-eslint@^8',
  ],

  // ESLint, Prettier and jest have their own files at the top of the project.
  eslint: false,
  jest: false,
  docgen: false,

  // The packages are on no registry, so a release is a GitHub release.
  githubOptions: { mergify: false, pullRequestLint: false },
  pullRequestTemplate: false,
  depsUpgrade: false,
  buildWorkflowOptions: { mutableBuild: false },
  releaseToNpm: false,
  // Later releases need Node 22.
  bumpPackage: 'commit-and-tag-version@^12',
  releaseTrigger: release.ReleaseTrigger.workflowDispatch(),
});

// Later releases of rosetta need Node 22, and pacmak's version is the lowest jsii runtime that the packages accept.
project.addDevDeps('jsii-rosetta@6.0.17', 'jsii-pacmak@1.139.0', 'jsii-diff@1.143.0');
project.deps.removeDependency('ts-node');

configurePackage(project);
configureTasks(project);
configureLanguages(project);
project.synth();
