import type { cdk8s, Task } from 'projen';

/** Defines what `npm run` offers. */
export function configureTasks(project: cdk8s.ConstructLibraryCdk8s): void {
  project.tasks.addEnvironment('CDK8S_CHECK_UPGRADE', 'false');
  project.tasks.addEnvironment('JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION', '20');
  project.defaultTask?.reset('tsx .projenrc.ts');

  project.addTask('generate', {
    description: 'Generate imports/, crds/ and the generated pages of docs/',
    steps: [
      { exec: 'tsx projenrc/generate.ts' },
      { spawn: 'compile' },
      { exec: 'tsx projenrc/rule-reference.ts' },
      { exec: 'tsx projenrc/risk-reference.ts' },
      { exec: 'tsx projenrc/cli-reference.ts' },
      { exec: 'tsx projenrc/api-reference.ts' },
    ],
  });
  project.addTask('generate:settings', {
    description: 'Ask the real programs for their flags, gates and plugins',
    exec: 'tsx test/conformance/settings/generate.ts',
  });
  project.addTask('generate:images', {
    description: 'Ask each real kubeadm for the tags of its images',
    exec: 'tsx test/conformance/images/generate.ts',
  });
  project.addTask('generate:built-in', {
    description: 'Ask the real servers for the fields of the built-in kinds',
    exec: 'tsx test/conformance/built-in/generate.ts',
  });
  const validators = project.addTask('validators', {
    description: 'Precompile the schema validators',
    exec: 'tsx projenrc/validators.ts',
  });
  project.compileTask.reset('jsii --silence-warnings=reserved-word');
  project.compileTask.exec('tsx projenrc/bundle.ts');
  project.compileTask.spawn(validators);
  // lib/ is not committed, so an install from git has to build it.
  project.package.setScript('prepare', 'projen compile');

  project.testTask.reset('jest --selectProjects unit', { receiveArgs: true });
  project.addTask('test:thorough', {
    description: 'Run the slow tests that need only Node',
    exec: 'jest --selectProjects thorough',
    receiveArgs: true,
  });
  project.addTask('test:conformance', {
    description: 'Test against real Kubernetes control planes on loopback',
    exec: 'jest --selectProjects conformance',
    receiveArgs: true,
  });
  project.addTask('test:controllers', {
    description: "Test against Cluster API, Flux and Argo CD's sync engine, in a network with only loopback",
    exec: 'tsx test/controllers/run.ts',
    receiveArgs: true,
  });
  project.addTask('test:devices', {
    description: 'Allocate devices with the real scheduler of every Kubernetes minor from 1.30 to 1.34',
    exec: 'jest --selectProjects conformance --testPathPatterns conformance/devices',
    env: { DRA_MINORS: '1.30,1.31,1.32,1.33,1.34' },
  });
  project.addTask('bench', { description: 'Measure speed', exec: 'tsx bench/run.ts', receiveArgs: true });
  project.addTask('example', {
    description: 'Synthesize the quick start',
    exec: 'tsx main.ts',
    cwd: 'examples/quick-start',
  });
  project.addTask('lint', {
    description: 'Run ESLint, Prettier and the type checker',
    steps: [{ exec: 'eslint .' }, { exec: 'prettier --check --log-level warn .' }, { exec: 'tsc --noEmit' }],
  });
  project.addTask('format', { description: 'Format the code', exec: 'prettier --write --log-level warn .' });

  project.tasks.tryFind('compat')?.reset('jsii-diff test/released/api . --default-stability stable --error-on all');
  project.postCompileTask.spawn(project.tasks.tryFind('compat') as Task);
  project.addTask('compat:record', {
    description: 'Record the compiled API as released, so that compat guards what was added too',
    exec: 'tsx projenrc/api-baseline.ts',
  });
}
