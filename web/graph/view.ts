// A view is all that an address of /graph says.
import { useMemo } from 'react';
import { inProject, useParams } from '../address.ts';

export interface View {
  /** Selected, and shown in the inspector. */
  node?: string;
  open?: string[];
  /** Opened all the way. */
  deep?: string[];
  /** Kinds that are filtered out. */
  hide?: string[];
  /** The node whose change is traced. */
  impact?: string;
  /** In place of the map: this node and its neighbours. */
  around?: string;
  /** In place of the map: the evidence of one answer. */
  chat?: string;
  turn?: string;
}

export function useView(): View {
  const params = useParams();
  return useMemo(
    () => ({
      ...Object.fromEntries(
        ['node', 'impact', 'around', 'chat', 'turn'].map((key) => [key, params.get(key) ?? undefined]),
      ),
      ...Object.fromEntries(['open', 'deep', 'hide'].map((key) => [key, params.getAll(key)])),
    }),
    [params],
  );
}

export const addressOf = (view: View): string => inProject('/graph', { ...view });

export const isMap = ({ around, chat }: View): boolean => !around && !chat;
