import { parseAsString, useQueryStates } from "nuqs";

type Values = Record<string, string | null | undefined>;

/** What the grid and the filters share. */
export type ListControls = {
  values: Values;
  filtered: boolean;
  /** Changes when the filters do, and not with the page or the order. */
  filterKey: string;
  /** Any change but the cursor's goes back to the first page. */
  set: (values: Values) => void;
  clear: () => void;
};

/** `input` is for the list operation; `filter` is the same without the page and the order. */
export type ListState<Input> = ListControls & { input: Input; filter: Input };

/**
 * A list's filters, order and page, kept in the URL under the API's own names. The API checks the values.
 * A second list on the same page takes a `prefix`.
 */
export function useListState<Input extends object = { cursor?: string }>(
  filters: readonly (keyof Input & string)[] = [],
  prefix = "",
): ListState<Partial<Input>> {
  const names = [...filters, "sort", "cursor"];
  const [values, setValues] = useQueryStates(Object.fromEntries(names.map((name) => [name, parseAsString])), {
    urlKeys: Object.fromEntries(names.map((name) => [name, prefix + name])),
  });
  const pick = (keys: readonly string[]): Partial<Input> =>
    Object.fromEntries(keys.filter((key) => values[key]).map((key) => [key, values[key]])) as Partial<Input>;
  const filter = pick(filters);

  function set(changes: Values): void {
    const next = Object.entries({ cursor: null, ...changes }).map(([name, value]) => [name, value || null]);
    void setValues(Object.fromEntries(next), { history: "cursor" in changes ? "push" : "replace" });
  }

  return {
    values,
    filter,
    input: pick(names),
    filtered: Object.keys(filter).length > 0,
    filterKey: JSON.stringify(filter),
    set,
    clear: () => set(Object.fromEntries(filters.map((name) => [name, null]))),
  };
}
