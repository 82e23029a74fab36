/** The court cards and the joker, in a box 60 wide and 84 high. */

/** @typedef {[paint: {fill?: string, stroke?: string}, outline: string]} Shape */

const INK = "#2a2030";
const ROBE = { fill: "currentColor", stroke: INK };
const SKIN = { fill: "#ffdfbd", stroke: INK };
const GOLD = { fill: "#f7bf1e", stroke: INK };
const SILVER = { fill: "#dfe3ee", stroke: INK };
const AUBURN = { fill: "#9a4a1c", stroke: INK };
const WHITE = { fill: "#fff", stroke: INK };
const LIPS = { fill: "#c81e3a" };
const EYE = { fill: INK };
const LINE = { stroke: INK };

/** @type {Shape[]} */
const BUST = [
  [ROBE, "M1 84C1 68 10 62 22 59H38C50 62 59 68 59 84Z"],
  [SKIN, "M25 50H35V60L30 66 25 60Z"],
];

/** @type {Shape[]} */
const FACE = [
  [SKIN, "M18.5 26H41.5V40C41.5 50 35 55 30 55S18.5 50 18.5 40Z"],
  [EYE, "M23.3 37a1.6 1.8 0 1 0 0-.01ZM33.5 37a1.6 1.8 0 1 0 0-.01Z"],
  [LINE, "M22 33.3Q25 31.8 27.5 33.3M32.5 33.3Q35 31.8 38 33.3M30 38V43H31.5"],
];

/** @type {Record<string, Shape[]>} */
export const PORTRAITS = {
  K: [
    [SILVER, "M17 24C11 36 15 44 10 51Q15 57 22 53H38Q45 57 50 51C45 44 49 36 43 24Z"],
    ...BUST,
    [WHITE, "M22 59L30 72 38 59 47 62 36 84H24L13 62Z"],
    [EYE, "M20 65l1.2 3h-2.4ZM40 65l1.2 3h-2.4ZM25.5 74l1.2 3h-2.4ZM34.5 74l1.2 3h-2.4Z"],
    ...FACE,
    [SILVER, "M18.5 41Q22 48 30 45 38 48 41.5 41C43 54 36 62 30 67 24 62 17 54 18.5 41Z"],
    [LINE, "M23 49Q27 50 30 46.5 33 50 37 49M27.5 52.5H32.5"],
    [GOLD, "M17 27L12 8 22 17 30 4 38 17 48 8 43 27Z"],
    [ROBE, "M16.2 23H43.8L43 28H17ZM30 13L32.5 17 30 21 27.5 17Z"],
  ],
  Q: [
    [AUBURN, "M30 18C8 18 16 42 8 58 8 68 20 68 30 64 40 68 52 68 52 58 44 42 52 18 30 18Z"],
    ...BUST,
    [GOLD, "M22 59Q30 72 38 59L44 61Q30 86 16 61Z"],
    [WHITE, "M30 71L33.5 76 30 81 26.5 76Z"],
    ...FACE,
    [LIPS, "M26 47.5Q28.5 45.8 30 46.8 31.5 45.8 34 47.5 30 51.8 26 47.5Z"],
    [AUBURN, "M17 38C15 24 24 22 30 22S45 24 43 38Q39 30 30 26 21 30 17 38Z"],
    [GOLD, "M19 24L15 12 23.5 17 30 7 36.5 17 45 12 41 24Q30 20 19 24Z"],
    [WHITE, "M27.5 6a2.5 2.5 0 1 0 0-.01ZM12.5 11a2 2 0 1 0 0-.01ZM43.5 11a2 2 0 1 0 0-.01Z"],
  ],
  J: [
    [GOLD, "M17 25C13 34 15 42 12 47Q16 53 22 50H38Q44 53 48 47C45 42 47 34 43 25Z"],
    ...BUST,
    [GOLD, "M8 66L15 61 44 84H30Z"],
    [WHITE, "M23 56L30 64 24 69 17 60ZM37 56L30 64 36 69 43 60Z"],
    ...FACE,
    [LINE, "M26.5 47.5Q30 50 34 47"],
    [WHITE, "M36 20C36 8 46 3 56 4 54 13 47 20 36 20Z"],
    [ROBE, "M17 28C4 22 14 11 30 12S54 21 43 28Z"],
    [GOLD, "M16.5 24.5H43.5V29H16.5Z"],
  ],
  Jk: [
    ...BUST,
    [GOLD, "M22 57L8 68 20 68 20 79 30 70 40 79 40 68 52 68 38 57 30 64Z"],
    ...FACE,
    [WHITE, "M24 45.5H36Q35 51.5 30 51.5T24 45.5Z"],
    [GOLD, "M22 28C21 16 26 10 30 6 34 10 39 16 38 28Z"],
    [ROBE, "M18 29C16 20 11 19 5 25 4 8 26 8 30 29 34 8 56 8 55 25 49 19 44 20 42 29Z"],
    [GOLD, "M2 27a3 3 0 1 0 0-.01ZM52 27a3 3 0 1 0 0-.01ZM27 5a3 3 0 1 0 0-.01Z"],
  ],
};
