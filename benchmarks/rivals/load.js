// Scripted players: node load.js KIND ROOMS PAUSE_MS together|split PORT...
// Prints "{}" once every room is dealt. For each line on standard input it prints what has
// happened since the last one. It stops when its input closes, or after twenty minutes.
const readline = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { nearest } = require("./rules");
const tables = require("./tables");

const [kind, rooms, pause, seating, ...ports] = process.argv.slice(2);
const urls = ports.map((port) => `http://127.0.0.1:${Number(port)}`);
let waits = [];
let moved = new Set();

async function keepPlaying(table) {
  await sleep(Number(pause) * Math.random());
  for (;;) {
    const { hand, piles, played, over } = table.look();
    if (over) {
      await table.deal();
      continue;
    }
    const best = nearest(hand, piles);
    const began = performance.now();
    await (best && (!played || best.gap <= 2) ? table.play(best.card, best.pile) : table.endTurn());
    const wait = performance.now() - began;
    waits.push(wait);
    moved.add(table);
    if (Number(pause)) await sleep(Math.max(0, Number(pause) - wait));
  }
}

function report() {
  waits.sort((a, b) => a - b);
  const at = (share) => waits[Math.floor(share * (waits.length - 1))] ?? 0;
  console.log(JSON.stringify({ moves: waits.length, rooms: moved.size, p50: at(0.5), p99: at(0.99) }));
  [waits, moved] = [[], new Set()];
}

async function main() {
  setTimeout(() => process.exit(1), 20 * 60_000);
  readline.createInterface({ input: process.stdin }).on("line", report).on("close", process.exit);
  const all = [];
  while (all.length < Number(rooms)) {
    const table = await tables[kind](seating === "split" ? urls : [urls[all.length % urls.length]]);
    await table.deal();
    all.push(table);
  }
  all.forEach(keepPlaying);
  console.log("{}");
}

main();
