/** The shapes of what vp sends. Only the type checker reads this file. */

/** @typedef {(string | string[])[]} Text Words, and runs of cards. */

/**
 * @typedef {object} CardView
 * @property {string | null} card
 * @property {boolean} [held]
 * @property {boolean} [wild]
 * @property {string | null} [stands_for]
 * @property {boolean} [winning]
 * @property {boolean} [idle]
 */

/** @typedef {{row: string, label: string}} Pay */

/**
 * @typedef {object} LineView
 * @property {CardView[]} cards
 * @property {number} multiplier
 * @property {Pay | null} pay
 * @property {number} payout
 * @property {number} next_multiplier
 * @property {boolean} [is_open] Set by the page, on lines that have yet to be drawn to.
 */

/** @typedef {{label: string, multiplier: number, is_current: boolean, is_next: boolean}} Stage */

/**
 * @typedef {object} Game
 * @property {string} variant
 * @property {string} title
 * @property {Record<string, string>} options
 * @property {Pay[]} pays
 * @property {string[]} deck
 * @property {string[]} wild
 */

/**
 * @typedef {object} View The engine's `View`.
 * @property {string} player
 * @property {Game} game
 * @property {number} balance
 * @property {number} hand_number
 * @property {boolean} is_open
 * @property {{seat: string, cards: CardView[]}[]} seats
 * @property {number} stake
 * @property {number} next_stake
 * @property {number} won_at
 * @property {number} bet
 * @property {string} words
 * @property {string | null} lit
 * @property {{amount: number} | null} outcome
 * @property {number | null} rounds_left
 * @property {number[]} rounds
 * @property {LineView[]} lines
 * @property {{pay: Pay, lines: number, payout: number}[]} tally
 * @property {string} roll
 * @property {Stage[]} ladder
 * @property {number[]} earns
 */

/**
 * @typedef {object} Display A view, and what `display.py` adds to it.
 * @property {View} view
 * @property {string} machine
 * @property {number[][]} rates
 * @property {string | null} result_sound
 * @property {boolean} is_big_win
 */

/** @typedef {{topic: string, text: Text, details: Text[]}} Message */
/** @typedef {{decisions: number, right: number}} Accuracy */

/**
 * @typedef {object} Prompt
 * @property {string} step
 * @property {string} button
 * @property {string} question
 * @property {string} reason
 * @property {{least: number, most: number, offer: number} | null} wager
 * @property {{name: string, stake: number}[]} actions
 * @property {boolean} has_hint
 */

/**
 * @typedef {object} Update The presenter's `Update`, with its number.
 * @property {string} number
 * @property {Display | null} display
 * @property {Prompt} prompt
 * @property {{amount: number, stake: number}[]} bets
 * @property {string[]} happened
 * @property {boolean} has_new_cards
 * @property {Message[]} messages
 * @property {number[] | null} best_hold
 * @property {string} refusal
 * @property {{name: string, question: string, labels: string[]} | null} missing
 * @property {string} coach
 * @property {Accuracy} accuracy
 * @property {boolean} is_thinking
 */

/**
 * @typedef {object} DrillUpdate
 * @property {string} number
 * @property {Display} display
 * @property {"hold" | "next" | "done"} step
 * @property {string} button
 * @property {string} progress
 * @property {Message[]} messages
 * @property {boolean | null} is_right
 * @property {number[] | null} best_hold
 * @property {Accuracy} accuracy
 * @property {Text[]} summary
 * @property {string} refusal
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(key: string) => boolean} [onKey] Returns whether the key was the screen's.
 * @property {(update: Update, isFresh: boolean) => void} [onUpdate]
 */

export {};
