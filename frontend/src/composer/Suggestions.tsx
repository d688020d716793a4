import { useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import popupStyles from "../ui/popup.module.css";
import { ProblemText } from "../ui/Status";
import type { Offer } from "./offers";
import styles from "./Suggestions.module.css";
import type { Suggesting } from "./useSuggestions";

/** The list above the composer. The focus stays in the text box. */
export function Suggestions({ id, open, offers, active, waiting, problem, choose, pick }: Suggesting) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.style.setProperty("--room", `${box.current.getBoundingClientRect().bottom}px`);
    box.current?.querySelector("[data-highlighted]")?.scrollIntoView({ block: "nearest" });
  });
  const title = t(open?.sign === "/" ? "suggestions.commands" : "suggestions.files");
  const nothing = offers.length === 0 && t(waiting ? "suggestions.searching" : "suggestions.noFiles");
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus where it is
    <div ref={box} data-popup className={styles.box} onMouseDown={(event) => event.preventDefault()}>
      <div id={id} role="listbox" aria-label={title} aria-busy={waiting} className={styles.list}>
        {offers.map((offer, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the text box has the keys
          <div
            key={offer.text}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-label={offer.label}
            aria-description={offer.detail}
            aria-selected={offer === active}
            data-highlighted={offer === active || undefined}
            className={popupStyles.item}
            title={offer.detail ?? offer.label}
            onMouseMove={(event) => (event.movementX || event.movementY) && choose(offer.text)}
            onClick={() => pick(offer)}
          >
            <Row offer={offer} />
          </div>
        ))}
      </div>
      {(problem || nothing) && (
        <p role="status" className={styles.note}>
          {problem ? <ProblemText problem={problem} /> : nothing}
        </p>
      )}
    </div>
  );
}

/** A path shows its name first, so that it is the folder that gives way. */
function Row({ offer }: { offer: Offer }) {
  const { icon: Icon, label, detail } = offer;
  const name = detail === undefined ? label.slice(0, -1).lastIndexOf("/") + 1 : 0;
  return (
    <>
      <Icon className="dim" />
      <span className={`${styles.name} clip`}>
        <Marked offer={offer} from={name} to={label.length} />
      </span>
      <span className="dim small grow clip">{detail ?? <Marked offer={offer} from={0} to={name} />}</span>
    </>
  );
}

function Marked({ offer: { label, positions }, from, to }: { offer: Offer; from: number; to: number }) {
  const runs = [];
  for (let start = from, end = from; start < to; start = end) {
    const matched = positions.includes(start);
    // A run never ends inside a surrogate pair.
    while (end < to && positions.includes(end) === matched) end += (label.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
    runs.push(matched ? <mark key={start}>{label.slice(start, end)}</mark> : label.slice(start, end));
  }
  return runs;
}
