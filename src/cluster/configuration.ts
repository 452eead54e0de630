import type { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { settingsOf } from '../checks/app-settings';
import { noteProblems, type PropProblem, replaceProblems } from '../core/prop-problems';
import { type Fields, noteUnknownProps, struct, within } from '../core/prop-shape';
import { callerOf } from '../support/user-error';
import { type Merged, mergeSettings, NO_SETTINGS, relabelled, sharedFiles } from './node/merge';
import type { NodeOptions, PoolSettings } from './node/node-options';
import type { Clash } from './node/setup';

/** The node settings of one construct: a copy of its props, and what each call of `configure()` has added. */
export class Configuration<T extends NodeOptions> {
  public merged: Merged<T>;
  public readonly followers: (() => void)[] = [];
  private calls = 0;

  constructor(
    private readonly owner: IConstruct,
    private readonly fields: Fields<T>,
    props: T,
  ) {
    const origin = { isProps: true, describe: (): string => `the props of ${owner.node.path}` };
    this.merged = mergeSettings(NO_SETTINGS as Merged<T>, this.known(props), origin);
  }

  public get value(): T {
    return this.merged.value;
  }

  /** Adds the options of one call of `method`, or none of them if it throws. Mistakes become findings on `object`. */
  public add(method: (options: T) => void, options: T, object: ApiObject): void {
    const [call, findCaller, before] = [++this.calls, callerOf(method), this.merged];
    const describe = (): string => {
      const caller = findCaller();
      return `configure() call ${call} on ${this.owner.node.path}${caller ? ` (${caller})` : ''}`;
    };
    within(this.owner, () => {
      const unknown = within('configure()', () => struct(this.fields)(options, ''));
      try {
        this.update(mergeSettings(before, this.known(options), { isProps: false, describe }));
      } catch (error) {
        this.update(before);
        throw error;
      }
      // No subclass passes its own props on to this call, so a key that it does not take is always a mistake.
      noteUnknownProps(
        object,
        unknown.map((each) => ({
          ...each,
          path: `${each.path} in ${describe()}`,
          isNearMiss: each.isNearMiss || each.path in options,
        })),
      );
    });
    noteProblems(object, this.merged.conflicts);
    // A conflict changes no object, so the checks would not see that they must run again.
    settingsOf(this.owner.node.root).revision++;
  }

  private update(merged: Merged<T>): void {
    this.merged = merged;
    this.followers.forEach((follow) => follow());
  }

  private known(options: T): T {
    const known: Partial<T> = {};
    for (const key in this.fields) if (options[key] !== undefined) known[key] = options[key];
    return known as T;
  }
}

/** What a pool makes of its stack's settings and its own. It is made again whenever either changes. */
export class Following<S extends NodeOptions, T extends PoolSettings, M extends { problems: readonly Clash[] }> {
  public model: M;

  constructor(
    private readonly stack: Configuration<S>,
    private readonly own: Configuration<T>,
    private readonly build: (stack: S, own: T) => M,
  ) {
    this.model = this.built();
  }

  /** Starts to follow, and keeps the model's problems noted on `object`. */
  public reportOn(object: ApiObject): void {
    noteProblems(object, this.model.problems);
    const follow = (): void => {
      const { problems } = this.model;
      this.model = this.built();
      replaceProblems(object, problems, this.model.problems);
    };
    this.stack.followers.push(follow);
    this.own.followers.push(follow);
  }

  private built(): M {
    const { files, conflicts } = sharedFiles(this.stack.merged, this.own.merged);
    const model = this.build(this.stack.value, { ...this.own.value, files });
    return {
      ...model,
      problems: [
        ...conflicts,
        ...relabelled(this.stack.merged, this.own.merged),
        ...model.problems.map((each) => this.withOrigins(each)),
      ],
    };
  }

  private withOrigins({ between = [], ...problem }: Clash): PropProblem {
    const origins = between.flatMap(
      (key) => this.own.merged.origins.get(key) ?? this.stack.merged.origins.get(key) ?? [],
    );
    if (origins.length < 2 || origins.every(({ isProps }) => isProps)) return problem;
    const [first, second] = origins.map((origin) => origin.describe());
    return { ...problem, message: `${problem.message} The first comes from ${first}, and the second from ${second}.` };
  }
}
