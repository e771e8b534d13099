// A study's one SQLite file. A reader is one row, so that each answer is one write and erasing them is one delete.
import { createHmac, randomBytes } from "node:crypto";
import { closeSync, openSync } from "node:fs";
import Database from "libsql";
import type { Language } from "../../schemas/common.ts";
import type { Course, Entry, Permissions, Step, StepOf, TurnAnswer } from "../../schemas/pilot.ts";
import { sha256 } from "../digest.ts";
import { codeOf, Failure, messageOf } from "../errors.ts";

export const IN_MEMORY = ":memory:";

/** Times are in epoch milliseconds. */
export type TimedStep = Step & {
  shown_at: number;
  answered_at?: number;
  /** The reader went back to it. Until they answer again, `earlier` has what they had said. */
  reopened?: true;
  earlier?: Partial<TurnAnswer & StepOf<"start">["answer"]>;
};

/** What the researcher knows a reader by. It is personal, and only the researcher's page and readers.csv have it. */
export type Identity = { label?: string; participant?: string };

/** All that is kept of one who deleted their data and asked to be paid. */
export type Payee = Identity & { finished: boolean };

export type Reader = Omit<Course, "steps"> &
  Identity & {
    token: string;
    steps: TimedStep[];
    library: Entry[];
    language?: Language;
    /** Absent until they have agreed to take part. */
    consent?: Permissions;
    may_prompt?: boolean;
    paused?: boolean;
    finished?: boolean;
  };

export const MAX_SEATS = 2_000;
const WAIT_MS = 5000;
/** The server answers nobody while it waits, so a rewrite that must wait longer is tried again later. */
const SCRUB_WAIT_MS = 100;
const SCRUB_AGAIN_MS = 2000;
const ERASING = "erasing ";

export const secret = (): string => randomBytes(18).toString("base64url");

export class StudyDatabase {
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  #nextScrub: NodeJS.Timeout | undefined;

