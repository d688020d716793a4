import styles from "./text.module.css";

const invisible = /((?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

const codePoint = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** A command or path exactly as the computer reads it: left to right, with nothing unseen. */
export function Literal({ text, className = "" }: { text: string; className?: string }) {
  return (
    <code className={`${styles.literal} ${className}`}>
      {text.split(invisible).map((piece, place) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: pieces of one text have only their place
        place % 2 === 0 ? piece : <mark key={place}>{codePoint(piece)}</mark>,
      )}
    </code>
  );
}
