import { Autocomplete } from "@base-ui/react/autocomplete";
import { Dialog } from "@base-ui/react/dialog";
import { Search } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Sidebar as Listing } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { chordLabel } from "../ui/keys";
import popupStyles from "../ui/popup.module.css";
import { ProblemNotice } from "../ui/Status";
import { type Entry, find, type Section } from "./entries";
import styles from "./Palette.module.css";
import { useHits } from "./useHits";

/** Finds an action, a conversation or a project by name, and words in any conversation. */
export function Palette({ listing, onClose }: { listing: Listing; onClose(): void }) {
  const { t } = useTranslation();
  const [query, setQuery] = useState("");
  // The list stays as it was on opening, so that nothing moves under the cursor while other conversations work.
  const [frozen] = useState(listing);
  const { hits, problem, pending } = useHits(query);
  const sections = useMemo(() => find(frozen, query, hits), [frozen, query, hits]);

  function choose({ run }: Entry) {
    onClose();
    attempt(Promise.resolve(run()));
  }

  const row = (entry: Entry) => (
    <Autocomplete.Item
      key={entry.key}
      value={entry}
      className={`${popupStyles.item} ${styles.row}`}
      onClick={() => choose(entry)}
    >
      <entry.icon className="dim" />
      <span className="grow clip">{entry.label}</span>
      <span className={`${styles.aside} dim small clip`} aria-hidden={entry.chord !== undefined}>
        {entry.chord ? chordLabel(entry.chord) : entry.detail}
      </span>
      {entry.snippet && (
        <span className={`${styles.snippet} dim small`}>
          {entry.snippet.before}
          <mark>{entry.snippet.match}</mark>
          {entry.snippet.after}
        </span>
      )}
    </Autocomplete.Item>
  );

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className={popupStyles.backdrop} />
        <Dialog.Popup data-popup aria-label={t("palette.title")} className={styles.palette}>
          <Autocomplete.Root
            inline
            open
            autoHighlight="always"
            keepHighlight
            mode="none"
            items={sections}
            value={query}
            onValueChange={setQuery}
            itemToStringValue={(entry: Entry) => entry.label}
          >
            <div className={styles.search}>
              <Search />
              <Autocomplete.Input aria-label={t("palette.title")} placeholder={t("palette.hint")} spellCheck={false} />
            </div>
            <Autocomplete.Empty>
              {!problem && <p className={styles.none}>{t(pending ? "palette.searching" : "palette.none")}</p>}
            </Autocomplete.Empty>
            <Autocomplete.List className={styles.list}>
              {({ label, items }: Section) => (
                <Autocomplete.Group key={label} items={items}>
                  <Autocomplete.GroupLabel className={popupStyles.label}>{label}</Autocomplete.GroupLabel>
                  <Autocomplete.Collection>{row}</Autocomplete.Collection>
                </Autocomplete.Group>
              )}
            </Autocomplete.List>
            {problem && (
              <div className={styles.problem}>
                <ProblemNotice problem={problem} />
              </div>
            )}
          </Autocomplete.Root>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
