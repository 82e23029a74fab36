// What vp takes and sends. `python -m tests.web.page_types` writes this file.

export type Routes = {
  play: { request: Poll; reply: PlayReply | null };
  move: { request: Move; reply: PlayReply };
  preferences: { request: ChangePreferences; reply: PlayReply };
  games: { request: Nothing; reply: Games };
  machines: { request: OfGame; reply: Offers[] };
  fitting: { request: OfText; reply: Offer[] };
  shown: { request: OfMachines; reply: Shown[] };
  own: { request: Nothing; reply: OwnList };
  own_form: { request: OfMachine; reply: OwnForm };
  keep: { request: Keeping; reply: Nothing };
  forget: { request: OfName; reply: Nothing };
  set_aside: { request: Nothing; reply: Nothing };
  returns: { request: OfMachines; reply: string[] };
  setup: { request: ChangeSetup; reply: SetupForm };
  drills: { request: DrillRequest; reply: DrillReply };
  past: { request: LookBack; reply: PastHand };
  questions: { request: Nothing; reply: Listed[] };
  form: { request: Ask; reply: Form };
  ask: { request: Ask; reply: Document };
  job: { request: Working; reply: unknown };
  cancel: { request: Working; reply: Nothing };
};

export type Accuracy = {
  decisions: number;
  right: number;
};

export type Act = {
  type: "act";
  name: string;
  is_sure?: boolean;
};

export type Action = {
  name: string;
  stake: number;
};

export type Ask = {
  name: string;
  values?: Record<string, string>;
  machine?: string;
};

export type Bet = {
  type: "bet";
  amount?: null | number;
  check?: boolean;
  is_sure?: boolean;
};

export type BetMax = {
  type: "bet_max";
};

export type CardView = {
  card: null | string;
  held: boolean;
  wild: boolean;
  stands_for: null | string;
  winning: boolean;
  idle: boolean;
};

export type ChangeGame = {
  type: "game";
  variant: string;
  options?: Record<string, string>;
};

export type ChangePreferences = {
  sound?: boolean | null;
  four_colour?: boolean | null;
  animations?: boolean | null;
  coach?: "after" | "off" | "warn" | null;
  chart?: "basic" | "perfect" | "simple" | null;
  judge?: "basic" | "perfect" | "simple" | null;
  tolerance?: null | number;
};

export type ChangeSetup = {
  machine?: string;
  change?: Record<string, string>;
};

export type ChartLines = {
  type: "ChartLines";
  rows: ChartRow[];
};

export type ChartRow = {
  section: string;
  mark: string;
  text: string;
  example: string[];
  kept: number;
  notes: string[];
  is_exception: boolean;
  link: Link | null;
};

export type Choice = {
  value: string;
  label: string;
  note: string;
  chosen: boolean;
  offer: Offer | null;
  needs_typing: boolean;
};

export type Confirm = {
  type: "confirm";
  yes: boolean;
};

export type Curve = {
  xs: number[];
  ys: number[];
  label: string;
};

export type Details = {
  type: "Details";
  summary: string;
  blocks: (ChartLines | Details | Figures | Grid | Items | Links | Paragraph | Plot | Section | Shares | Steps)[];
  brief: (ChartLines | Details | Figures | Grid | Items | Links | Paragraph | Plot | Section | Shares | Steps)[];
};

export type Display = {
  view: View;
  machine: string;
  subtitle: string;
  pays: PayRow[];
  prizes: string[];
  best_line: null | number;
  headline: string;
  roll: string;
  roll_sound: "bet" | "deal" | "dice" | "draw" | "even" | "hold" | "loss" | "multiplier" | "refuse" | "release" | null;
  result_sound: "bet" | "deal" | "dice" | "draw" | "even" | "hold" | "loss" | "multiplier" | "refuse" | "release" | "big" | "fair" | "good" | "huge" | "royal" | "small" | null;
  is_big_win: boolean;
};

export type Document = {
  title: string;
  blocks: (ChartLines | Details | Figures | Grid | Items | Links | Paragraph | Plot | Section | Shares | Steps)[];
  machine: string;
  bet: null | number;
  notes: string[];
  links: Link[];
  paper: string;
};

export type DrillOptions = {
  test?: null | number;
  chart?: "basic" | "simple" | null;
  focus?: null | string;
  tolerance?: string;
  seed?: null | number;
  bet?: null | number;
};

export type DrillReply = {
  turn: string;
  update: DrillUpdate;
  display: Display;
};

export type DrillRequest = {
  machine?: string;
  options?: DrillOptions;
  turn?: string;
  intent?: Finish | GiveUp | Hold | Proceed | Refresh | Select;
};

