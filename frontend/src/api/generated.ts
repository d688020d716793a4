// Generated from the Go types by `go generate ./app`. Do not edit.

export type API = "anthropic" | "gemini" | "ollama" | "openai-chat" | "openai-responses";

export interface Access {
  path: string;
  write?: boolean;
  reason: AccessReason;
  folder?: string;
  detail?: string;
}

export type AccessReason = "git" | "kosmo" | "plan" | "outside" | "secret" | "mcp" | "host";

export type Activity = "asking" | "idle" | "working";

export interface Attachment {
  id: string;
  name: string;
  mime: string;
  bytes: number;
}

export type Caution = "destructive" | "discards" | "dynamic" | "privileged" | "system" | "unparsed";

export interface Change {
  path: string;
  before: string;
  after: string;
  whole?: boolean;
  diff: Diff;
}

export interface ChangeSet {
  number: number;
  undo?: boolean;
  title: string;
  at: string;
}

export interface Changes {
  sets: ChangeSet[];
  files: UndoChanged[];
}

export type Choice = "always" | "continue" | "deny" | "family" | "once" | "revise" | "skip" | "file" | "folder" | "whitespace";

export interface CommandPart {
  text: string;
  caution?: Caution;
}

export interface Connection {
  id?: string;
  api?: API;
  baseUrl?: string;
  key?: string;
}

export interface Context {
  used: number;
  window: number;
  estimated?: boolean;
  parts: ContextParts;
}

export interface ContextParts {
  instructions: number;
  tools: number;
  messages: number;
  results: number;
}

export interface Dashboard {
  version: number;
  waiting: Glance[];
  working: Glance[];
  days: Day[];
}

export interface Day {
  day: string;
  models: Used[];
}

export interface Diff {
  hunks: string;
  added: number;
  removed: number;
  clipped?: boolean;
}

export interface Draft {
  title: string;
  summary?: string;
  steps: PlanStep[];
}

export interface Ending {
  status: TurnStatus;
  mode: Mode;
  problem?: Problem;
  facts: Facts;
  set: number;
}

export interface Evidence {
  ref: string;
  kind: EvidenceKind;
  path?: string;
  query?: Query;
  matches?: number;
  command?: string;
  seenAt?: string;
  status: Freshness;
  whitespace?: boolean;
  written?: boolean;
  hash: string;
  unseen?: boolean;
  outdated?: boolean;
  rerun?: string;
}

export type EvidenceKind = "command" | "file" | "search" | "unknown";

export interface Excerpt {
  path: string;
  from: number;
  lines: string[];
}

export interface Facts {
  files?: string[];
  lastRun?: Run;
  spent: Spend;
}

export interface FileChange {
  path: string;
  before: string;
  after: string;
  beforeMode?: FileMode;
  afterMode?: FileMode;
  byCommand?: boolean;
}

export interface FileMatch {
  path: string;
  positions: number[];
}

export type FileMode = number;

export interface Finding {
  ref: string;
  kind: EvidenceKind;
  path?: string;
  query?: Query;
  matches?: number;
  command?: string;
  seenAt?: string;
  status: Freshness;
  whitespace?: boolean;
  written?: boolean;
  hash: string;
  unseen?: boolean;
  outdated?: boolean;
  rerun?: string;
  found: string;
  diff?: Diff;
}

export type Freshness = "changed" | "fresh" | "missing" | "stale";

export type Gap = "evicted" | "failed" | "git" | "ignored" | "large" | "limit" | "secret" | "unchecked";

export interface GitFile {
  path: string;
  status: GitStatus;
  from?: string;
  added: number;
  removed: number;
  binary?: boolean;
  secret?: boolean;
  omitted?: GitOmission;
}

export type GitOmission = "excess" | "large" | "link" | "repository" | "unreadable";

export type GitStatus = "added" | "conflicted" | "deleted" | "modified" | "renamed" | "untracked";

export interface Glance {
  id: string;
  project: string;
  title: string;
  updated: string;
  activity: Activity;
  unread?: boolean;
  standing?: Standing;
  question?: Question;
  plan?: string;
  revision?: number;
  started?: string;
  doing?: ToolUse;
}

export interface Grant {
  project: string;
  mode: Mode;
  rule: Rule;
}

export interface Headings {
  files: string;
  evidence: string;
  background: string;
}

export interface Hotkey {
  keys: string;
  global: boolean;
  command: string;
  problem?: Problem;
}

export interface Item {
  index: number;
  kind: ItemKind;
  text?: string;
  attachments?: Attachment[];
  steered?: boolean;
  open?: boolean;
  millis?: number;
  tool?: ToolUse;
  ending?: Ending;
  plan?: PlanEntry;
  undo?: UndoEntry;
  shrank?: Shrinking;
}

