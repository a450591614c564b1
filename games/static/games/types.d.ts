// What the server sends (docs/api.md), and what the room hands to a game's table.

type Markup = object | string | null | false;
type Values = Record<string, string | number | null | undefined>;

declare const django: {
  gettext(text: string): string;
  ngettext(one: string, many: string, count: number): string;
  interpolate(text: string, values: Values, named: true): string;
};

interface Page { code: string; screen: boolean; build: string; kinds: string[]; guest: boolean; loopback: boolean }

interface Command { type: string; id?: string; seen?: number; [field: string]: any }
interface Refusal { type?: "refused"; id?: string | null; code: string; message: string }

interface Seat { id: string; name: string; name_ref: number; colour: number; bot: boolean }
interface Member extends Seat {
  role: "person" | "bot" | "screen";
  online: boolean;
  away: boolean;
  plays: boolean;
  muted: boolean;
  again: boolean | null;
  claims: string | null;
  can_substitute: boolean;
  can_take_controls: boolean;
}
interface Twist { slug: string; name: string; origin: "published" | "adapted" | "house"; origin_note: string; summary: string }
interface Filters { lists: number[]; exclude: string[]; adult: boolean; action: boolean }
interface Setup {
  code: string;
  name: string | null;
  name_ref: number | null;
  game: string;
  twists: Twist[];
  filters: Filters;
  locked: boolean;
  hide_code: boolean;
  hints: boolean;
  practice: boolean;
}
interface NextGame {
  players: string[];
  yet_to_answer: string[];
  fewest: number;
  most: number;
  problem: string | null;
  advice: string | null;
  bot_win_rate: number | null;
}
interface Notice { seq: number; type: string; by: string | null; about: string | null }
interface ChatLine { ref: number; member: string; name: string; text: string | null }
interface Logged { n: number; by: string; type: string; card?: number | string; pile?: number }
interface AnyGame { kind: string; outcome: null | "won" | "lost" | "abandoned"; players: string[]; log: Logged[] }

interface View {
  type: "view";
  seq: number;
  presence: number;
  ack?: string;
  you: string | null;
  now: number;
  build: string;
  waiting_for: string[];
  game: AnyGame | null;
  host: string | null;
  owner: string | null;
  controls_free: boolean;
  idle: boolean;
  members: Member[];
  room: Setup;
  lobby: NextGame | null;
  deal: { number: number; twists: Twist[]; roster: Seat[] } | null;
  notices: Notice[];
  chat: ChatLine[];
}

interface OfferedGame { kind: string; title: string; has_bots: boolean; has_categories: boolean; takes_substitutes: boolean; twists: Twist[] }
interface ListsOverview {
  lists: { id: number; name: string; description: string; count: number; private: boolean }[];
  tags: string[];
  matching: number;
  fresh: number;
  problem: string | null;
}

interface Reportable { ref: number; what: string; text: string }
interface Question { title: string; text?: string; yes: string; no?: string; danger?: boolean }
interface Anyway { title: string; yes: string; no: string }

/** The default export of `KIND/table.js`: all that the room knows of a game. */
interface GameTable<Game = any> {
  /** Its children offer another game, once the result is told. */
  Table(props: { game: Game; children: Markup }): Markup;
  /** A line of the log, as a sentence. */
  describe(line: Logged, game: Game, room: RoomNow): string;
  /** The server's time at which the result may be told, if the ending takes a while. */
  resultAt?(game: Game): number;
  reportable?(game: Game, room: RoomNow): Reportable[];
}

/** The room as it stands, and the ways to act on it. */
interface RoomNow {
  page: Page;
  view: View;
  /** Commands that the server has not answered yet. */
  pending: Command[];
  games: OfferedGame[];
  /** The room's game. */
  offered: OfferedGame;
  table: GameTable;
  /** Undefined on a shared screen. */
  me: Member | undefined;
  hosting: boolean;
  running: boolean;
  /** The game has ended, but its result is still being revealed. */
  held: boolean;
  complaint: string | null;
  seat(id: string | null): Seat;
  now(): number;
  /** Resolves to whether it was applied. A refusal is shown; `anyway` words a request to confirm. */
  send(command: Command, anyway?: Anyway): Promise<boolean>;
  /** Like `send`, for a move that holds only for the turn on screen. */
  act(command: Command, anyway?: Anyway): Promise<boolean>;
  ask(question: Question): Promise<boolean>;
  complain(message: string | null): void;
  /** Opens a dialog, or closes it. */
  show(dialog: Markup): void;
}

interface Category { subject: string; low: string; high: string; hidden: boolean; ref: number | null }
interface ItoCard {
  id: string;
  owner: string;
  number: number | null;
  clue: string | null;
  clue_ref: number | null;
  wordings: number;
  first_clue: string | null;
  moved_by: string | null;
}
interface Ito extends AnyGame {
  phase: "choosing" | "clues" | "over";
  round: number;
  rounds: number;
  reversed: boolean;
  can_redraw: boolean;
  offers: Category[];
  votes: Record<string, number>;
  category: Category | null;
  first_category: Category | null;
  row: string[];
  row_version: number;
  agreed: string[];
  agreed_for: { member: string; by: string }[];
  ended_at: number | null;
  out_of_place: string[];
  cards: ItoCard[];
  can: string[];
  can_clue: string[];
  can_place: string[];
}

interface PileMark { pile: number; by: string; kind: "mine" | "small" }
interface Hint { plays: [number, number][]; reason: string }
interface TheGame extends AnyGame {
  ending: null | "stuck" | "conceded" | "fire";
  hand_sizes: number[];
  piles: number[];
  deck: number;
  turn: string | null;
  minimum: number;
  played: number;
  cards_left: number;
  marks: PileMark[];
  burning: number[];
  due: number[];
  hand: number[];
  legal: number[][];
  backward: (number | null)[];
  can: string[];
}
