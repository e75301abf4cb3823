/* SIR on a torus with four neighbours, in plain C: a speed baseline.
 *
 *   cc -O2 -o lattice_sir lattice_sir.c -lm
 *   ./lattice_sir heap|direct SIDE CASES RUNS
 *
 * "heap" is a next-event simulation, as next_event.c is, with one entry for each
 * infected cell. "direct" is Gillespie's method. It needs no queue, because in
 * this model every infected cell has the same rates, and nothing else acts.
 * Prints the mean number that have recovered by the end.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUSCEPTIBLE, INFECTED, RECOVERED };
typedef struct { double time; int cell; } Event;

static const double BETA = 5.2, GAMMA = 1, END = 150;
static int side, infected, recovered, useHeap;
static char *dish;
static Event *events; /* one for each infected cell: a heap, or else a list */
static double now;
static uint64_t state = 1;

static double uniform(void) { /* SplitMix64 */
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return ((z ^ z >> 31) >> 11) * 0x1p-53;
}

static double delay(double rate) { return -log(1 - uniform()) / rate; }

static void add(int cell) {
    Event e = {useHeap ? now + delay(BETA + GAMMA) : 0, cell};
    int i = infected++;
    for (; useHeap && i > 0 && events[(i - 1) / 2].time > e.time; i = (i - 1) / 2) events[i] = events[(i - 1) / 2];
    events[i] = e;
    dish[cell] = INFECTED;
}

/* takeNext returns the cell whose event is next, and moves the clock. */
static int takeNext(void) {
    int i = useHeap ? 0 : (int)(uniform() * infected), cell = events[i].cell;
    now = useHeap ? events[0].time : now + delay(infected * (BETA + GAMMA));
    Event last = events[--infected];
    for (int child; useHeap && (child = 2 * i + 1) < infected; i = child) {
        if (child + 1 < infected && events[child + 1].time < events[child].time) child++;
        if (last.time <= events[child].time) break;
        events[i] = events[child];
    }
    events[i] = last;
    return cell;
}

static void run(int cases) {
    static const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
    memset(dish, SUSCEPTIBLE, (size_t)side * side);
    now = infected = 0;
    while (infected < cases) {
        int cell = (int)(uniform() * side * side);
        if (dish[cell] == SUSCEPTIBLE) add(cell);
    }
    while (infected > 0) {
        int cell = takeNext();
        if (now > END) return;
        if (uniform() * (BETA + GAMMA) < GAMMA) {
            dish[cell] = RECOVERED;
            recovered++;
            continue;
        }
        int way = (int)(uniform() * 4);
        int target = (cell / side + dy[way] + side) % side * side + (cell % side + dx[way] + side) % side;
        add(cell);
        if (dish[target] == SUSCEPTIBLE) add(target);
    }
}

int main(int argc, char **argv) {
    if (argc != 5) return fputs("usage: lattice_sir heap|direct SIDE CASES RUNS\n", stderr), 2;
    useHeap = strcmp(argv[1], "heap") == 0;
    side = atoi(argv[2]);
    int runs = atoi(argv[4]);
    dish = malloc((size_t)side * side);
    events = malloc(sizeof(Event) * side * side);
    for (int i = 0; i < runs; i++) run(atoi(argv[3]));
    printf("%.1f\n", (double)recovered / runs);
}
