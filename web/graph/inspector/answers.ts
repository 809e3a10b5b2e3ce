import type { callers } from '../../../src/questions/code/callers.ts';
import type { impact } from '../../../src/questions/code/impact.ts';
import type { node } from '../../../src/questions/code/node.ts';
import type { Answered, DataOf } from '../../api.ts';
import type { Moves } from '../moves.ts';

export type Described = DataOf<typeof node>;
export type Callers = DataOf<typeof callers>;
export type Impact = DataOf<typeof impact>;

/** What every tab of the inspector is given. */
export interface TabProps {
  about: Described['results'][number];
  evidence: Answered<Described>['evidence'];
  moves: Moves;
}
