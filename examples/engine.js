// An adapter for `snakeduel verify`. Replace `step` with a call to your own engine.
//
// Run: snakeduel verify "node examples/engine.js" --laws --plain

const readline = require("node:readline");

const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const isAt = ([x, y]) => (cell) => cell[0] === x && cell[1] === y;

// One tick of a game in which tails are solid, and a snake that eats grows at once.
function step({ width, height, snakes, moves, food }) {
  const heads = snakes.map(({ body: [[x, y]] }, n) => [x + STEPS[moves[n]][0], y + STEPS[moves[n]][1]]);
  const taken = [...snakes.flatMap((snake) => snake.body), ...heads];
  return heads.map((head, n) => {
    const isInside = head[0] >= 0 && head[0] < width && head[1] >= 0 && head[1] < height;
    if (!isInside || taken.filter(isAt(head)).length > 1) return null;
    const body = [head, ...snakes[n].body];
    return food.some(isAt(head)) ? body : body.slice(0, -1);
  });
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify({ bodies: step(JSON.parse(line)) }));
});
