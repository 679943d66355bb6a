export const size = 100_000;
export const smallSize = 50;

const next = (seed) => (Math.imul(seed, 1664525) + 1013904223) | 0;
const node = (left, account, right) => ({ left, account, right });

function post(tree, id, amount) {
  if (tree === null) return node(null, { id, balance: amount, payments: 1 }, null);
  const { left, account, right } = tree;
  if (id < account.id) return node(post(left, id, amount), account, right);
  if (id > account.id) return node(left, account, post(right, id, amount));
  return node(left, { id, balance: account.balance + amount, payments: account.payments + 1 }, right);
}

function addInterest(tree) {
  if (tree === null) return null;
  const { id, balance, payments } = tree.account;
  const account = { id, balance: balance + Math.floor(balance / 100), payments };
  return node(addInterest(tree.left), account, addInterest(tree.right));
}

const NOTHING = { accounts: 0, richest: 0, height: 0 };

function audit(tree) {
  if (tree === null) return NOTHING;
  const low = audit(tree.left);
  const high = audit(tree.right);
  return {
    accounts: 1 + low.accounts + high.accounts,
    richest: Math.max(tree.account.balance, low.richest, high.richest),
    height: 1 + Math.max(low.height, high.height),
  };
}

function total(tree) {
  return tree === null ? 0 : total(tree.left) + tree.account.balance + total(tree.right);
}

export function run(size) {
  let tree = null;
  for (let count = 0, seed = 1; count < size; count++, seed = next(seed)) {
    tree = post(tree, seed >>> 19, (seed >>> 5) & 1023);
  }
  let sum = 0;
  for (let year = 0; year < 200; year++) {
    const { accounts, richest, height } = audit(tree);
    sum = (Math.imul(sum, 31) + total(tree) + accounts + richest * height) | 0;
    tree = addInterest(tree);
  }
  return sum >>> 0;
}
