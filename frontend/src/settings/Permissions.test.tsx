import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Rule } from "../api/generated";
import { backend } from "../testing/backend";
import { Permissions } from "./Permissions";

test.each<[Rule, string, string]>([
  [{ text: "go test *", family: true }, "go test *", "The whole family"],
  [{ kind: "host", text: "go.dev" }, "go.dev", "Reading pages from this site"],
  [{ kind: "mcp", text: "notes__find", server: "x" }, "notes__find", "This one MCP tool"],
  [{ kind: "mcp", text: "notes *", family: true, server: "x" }, "notes", "Every tool of this MCP server"],
])("the grant %j says what it covers", async (rule, name, covers) => {
  backend({ grants: () => [{ project: "/code/shop", mode: "agent", rule }] });
  render(<Permissions />);
  expect((await screen.findByRole("heading", { name })).nextSibling?.textContent).toBe(`${covers} · Agent`);
});
