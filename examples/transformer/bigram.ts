// The model to beat: it predicts a character from the one before, by counting pairs and adding one to each count.

export class Bigram {
  /** For each character, how often each other followed it, and how often any did. */
  private readonly rows: { followers: Map<number, number>; total: number }[];

  constructor(alphabetSize: number, text: Uint32Array) {
    this.rows = Array.from({ length: alphabetSize }, () => ({ followers: new Map(), total: 0 }));
    for (let at = 1; at < text.length; at++) {
      const row = this.rows[text[at - 1]];
      row.followers.set(text[at], (row.followers.get(text[at]) ?? 0) + 1);
      row.total++;
    }
  }

  /** The mean cross-entropy, in nats, of every character but the first. */
  loss(text: Uint32Array): number {
    let sum = 0;
    for (let at = 1; at < text.length; at++) {
      const { followers, total } = this.rows[text[at - 1]];
      sum -= Math.log(((followers.get(text[at]) ?? 0) + 1) / (total + this.rows.length));
    }
    return sum / (text.length - 1);
  }
}
