import type { IConstruct } from 'constructs';
import type { UnknownProp } from '../../../core/prop-shape';
import { Context } from '../../../manifests/context';
import { type IRule, Severity } from '../../rule';

const unknownProps = new Context<readonly UnknownProp[]>();

export function noteUnknownProps(object: IConstruct, props: readonly UnknownProp[]): void {
  if (props.length > 0) unknownProps.attach(object, props);
}

/** Only a warning, since a subclass may pass its own props on with the rest. */
export const unknownProp: IRule = {
  id: 'unknown-prop',
  severity: Severity.WARNING,
  summary: 'A construct knows every prop that it is given, even where no compiler looks.',
  check: (manifests) =>
    (unknownProps.isUsed ? manifests.objects : []).flatMap((object) =>
      (unknownProps.on(object._source.construct) ?? []).map(({ path, similar }) => ({
        object,
        field: '',
        message: `There is no prop ${path}, so it has no effect.`,
        fix: similar ? `Did you mean ${similar}?` : 'Remove it, or move it to where the API reference lists it.',
      })),
    ),
};
