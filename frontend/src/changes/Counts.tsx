import { number } from "../i18n/format";

/** The lines that were added and removed. */
export function Counts({ of: { added, removed } }: { of: { added: number; removed: number } }) {
  return (
    <>
      {added > 0 && (
        <span className="toned small" data-tone="ok">
          +{number(added)}
        </span>
      )}{" "}
      {removed > 0 && (
        <span className="toned small" data-tone="bad">
          -{number(removed)}
        </span>
      )}
    </>
  );
}
