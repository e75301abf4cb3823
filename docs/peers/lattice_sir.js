// SIR on a torus with four neighbours, in Cacatoo: a speed baseline.
//
//   npm install cacatoo@1.2.0
//   node lattice_sir.js SIDE CASES RUNS
//
// Cacatoo visits every cell in each step of time, so this is an approximation.
// The step is long, which favours it. Prints the mean number that have recovered by the end.
const Simulation = require("cacatoo");

const [side, cases, runs] = process.argv.slice(2).map(Number);
const BETA = 5.2, GAMMA = 1, END = 150, STEP = 0.1;
const SUSCEPTIBLE = 0, INFECTED = 1, RECOVERED = 2;

let recovered = 0;
for (let run = 1; run <= runs; run++) {
  const sim = new Simulation({ ncol: side, nrow: side, wrap: [true, true], seed: run });
  sim.makeGridmodel("dish");
  const dish = sim.dish;
  dish.grid.forEach(column => column.forEach(cell => { cell.state = SUSCEPTIBLE; }));
  let infected = 0;
  const infect = cell => {
    if (cell.state === SUSCEPTIBLE) {
      cell.state = INFECTED;
      infected++;
    }
  };
  while (infected < cases) infect(dish.grid[sim.rng.genrand_int(0, side - 1)][sim.rng.genrand_int(0, side - 1)]);
  dish.nextState = (x, y) => {
    const cell = dish.grid[x][y];
    if (cell.state !== INFECTED) return;
    const chance = sim.rng.random();
    if (chance < GAMMA * STEP) {
      cell.state = RECOVERED;
      infected--;
      recovered++;
    } else if (chance < (GAMMA + BETA) * STEP) {
      infect(dish.randomNeighbour(dish, x, y, [1, 4]));
    }
  };
  dish.update = () => dish.asynchronous();
  while (infected > 0 && sim.time * STEP < END) sim.step();
}
console.log((recovered / runs).toFixed(1));