export type DrillUpdate = {
  view: View;
  step: "done" | "hold" | "next";
  button: string;
  progress: string;
  messages: Message[];
  held: number[];
  is_right: boolean | null;
  best_hold: null | number[];
  accuracy: Accuracy;
  summary: ((string | string[])[])[];
  refusal: string;
};

export type Failure = {
  kind: "refused" | "stale" | "stopped";
  message: string;
  parameter: string;
};

export type Family = {
  title: string;
  games: GameEntry[];
};

export type Field = {
  name: string;
  question: string;
  labels: string[];
  typed: string;
  usual: string;
  example: string;
  separator: string;
};

export type Figure = {
  value: string;
  caption: string;
};

export type Figures = {
  type: "Figures";
  figures: Figure[];
};

export type Finish = {
  type: "finish";
};

export type Form = {
  name: string;
  title: string;
  summary: string;
  machine: string;
  parameters: Parameter[];
};

export type GameChosen = {
  variant: string;
  title: string;
  revision: number;
  options: Record<string, string>;
  pays: Pay[];
  deck: string[];
  wild: string[];
  seats: Record<string, number>;
  round_size: null | number;
  lines: number;
};

export type GameEntry = {
  name: string;
  title: string;
  summary: string;
  nicknames: string[];
  waiting: boolean;
};

export type Games = {
  yours: Offer[];
  families: Family[];
};

export type GiveName = {
  type: "name";
  name: string;
};

export type GiveUp = {
  type: "give_up";
};

export type Grid = {
  type: "Grid";
  header: string[];
  rows: ((string | string[])[])[];
  align: string;
  ends_in_total: boolean;
  links: (Link | null)[];
};

export type Group = {
  name: string;
  legend: string;
  choices: Choice[];
};

export type Hint = {
  type: "hint";
};

export type Hold = {
  type: "hold";
  positions: number[];
};

export type HoldValue = {
  cards: string[];
  coins: number;
  behind: number;
};

export type Items = {
  type: "Items";
  items: (((string | string[])[])[])[];
};

export type Keeping = {
  machine: string;
  values?: Record<string, string>;
  was?: string;
};

export type Kept = {
  shown: Shown;
  machine: string;
  values: Record<string, string>;
};

export type LineView = {
  cards: CardView[];
  multiplier: number;
  pay: Pay | null;
  payout: number;
  next_multiplier: number;
  queue: number[];
  next_queue: number[];
  path: number[];
};

export type Link = {
  label: string;
  action: "drill" | "keep" | "play" | "replay";
  machine: string;
  values: Record<string, string>;
};

export type Links = {
  type: "Links";
  links: Link[];
};

export type Listed = {
  name: string;
  heading: string;
  title: string;
  summary: string;
  in_menu: boolean;
  in_planner: boolean;
};

export type LookBack = {
  hand?: null | number;
  drill?: number;
  find?: "big win" | "mistake" | null;
  backwards?: boolean;
};

export type Message = {
  topic: "cheer" | "coach" | "draw" | "hand" | "news" | "note" | "result" | "roll" | "warning";
  text: (string | string[])[];
  details: ((string | string[])[])[];
  is_mistake: boolean;
};

export type Move = {
  turn: string;
  intent: Act | Bet | BetMax | ChangeGame | Confirm | GiveName | Hint | Hold | PlayMachine | PlaySetup | Proceed | Refresh | Select | SetBet | SetCoach;
};

export type Nothing = {
};

export type OfGame = {
  variant: string;
};

export type OfMachine = {
  machine?: string;
};

export type OfMachines = {
  machines: string[];
};

export type OfName = {
  name: string;
};

export type OfText = {
  text: string;
};

export type Offer = {
  machine: string;
  title: string;
  detail: string;
  pays: string;
  cost: string;
  waiting: string;
  note: string;
  is_current: boolean;
};

export type Offers = {
  title: string;
  offers: Offer[];
};

export type OwnForm = {
  machine: string;
  parameters: Parameter[];
};

export type OwnList = {
  machines: Kept[];
  trouble: string;
  is_damaged: boolean;
};

export type PaidOut = {
  result: string;
  amount: number;
  words: string;
  winning: string[];
  idle: string[];
  stands_for: string[];
  rows: string;
};

export type Paragraph = {
  type: "Paragraph";
  text: (string | string[])[];
  tone: "line" | "plain" | "soft" | "strong";
};

export type Parameter = {
  kind: "cards" | "choice" | "count" | "dollars" | "file" | "glass" | "hours" | "machines" | "multipliers" | "number" | "percent" | "switch" | "text";
  label: string;
  help: string;
  default: string;
  example: string;
  choices: string[];
  labels: string[];
  suggestions: string[];
  least: null | number;
  most: null | number;
  is_required: boolean;
  is_argument: boolean;
  repeats: boolean;
  name: string;
  is_main: boolean;
  start: string;
};