  constructor(readonly path: string) {
    try {
      if (path !== IN_MEMORY) closeSync(openSync(path, "a", 0o600));
      this.#db = new Database(path);
      // A commit is on the disk before it returns, and deleted bytes are overwritten.
      this.#db.exec(`
        PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
        PRAGMA fullfsync = ON;
        CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE IF NOT EXISTS readers (seat INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT UNIQUE NOT NULL, state TEXT NOT NULL);
        CREATE TABLE IF NOT EXISTS payees (state TEXT PRIMARY KEY) WITHOUT ROWID;`);
    } catch (error) {
      throw new Failure("store_failed", `cannot open ${path}: ${messageOf(error)}`);
    }
  }

  get researcherToken(): string {
    return this.fact("researcher", secret());
  }

  get panelToken(): string {
    return this.fact("panel", secret());
  }

  /** The invitations ever made. A seat with no row is one whose reader has been erased. */
  get seats(): number {
    return this.#all<{ seq: number }>("SELECT seq FROM sqlite_sequence")[0]?.seq ?? 0;
  }

  /** What the event log calls a seat. It is worked out and not stored, so that it outlasts the reader's erasure. */
  userIdOf(seat: number): string {
    return `p_${this.keyed(String(seat)).slice(0, 20)}`;
  }

  keyed(text: string): string {
    return createHmac("sha256", this.fact("key", secret())).update(text).digest("hex");
  }

  known(name: string): string | undefined {
    return this.#all<{ value: string }>("SELECT value FROM facts WHERE name = ?", name)[0]?.value;
  }

  /** The value that was first given for `name`, or with `replace` this one. */
  fact(name: string, value: string, replace = false): string {
    const found = this.known(name);
    if (found !== undefined && !replace) return found;
    this.#run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value);
    return value;
  }

  /** Undefined, with nobody invited, if there would be more than MAX_SEATS. */
  invite(people: (Identity & { token?: string })[]): Reader[] | undefined {
    return this.#db
      .transaction(() => {
        if (this.seats + people.length > MAX_SEATS) return undefined;
        return people.flatMap(({ token = secret(), ...identity }) => {
          const state = JSON.stringify({ ...identity, order: [], steps: [], library: [] });
          this.#run("INSERT INTO readers (token, state) VALUES (?, ?)", token, state);
          return this.reader(token) ?? [];
        });
      })
      .immediate();
  }

  reader(token: string): Reader | undefined {
    return this.#readers("WHERE token = ?", token)[0];
  }

  has(token: string): boolean {
    return this.#all("SELECT 1 FROM readers WHERE token = ?", token).length > 0;
  }

  readers(): Reader[] {
    return this.#readers("ORDER BY seat");
  }

  /** Each reader's order of agents, as JSON. */
  orders(): string[] {
    return this.#all<{ own: string }>("SELECT json_extract(state, '$.order') AS own FROM readers").map(
      ({ own }) => own,
    );
  }

  /** It does not bring back a reader who has been erased. */
  save({ seat, token, ...state }: Reader): void {
    this.#run("UPDATE readers SET state = ? WHERE seat = ?", JSON.stringify(state), seat);
  }

  /** False if another program is writing to the file, and then nothing has changed. `scrub` finishes it. */
  erase({ seat, token, label, participant, finished = false }: Reader, keepsIdentity: boolean): boolean {
    return unlessBusy(() => {
      this.#db
        .transaction(() => {
          this.#run("DELETE FROM readers WHERE seat = ?", seat);
          // The table has no order and no seat, so that the row leads to no answer in an old export.
          if (keepsIdentity && (label ?? participant))
            this.#run(
              "INSERT OR IGNORE INTO payees VALUES (?)",
              JSON.stringify({ label, participant, finished }),
            );
          this.fact(ERASING + sha256(token), "", true);
        })
        .immediate();
      return true;
    });
  }

  payees(): Payee[] {
    return this.#all<{ state: string }>("SELECT state FROM payees").map(({ state }) => JSON.parse(state));
  }

  hasParticipant(id: string): boolean {
    const states = "SELECT state FROM readers UNION ALL SELECT state FROM payees";
    return (
      this.#all(`SELECT 1 FROM (${states}) WHERE json_extract(state, '$.participant') = ? COLLATE NOCASE`, id)
        .length > 0
    );
  }

  /** For when everyone has been paid. `scrub` finishes it. */
  forgetIdentities(): void {
    this.#db.transaction(() => {
      this.#run("DELETE FROM payees");
      this.#run("UPDATE readers SET state = json_remove(state, '$.label', '$.participant')");
    })();
  }

  /** Whether this link's row is deleted, but may still be among the file's bytes. */
  isErasing(token: string): boolean {
    return this.#all("SELECT 1 FROM facts WHERE name = ?", ERASING + sha256(token)).length > 0;
  }

  /**
   * Rewrites the file, and empties the log, which holds earlier versions of every row. While another program is reading
   * the file it gives false, and keeps trying.
   */
  scrub(): boolean {
    const emptiesLog = (): boolean => !this.#all<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")[0].busy;
    clearTimeout(this.#nextScrub);
    this.#db.exec(`PRAGMA busy_timeout = ${SCRUB_WAIT_MS}`);
    try {
      const isDone = unlessBusy(() => {
        // First, so that each try that fails does not add a copy of the file to the log.
        if (!emptiesLog()) return false;
        this.#db.exec("VACUUM");
        if (!emptiesLog()) return false;
        this.#run("DELETE FROM facts WHERE name LIKE ?", `${ERASING}%`);
        return true;
      });
      if (!isDone) this.#nextScrub = setTimeout(() => this.scrub(), SCRUB_AGAIN_MS).unref();
      return isDone;
    } finally {
      this.#db.exec(`PRAGMA busy_timeout = ${WAIT_MS}`);
    }
  }

  #readers(rest: string, ...values: string[]): Reader[] {
    const rows = this.#all<{ seat: number; token: string; state: string }>(
      `SELECT * FROM readers ${rest}`,
      ...values,
    );
    return rows.map(({ seat, token, state }) => ({ seat, token, ...JSON.parse(state) }));
  }

  #all<Row>(sql: string, ...values: (string | number)[]): Row[] {
    return this.#prepared(sql).all(values) as Row[];
  }

  #run(sql: string, ...values: (string | number)[]): void {
    this.#prepared(sql).run(values);
  }

  #prepared(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

function unlessBusy(work: () => boolean): boolean {
  try {
    return work();
  } catch (error) {
    if (codeOf(error)?.startsWith("SQLITE_BUSY")) return false;
    throw error;
  }
}
