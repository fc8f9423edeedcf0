/** Draws one of the 960 starting positions, each as likely as any other. */
export function shuffledFen() {
  const rank = Array(8).fill("");
  /** @param {string} piece @param {(file: number) => boolean} [allowed] */
  const place = (piece, allowed = () => true) => {
    const free = [...rank.keys()].filter((file) => !rank[file] && allowed(file));
    rank[free[Math.floor(Math.random() * free.length)]] = piece;
  };
  place("b", (file) => file % 2 === 0);
  place("b", (file) => file % 2 === 1);
  for (const piece of "qnn") place(piece);
  for (const piece of "rkr") rank[rank.indexOf("")] = piece;
  const black = rank.join("");
  return `${black}/pppppppp/8/8/8/8/PPPPPPPP/${black.toUpperCase()} w KQkq - 0 1`;
}
