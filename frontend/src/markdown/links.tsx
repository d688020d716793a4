import { type ReactNode, use } from "react";
import { Link } from "../ui/Link";
import text from "../ui/text.module.css";
import styles from "./Markdown.module.css";
import { OpenPlace, type Place, placeInCode, placeInLink } from "./place";

function PlaceLink({ place, children }: { place?: Place; children: ReactNode }) {
  const open = use(OpenPlace);
  if (!open || !place) return children;
  return (
    <button type="button" className={`${text.link} ${styles.place}`} title={place.path} onClick={() => open(place)}>
      {children}
    </button>
  );
}

export function InlineCode({ code }: { code: string }) {
  return (
    <PlaceLink place={placeInCode(code)}>
      <code>{code}</code>
    </PlaceLink>
  );
}

/** A link to the web or into the project. Code within it leads nowhere of its own. */
export function AnyLink({ to, children }: { to: string; children: ReactNode }) {
  const place = placeInLink(to);
  const words = <OpenPlace value={undefined}>{children}</OpenPlace>;
  return place ? <PlaceLink place={place}>{words}</PlaceLink> : <Link to={to}>{words}</Link>;
}