export type PastHand = {
  hand: number;
  drill: number;
  hands: number;
  title: string;
  steps: PastStep[];
};

export type PastStep = {
  display: Display;
  messages: Message[];
  best_hold: null | number[];
  holds: HoldValue[];
};

export type Pay = {
  row: string;
  label: string;
  five_coins: number;
  short_coin: null | number;
};

export type PayRow = {
  row: string;
  label: string;
  coins: number[];
  is_changed: boolean;
  earns: string;
  earns_in_brief: string;
};

export type PlayMachine = {
  type: "machine";
  machine: string;
};

export type PlayReply = {
  number: string;
  turn: string;
  update: Update;
  display: Display | null;
  preferences: Preferences;
  tests: WaitingTest[];
};

export type PlaySetup = {
  type: "play_setup";
};

export type Plot = {
  type: "Plot";
  caption: string;
  curves: Curve[];
  x_label: string;
  x_tick: string;
  y_tick: string;
};

export type Poll = {
  seen?: string;
};

export type Preferences = {
  sound: boolean;
  four_colour: boolean;
  animations: boolean;
  coach: "after" | "off" | "warn";
  chart: "basic" | "perfect" | "simple";
  judge: "basic" | "perfect" | "simple";
  tolerance: number;
};

export type Proceed = {
  type: "proceed";
};

export type Prompt = {
  step: "abandon" | "action" | "bet" | "buy_in" | "confirm" | "deal" | "game" | "hold" | "name" | "shuffle" | "switch";
  button: string;
  question: string;
  reason: string;
  wager: Wager | null;
  bets: Rung[];
  max_bet: number;
  actions: Action[];
  has_hint: boolean;
};

export type Refresh = {
  type: "refresh";
};

export type RollView = {
  words: string;
  multiplier: number;
  dice: number[];
  after_draw: boolean;
};

export type RowTally = {
  pay: Pay;
  lines: number;
  payout: number;
};

export type Rung = {
  amount: number;
  stake: number;
};

export type SeatView = {
  seat: "board" | "dealer" | "player";
  cards: CardView[];
};

export type Section = {
  type: "Section";
  heading: string;
  blocks: (ChartLines | Details | Figures | Grid | Items | Links | Paragraph | Plot | Section | Shares | Steps)[];
  is_sheet: boolean;
};

export type Select = {
  type: "select";
  positions: number[];
};

export type SetBet = {
  type: "set_bet";
  amount: number;
};

export type SetCoach = {
  type: "coach";
  mode: "after" | "off" | "warn";
};

export type SetupForm = {
  machine: string;
  title: string;
  groups: Group[];
  fields: Field[];
  cost: string;
  waiting: string;
  refusal: string;
};

export type Shares = {
  type: "Shares";
  caption: string;
  shares: [string, number][];
};

export type Shown = {
  offer: Offer;
  terms: string;
};

export type StageView = {
  label: string;
  multiplier: number;
  is_current: boolean;
  is_next: boolean;
};

export type Steps = {
  type: "Steps";
  caption: string;
  steps: [string, number][];
  total: string;
};

export type Update = {
  prompt: Prompt;
  held: number[];
  happened: string[];
  has_new_cards: boolean;
  messages: Message[];
  best_hold: null | number[];
  holds: HoldValue[];
  refusal: string;
  is_plugin_fault: boolean;
  candidates: Offer[];
  next_machine: string;
  coach: "after" | "off" | "warn";
  accuracy: Accuracy;
  is_thinking: boolean;
};

export type View = {
  player: string;
  game: GameChosen;
  balance: number;
  hand_number: number;
  is_open: boolean;
  seats: SeatView[];
  stake: number;
  bet: number;
  words: string;
  lit: null | string;
  outcome: PaidOut | null;
  rounds_left: null | number;
  rounds: number[];
  won_at: number;
  lines: LineView[];
  tally: RowTally[];
  roll: string;
  ladder: StageView[];
  earns: number[];
  next_stake: number;
  waiting: string;
  waiting_elsewhere: string[];
  rolls: RollView[];
  grid: CardView[][];
  streaks: number[][];
  without_fee: boolean;
};

export type Wager = {
  least: number;
  most: number;
  offer: number;
  lines: number;
  fixed_stake: null | number;
  stake_without_fee: null | number;
};

export type WaitingTest = {
  machine: string;
  title: string;
  options: DrillOptions;
  progress: string;
};

export type Working = {
  job: string;
  progress?: null | number;
};