export type ItemKind = "ending" | "plan" | "reasoning" | "summary" | "text" | "tool" | "undo" | "user" | "void";

export interface Job {
  job: number;
  command: string;
  started: string;
}

export type KeySource = "memory" | "environment" | "keyring" | "none";

export type Level = "auto" | "high" | "low" | "max" | "medium" | "minimal" | "off" | "xhigh";

export interface McpServerStatus {
  name: string;
  source: McpSource;
  command?: string;
  url?: string;
  details: string[];
  enabled: boolean;
  state: McpState;
  problem?: Problem;
  log?: string;
  unsaved: string[];
  tools: McpToolStatus[];
  tokens: number;
}

export type McpSource = "config" | "project";

export type McpState = "failed" | "needsConsent" | "needsProject" | "off" | "ready" | "starting";

export interface McpToolStatus {
  name: string;
  description: string;
  tokens: number;
}

export type Mode = "agent" | "chat" | "plan";

export interface Model {
  id: string;
  provider: string;
  name: string;
  label: string;
  tools: boolean;
  images: boolean;
  context: number;
  maxOutput?: number;
  reasoning: Reasoning;
  levels: Level[];
  level: Level;
  saved?: Level;
  price?: Price;
}

export interface Models {
  version: number;
  providers: Provider[];
  default: string;
  chosen: boolean;
  searching: boolean;
  language: string;
  config: string;
  problem?: Problem;
  ollama: Ollama;
}

export interface Ollama {
  installed: boolean;
  running: boolean;
  suggested: string;
  bytes: number;
  pull?: Pull;
}

export interface OpenedEvidence {
  ref: string;
  kind: EvidenceKind;
  path?: string;
  query?: Query;
  matches?: number;
  command?: string;
  seenAt?: string;
  status: Freshness;
  whitespace?: boolean;
  written?: boolean;
  hash: string;
  unseen?: boolean;
  outdated?: boolean;
  rerun?: string;
  found: string;
  diff?: Diff;
  seen: string;
}

export type Outcome = "cut" | "errored" | "held" | "refused" | "skipped" | "succeeded" | "unknown";

export interface Overview {
  providers: Provider[];
  default: string;
  chosen: boolean;
  searching: boolean;
  language: string;
  config: string;
  problem?: Problem;
  ollama: Ollama;
}

export interface PastPlan {
  plan: Plan;
  diff?: Diff;
}

export type Phase = "approved" | "dropped" | "finished" | "proposed" | "superseded";

export interface Plan {
  revision: number;
  title: string;
  summary?: string;
  steps: PlanStep[];
  byUser?: boolean;
  phase: Phase;
  proposedAt: string;
  approvedAt?: string;
  progress: StepStatus[];
  evidence: Evidence[];
  hold?: Question;
  acceptsWhitespace?: boolean;
}

export interface PlanEntry {
  what: PlanMoment;
  at: string;
  revision: number;
  title: string;
  steps: number;
  step?: number;
  refs?: string[];
}

export type PlanMoment = "accepted" | "approved" | "dropped" | "edited" | "proposed" | "revise" | "skipped";

export interface PlanStep {
  title: string;
  detail?: string;
  files: string[];
  evidence: string[];
  background?: string[];
}

export interface Price {
  input: number;
  output: number;
  cached: number;
  cacheWrite: number;
}

export interface Problem {
  code: string;
  args?: Record<string, string>;
}

export interface Project {
  path: string;
  name: string;
  branch: string;
  missing: boolean;
  quick?: boolean;
}

export interface Provider {
  id: string;
  label: string;
  api: API;
  baseUrl: string;
  local: boolean;
  key: KeySource;
  needsKey: boolean;
  keyEnv?: string;
  keyPage?: string;
  removable: boolean;
  state: State;
  problem?: Problem;
  models: Model[];
}

export interface Pull {
  model: string;
  done: number;
  total: number;
}

export interface Query {
  pattern?: string;
  path?: string;
  glob?: string;
}

export interface Question {
  id: string;
  kind: QuestionKind;
  call: string;
  choices: Choice[];
  command?: string;
  folder?: string;
  parts?: CommandPart[];
  exact?: Rule[];
  family?: Rule[];
  access?: Access;
  step?: number;
  held?: number[];
  sharing?: number[];
  evidence?: Finding[];
  subject?: string;
}

export type QuestionKind = "access" | "command" | "evidence";

export interface Queued {
  id: string;
  text: string;
  attachments?: Attachment[];
  steering?: boolean;
}

export type Reasoning = "adjustable" | "always" | "none";

export interface Retrying {
  attempt: number;
  of: number;
  at: string;
  problem: Problem;
}

