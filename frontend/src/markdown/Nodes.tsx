// biome-ignore-all lint/suspicious/noArrayIndexKey: a piece of a text has no identity but its place
import { characterEntities } from "character-entities";
import { Image, Square, SquareCheck } from "lucide-react";
import type { MarkedToken, Token, Tokens } from "marked";
import { createElement, memo, type ReactNode } from "react";
import { Link } from "../ui/Link";
import { CodeBlock } from "./CodeBlock";
import { AnyLink, InlineCode } from "./links";
import styles from "./Markdown.module.css";

/** With `growing`, the last of the tokens is still being written. */
export function Nodes({ tokens, growing }: { tokens: Token[]; growing?: boolean }) {
  return (tokens as MarkedToken[]).map((token, place) => (
    <Node key={place} token={token} growing={Boolean(growing) && place === tokens.length - 1} />
  ));
}

const Node = memo(function Node({ token, growing }: { token: MarkedToken; growing: boolean }): ReactNode {
  const children = "tokens" in token && token.tokens && <Nodes tokens={token.tokens} growing={growing} />;
  switch (token.type) {
    case "paragraph":
      return <p dir="auto">{children}</p>;
    case "heading":
      return createElement(`h${Math.min(token.depth + 1, 6)}`, null, children); // h1 is the screen's
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return createElement(token.type, null, children);
    case "hr":
    case "br":
      return createElement(token.type);
    case "list":
      return <List list={token} growing={growing} />;
    case "checkbox":
      return token.checked ? <SquareCheck role="img" aria-label="☑" /> : <Square role="img" aria-label="☐" />;
    case "table":
      return <Table table={token} />;
    case "code":
      return <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0] ?? ""} growing={growing} />;
    case "codespan":
      return <InlineCode code={token.text} />;
    case "link":
      return <AnyLink to={token.autolink ? token.href : decode(token.href)}>{children}</AnyLink>;
    case "image":
      return (
        <Link to={decode(token.href)}>
          <Image /> {token.text || token.href}
        </Link>
      );
    case "html":
      if (/^<br\s*\/?>$/i.test(token.text)) return <br />; // the only way to break a line in a table
      return token.block ? <p>{token.text.trimEnd()}</p> : token.text;
    case "text":
      return children || decode(token.raw);
    case "escape":
      return token.text;
    default:
      return null;
  }
});

function List({ list, growing }: { list: Tokens.List; growing: boolean }) {
  const items = list.items.map((item, place) => (
    <ListItem key={place} item={item} growing={growing && place === list.items.length - 1} />
  ));
  return list.ordered ? <ol start={Number(list.start)}>{items}</ol> : <ul>{items}</ul>;
}

// A growing list is parsed anew each time, so its earlier items are recognised by their source.
const ListItem = memo(
  ({ item, growing }: { item: Tokens.ListItem; growing: boolean }) => (
    <li className={item.task ? styles.task : undefined}>
      <Nodes tokens={item.tokens} growing={growing} />
    </li>
  ),
  (a, b) =>
    a.item.raw === b.item.raw && a.item.loose === b.item.loose && a.growing === b.growing && !a.item.raw.includes("]"),
);

function Table({ table }: { table: Tokens.Table }) {
  const row = (cells: Tokens.TableCell[]) =>
    cells.map((cell, place) =>
      createElement(
        cell.header ? "th" : "td",
        { key: place, "data-align": cell.align },
        <Nodes tokens={cell.tokens} />,
      ),
    );
  return (
    <div className={styles.table}>
      <table>
        <thead>
          <tr>{row(table.header)}</tr>
        </thead>
        <tbody>
          {table.rows.map((cells, place) => (
            <tr key={place}>{row(cells)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function decode(text: string): string {
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|(\w+));/gi, (entity, digits?: string, name = "") => {
    if (digits === undefined) return Object.hasOwn(characterEntities, name) ? String(characterEntities[name]) : entity;
    const point = Number(`0${digits}`);
    return point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : "\ufffd";
  });
}
