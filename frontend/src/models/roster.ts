import { api } from "../api/bridge";
import type { Model, Overview } from "../api/generated";
import { usePart } from "../api/store";
import { mirror } from "../api/watch";

/** The user's providers and models. Every control reads this one copy, so a change shows everywhere at once. */
export const roster = mirror(api.models);

export const allModels = (overview?: Overview): Model[] =>
  overview?.providers.flatMap((provider) => provider.models) ?? [];

export const useOverview = () => usePart(roster, (state) => state.value);

/** The model with an id, or the default one for "". */
export function useModel(id: string): Model | undefined {
  return usePart(roster, ({ value }) => allModels(value).find((model) => model.id === (id || value?.default)));
}

/** Whether every word of a query is in a model's name or its provider's. */
export function matches(model: Model, query: string): boolean {
  const names = `${model.label} ${model.id}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => names.includes(word));
}