export interface Revision {
  revision: number;
  title: string;
  summary?: string;
  steps: PlanStep[];
  byUser?: boolean;
}

export interface Rule {
  text: string;
  family?: boolean;
  kind?: RuleKind;
  server?: string;
}

export type RuleKind = "" | "host" | "mcp";

export interface Run {
  command: string;
  exit?: number;
  job?: number;
  hash?: string;
}

export interface Scope {
  set?: number;
  fromItem?: number;
}

export interface Search {
  pattern?: string;
  path?: string;
  glob?: string;
  matches: number;
  hash: string;
}

export interface SearchHit {
  conversation: Summary;
  item: number;
  before: string;
  match: string;
  after: string;
}

export interface Servers {
  version: number;
  servers: McpServerStatus[];
  problems: Problem[];
}

export interface Shrinking {
  before: number;
  after: number;
  window: number;
}

export interface Sidebar {
  version: number;
  projects: Project[];
  conversations: Summary[];
  notice?: Problem;
}

export interface Signal {
  version: number;
  kind: SignalKind;
  conversation?: string;
  problem?: Problem;
}

export type SignalKind = "confirmQuit" | "focus" | "" | "open" | "problem";

export interface Skill {
  name: string;
  description: string;
  path: string;
  folder: string;
  user: boolean;
  manual: boolean;
}

export interface Snapshot {
  changes?: FileChange[];
  folders?: FileChange[];
  uncovered?: Uncovered[];
  shelf?: string;
  more?: string;
}

export interface Spend {
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
  reasoning?: number;
  estimated?: boolean;
  dollars: number;
  unpriced?: boolean;
}

export type Standing = "proposed" | "changed" | "held" | "approved";

export type State = "absent" | "checking" | "connected" | "failing";

export interface Status {
  id: string;
  project: string;
  title: string;
  updated: string;
  activity: Activity;
  unread?: boolean;
  standing?: Standing;
  mode: Mode;
  model: string;
  turn?: Turn;
  queue: Queued[];
  paused: boolean;
  question?: Question;
  jobs: Job[];
  context: Context;
  spent: Spend;
  plan?: Plan;
  abandoned?: Stretch[];
  recordings: number;
  compacting?: boolean;
  compactProblem?: Problem;
}

export type StepStatus = "done" | "held" | "pending" | "running" | "skipped";

export interface Stretch {
  from: number;
  to: number;
}

export interface Summary {
  id: string;
  project: string;
  title: string;
  updated: string;
  activity: Activity;
  unread?: boolean;
  standing?: Standing;
}

export type Surface = "assistant" | "widget";

export interface ToolUse {
  call: string;
  name: string;
  subject: string;
  outcome?: Outcome;
  live?: string;
  search?: Search;
  change?: Change;
  run?: Run;
}

export interface Turn {
  mode: Mode;
  model: string;
  started: string;
  retry?: Retrying;
  facts: Facts;
}

export type TurnStatus = "done" | "failed" | "interrupted";

export interface Uncovered {
  path: string;
  reason: Gap;
}

export interface UndoChanged {
  path: string;
  kind: UndoKind;
  byCommand?: boolean;
  binary?: boolean;
  evicted?: boolean;
  added: number;
  removed: number;
}

export interface UndoClash {
  path: string;
  why: UndoWhy;
  hash: string;
  edits: boolean;
  commands: boolean;
  both: boolean;
}

export interface UndoEntry {
  set: number;
  files: string[];
}

export type UndoKind = "created" | "deleted" | "modified";

export interface UndoPreview {
  edits: UndoChanged[];
  commands: UndoChanged[];
  folders: string[];
  conflicts: UndoClash[];
  uncovered: Uncovered[];
}

export interface UndoSelection {
  edits: boolean;
  commands: boolean;
  only?: string[];
  overwrite?: Record<string, string>;
}

export type UndoWhy = "blocked" | "between" | "since" | "byCommand" | "byEdit";

export interface Usage {
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
  reasoning?: number;
  estimated?: boolean;
}

export interface Used {
  model: string;
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
  reasoning?: number;
  estimated?: boolean;
  dollars: number;
  unpriced?: boolean;
}

export interface View {
  version: number;
  status: Status;
  total: number;
  items: Item[];
  reset: boolean;
}

