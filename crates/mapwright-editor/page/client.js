// Talks to the server, and keeps track of which version of the map the user is looking at.

/**
 * @typedef {{revision: number, base: string, readOnly: string | null, takesFixes: boolean, packs: boolean,
 *   undo: string | null,
 *   redo: string | null, done: string | null, refusal: string | null}} State
 * @typedef {{fingerprint: string | null, firstFingerprint: string | null, losses: string[], lastLosses: string[]}} Players
 * @typedef {{revision: number, base: string, id: string | null, values: any, players: Players | null}} About
 * @typedef {{done?: string | null, refusal?: string | null}} Outcome
 * @typedef {{onstate(state: State, verdict: Data): void, onview(about: About, data: Data): Promise<void>,
 *   onlost(isLost: boolean): void, viewOptions(): {cut: number | null, known: string[]}}} Listener
 */

export const OVERTAKEN = "the map was changed by another program or tab meanwhile, and nothing was saved; look at it, and try again";

/** A reload keeps the tab, and so what it can undo. A duplicated tab has the same storage, and is another. */
const isReload = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type === "reload";
const tab = (sessionStorage.tab = (isReload && Number(sessionStorage.tab)) || crypto.getRandomValues(new Uint32Array(1))[0]);

const rest = () => new Promise((rested) => setTimeout(rested, 1000));

export class Client {
  /** @type {State | undefined} */
  state;
  /** The hash of the manifest that is shown, or that this tab has made of it. */
  base = "";
  /** Counts the changes that came from elsewhere. What the user began in one era is not sent in another. */
  era = 0;
  /** The revision that is drawn. */
  shown = -1;
  isViewWanted = false;
  running = 0;
  /** @type {Promise<void> | undefined} */
  viewing;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @param {object} request @param {AbortSignal} [signal] */
  async post(request, signal) {
    const response = await fetch("api", { method: "POST", body: JSON.stringify({ tab, ...request }), signal });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  /** Waits for news for ever. A hidden tab does not, since a browser has only six connections for all of them. */
  async follow() {
    for (;;) {
      while (document.hidden && this.state) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
      const hiding = new AbortController();
      document.addEventListener("visibilitychange", () => hiding.abort(), { signal: hiding.signal });
      try {
        this.take(await (await this.post({ ask: "state", seen: this.state?.revision }, hiding.signal)).json());
        this.listener.onlost(false);
      } catch {
        if (hiding.signal.aborted) continue;
        this.listener.onlost(true);
        await rest();
      }
      hiding.abort();
    }
  }

  /** @param {{state: State, verdict: Data}} answer */
  take({ state, verdict }) {
    if (this.state && state.revision <= this.state.revision) return;
    this.state = state;
    this.listener.onstate(state, verdict);
    this.view();
  }

  /** Draws the latest version, and resolves once it is shown. @param {boolean} isForced Even if that is shown already. */
  view(isForced = false) {
    this.isViewWanted ||= isForced;
    return (this.viewing ??= this.track(this.catchUp()).finally(() => (this.viewing = undefined)));
  }

  /** The page says whether anything is still to be saved or drawn. @template T @param {Promise<T>} work */
  track(work) {
    this.running++;
    document.body.dataset.idle = "false";
    return work.finally(() => (document.body.dataset.idle = String(--this.running === 0)));
  }

  async catchUp() {
    while (this.isViewWanted || this.shown < (this.state?.revision ?? 0)) {
      const isForced = this.isViewWanted;
      this.isViewWanted = false;
      // The verdict gets on screen first.
      await new Promise((painted) => (document.hidden ? painted(0) : requestAnimationFrame(() => setTimeout(painted))));
      const asked = this.post({ ask: "view", ...this.listener.viewOptions() });
      /** @type {{about: About, data: Data} | undefined} */
      const view = await asked.then((response) => response.json()).catch(() => undefined);
      // Only then is it known whether this tab made that version.
      for (let queue; queue !== this.queue; ) await (queue = this.queue);
      if (!view || view.about.revision < (this.state?.revision ?? 0)) {
        this.isViewWanted ||= isForced;
        if (!view) await rest();
        continue;
      }
      if (view.about.base !== this.base) this.era++;
      [this.base, this.shown] = [view.about.base, view.about.revision];
      await this.listener.onview(view.about, view.data);
    }
  }

  /** Requests go one by one, each on top of the one before. @param {object} request @returns {Promise<Outcome>} */
  act(request, era = this.era) {
    const send = async () => {
      // The server may have told of a version that is not on screen yet.
      if (era !== this.era || this.base !== this.state?.base) return { refusal: OVERTAKEN };
      const answer = await (await this.post({ base: this.base, ...request })).json();
      if (answer.state.done !== null) this.base = answer.state.base;
      this.take(answer);
      return answer.state;
    };
    return (this.queue = this.track(this.queue.then(send)).catch((/** @type {Error} */ { message }) => ({ refusal: `nothing was saved: ${message}` })));
  }

  /** @returns {Promise<Outcome & {zip?: Blob}>} */
  async pack() {
    await this.queue;
    const response = await this.post({ ask: "pack" });
    const summary = response.headers.get("mapwright-summary");
    return summary ? { done: decodeURIComponent(summary), zip: await response.blob() } : (await response.json()).state;
  }
}
