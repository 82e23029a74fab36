/** Taking turns with vp, in play or in drills. Every intent names the turn that it was meant for. */

import { expectFailure, retryDelay } from "./transport.js";

/**
 * @template {{turn: unknown}} Reply
 * @template {{type: string}} Intent
 */
export class Turns {
  /** Whether a move is on its way. What is on show is then out of date, and takes no input. */
  isMoving = false;
  /** @type {Intent | null} A choice that is already drawn, but that vp has yet to confirm. */
  choice = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #moves = 0;
  #send;
  #onReply;

  /**
   * @param {Reply} reply The latest.
   * @param {(turn: Reply["turn"], intent: Intent) => Promise<Reply>} send
   * @param {(isOwn: boolean) => void} onReply Told whether the reply answers this page's move.
   */
  constructor(reply, send, onReply) {
    this.reply = reply;
    this.#send = send;
    this.#onReply = onReply;
  }

  /**
   * Make a move at once, and once only. It carries any choice that it rests on.
   * @param {Intent} intent
   */
  async move(intent) {
    this.isMoving = true;
    this.#moves += 1;
    try {
      const reply = await this.#send(this.reply.turn, intent);
      this.isMoving = false;
      this.#take(reply, true);
      return reply;
    } finally {
      this.isMoving = false;
    }
  }

  /**
   * Tell vp of a choice, such as the cards to hold. Of several that wait, only the last is sent.
   * @param {Intent} intent
   */
  async choose(intent) {
    const { turn } = this.reply;
    this.choice = intent;
    const request = async () => {
      const reply = this.choice === intent ? await this.#send(turn, intent) : null;
      if (this.choice === intent && !this.isMoving) this.choice = null;
      return reply;
    };
    while (this.choice === intent) {
      const failure = await this.hear(request).catch(expectFailure);
      if (!failure) return;
      if (failure.isAway) await retryDelay();
      else if (this.choice === intent && !this.isMoving) this.choice = null;
    }
  }

  /**
   * Make a request that is no move, after all others like it.
   * @param {() => Promise<Reply | null>} request
   */
  hear(request) {
    const heard = this.#queue.then(async () => {
      const [moves, wasMoving] = [this.#moves, this.isMoving];
      const reply = await request();
      // A reply that crossed with a move may be older than what is on show.
      if (reply && !wasMoving && moves === this.#moves) this.#take(reply, false);
    });
    this.#queue = heard.catch(() => {});
    return heard;
  }

  /**
   * @param {Reply} reply
   * @param {boolean} isOwn
   */
  #take(reply, isOwn) {
    if (isOwn || reply.turn !== this.reply.turn) this.choice = null;
    this.reply = reply;
    this.#onReply(isOwn);
  }
}