export interface Api {
  changes(id: string, scope: Scope): Promise<Changes>;
  changeDiff(id: string, scope: Scope, path: string): Promise<Diff>;
  previewUndo(id: string, scope: Scope): Promise<UndoPreview>;
  latestTurn(id: string): Promise<Scope>;
  undo(id: string, scope: Scope, selection: UndoSelection): Promise<Snapshot>;
  rewind(id: string, item: number, selection: UndoSelection, text: string, attachments: Attachment[]): Promise<void>;
  uncommitted(project: string): Promise<GitFile[]>;
  uncommittedDiff(project: string, path: string): Promise<Diff>;
  newConversation(project: string): Promise<Summary>;
  rename(id: string, title: string): Promise<void>;
  markRead(id: string): Promise<void>;
  delete(id: string): Promise<void>;
  view(id: string, since: number): Promise<View>;
  items(id: string, from: number, to: number): Promise<Item[]>;
  output(id: string, index: number): Promise<string>;
  events(id: string): Promise<unknown[]>;
  send(id: string, text: string, attachments: Attachment[]): Promise<void>;
  sendToTurn(id: string, text: string, attachments: Attachment[]): Promise<void>;
  steer(id: string, messageID: string): Promise<void>;
  editQueued(id: string, messageID: string, text: string): Promise<void>;
  removeQueued(id: string, messageID: string): Promise<void>;
  stop(id: string): Promise<void>;
  resume(id: string): Promise<void>;
  retry(id: string): Promise<void>;
  answer(id: string, questionID: string, choice: Choice, reason: string): Promise<void>;
  setMode(id: string, mode: Mode): Promise<void>;
  setModel(id: string, modelID: string): Promise<void>;
  stopJob(id: string, job: number): Promise<void>;
  jobOutput(id: string, job: number): Promise<string>;
  draft(id: string): Promise<string>;
  saveDraft(id: string, text: string): Promise<void>;
  compact(id: string): Promise<void>;
  dashboard(since: number): Promise<Dashboard>;
  findFiles(project: string, query: string): Promise<FileMatch[]>;
  skills(project: string): Promise<Skill[]>;
  addAttachment(id: string, name: string, content: string): Promise<Attachment>;
  readAttachment(id: string, attachmentID: string): Promise<string>;
  readExcerpt(project: string, name: string, line: number): Promise<Excerpt>;
  openInEditor(project: string, name: string, line: number): Promise<void>;
  search(query: string): Promise<SearchHit[]>;
  markdown(id: string): Promise<string>;
  models(since: number): Promise<Models>;
  refreshModels(): Promise<void>;
  findModels(): Promise<Overview>;
  connect(connection: Connection): Promise<Provider>;
  testProvider(id: string): Promise<void>;
  disconnect(id: string): Promise<void>;
  setDefaultModel(modelID: string): Promise<void>;
  setLevel(modelID: string, level: Level): Promise<void>;
  setLanguage(language: string): Promise<void>;
  startOllama(): Promise<void>;
  pullModel(): Promise<void>;
  cancelPull(): Promise<void>;
  revision(id: string, revision: number, headings: Headings): Promise<PastPlan>;
  evidence(id: string, revision: number, ref: string): Promise<OpenedEvidence>;
  approve(id: string, revision: number): Promise<void>;
  editPlan(id: string, revision: number, draft: Draft): Promise<void>;
  dropPlan(id: string, revision: number): Promise<void>;
  resolveHold(id: string, holdID: string, choice: Choice): Promise<void>;
  rerunEvidence(id: string, ref: string): Promise<void>;
  sidebar(since: number): Promise<Sidebar>;
  openProject(path: string): Promise<Project>;
  removeProject(path: string): Promise<void>;
  relinkProject(path: string, newPath: string): Promise<void>;
  grants(): Promise<Grant[]>;
  revoke(grant: Grant): Promise<void>;
  preference(key: string): Promise<string>;
  setPreference(key: string, value: string): Promise<void>;
  servers(project: string, since: number): Promise<Servers>;
  addServers(pasted: string): Promise<string[]>;
  removeServer(name: string): Promise<void>;
  enableServer(project: string, name: string, on: boolean): Promise<void>;
  restartServer(project: string, name: string): Promise<void>;
  surfaceConversation(surface: Surface): Promise<Summary>;
  newSurfaceConversation(surface: Surface, project: string): Promise<Summary>;
  droppedFiles(): Promise<string[]>;
  copiedFiles(): Promise<string[]>;
  attachFile(id: string, path: string): Promise<Attachment>;
  signal(since: number): Promise<Signal>;
  pickFolder(title: string): Promise<string>;
  copy(text: string): Promise<void>;
  setZoom(factor: number): Promise<void>;
  saveDocument(title: string, fileName: string, text: string): Promise<string>;
  toggleAssistant(): Promise<void>;
  hideAssistant(): Promise<void>;
  showInMain(conversationID: string): Promise<void>;
  hotkey(): Promise<Hotkey>;
  setHotkey(keys: string): Promise<Hotkey>;
  notify(title: string, body: string, conversationID: string): Promise<void>;
  openURL(link: string): Promise<void>;
  quit(): Promise<void>;
}
