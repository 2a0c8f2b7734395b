// Go's batches, of positions that tools/label.py has had labelled. tools/train/go.py reads them.
#include <err.h>

#include "engine/games/go/network/network.h"
#include "engine/grid/symmetry.h"
#include "tools/common/go_label.h"
#include "tools/samples/samples.h"

extern const Game GO;

enum {
    POSITIONS_AT_A_TIME = 32,
    LARGE_BATCH = 32,
    SMALL_BATCH = 16,      // of large boards, so that a layer stays in the cache
    NO_HISTORY_EVERY = 20, // a set-up has none
};

// All of it is for the side to move. `engine` is what the built-in weights say.
typedef struct {
    float known_lead, lead, win_rate, pass;
    float engine_lead, engine_steepness;
} PositionSample;

typedef struct {
    uint16_t rows[INPUT_SLOTS];
    uint16_t group;
    uint8_t policy, ownership; // as in the label
    float engine_policy, engine_ownership;
} PointSample;

// The positions of one size that wait for a batch.
typedef struct {
    int count;
    PositionSample positions[LARGE_BATCH + POSITIONS_AT_A_TIME];
    PointSample points[(LARGE_BATCH + POSITIONS_AT_A_TIME) * GO_MAX_AREA];
} Queue;

static Queue queues[GO_MAX_SIZE + 1];

static void add_engine(const GoInputs *inputs, PositionSample *position, PointSample *points) {
    GoOutputs outputs;
    go_network_run(instructions_best(), inputs, position->known_lead, &outputs);
    position->engine_lead = outputs.lead;
    position->engine_steepness = outputs.steepness;
    for (int i = 0; i < inputs->size * inputs->size; i++) {
        points[i].engine_policy = outputs.policy[i] - outputs.pass;
        points[i].engine_ownership = outputs.ownership[i];
    }
}

static void write_points(const GoInputs *inputs, const GoLabel *label, Side side,
                         PointSample *points) {
    for (int i = 0; i < inputs->size * inputs->size; i++) {
        Point point = cell_point(inputs->cells[i]);
        int index = point.row * inputs->size + point.col, owner = label->ownership[index];
        points[i] = (PointSample){.group = inputs->groups[i],
                                  .policy = label->policy[index],
                                  .ownership = (uint8_t)(side == SIDE_FIRST ? owner : 256 - owner)};
        memcpy(points[i].rows, inputs->rows[i], sizeof points[i].rows);
    }
}

static void add_game(const Sampler *sampler, ScoredGame *game, bool asks_engine) {
    (void)sampler;
    Go *go = go_of(game->arena.position);
    int size = go->grid.rows, area = size * size, sign = side_sign(go->now.side);
    GoLabel label;
    if (!go_label_read(game->label, area, &label))
        errx(EXIT_FAILURE, "a position of Go needs a label, as tools/label.py writes it");
    go->terms.komi = label.komi;

    FastBoard board;
    GoInputs inputs;
    Random *random = &game->arena.random;
    fast_board_load(&board, go);
    if (random_below(random, NO_HISTORY_EVERY) == 0)
        memset(board.recent, 0, sizeof board.recent);
    go_inputs_write(&inputs, &board, go->terms.rules->rule,
                    (Symmetry)random_below(random, SYMMETRY_COUNT));

    Queue *queue = &queues[size];
    PointSample *points = &queue->points[(ptrdiff_t)queue->count * area];
    PositionSample *position = &queue->positions[queue->count++];
    *position = (PositionSample){
        .known_lead = (float)(sign * go_known_lead(&board, &go->terms, go->now.prisoners)),
        .lead = (float)(sign * label.lead),
        .win_rate = (float)(sign > 0 ? label.win_rate : 1 - label.win_rate),
        .pass = label.policy[area]};
    write_points(&inputs, &label, go->now.side, points);
    if (asks_engine)
        add_engine(&inputs, position, points);
}

// A batch has one size. What does not fill one waits, until the end.
static void put_batches(double from, double to, Random *random) {
    (void)random;
    for (int size = GO_MIN_SIZE; size <= GO_MAX_SIZE; size++) {
        Queue *queue = &queues[size];
        int full = size > 13 ? SMALL_BATCH : LARGE_BATCH;
        while (queue->count >= (to < 1 ? full : 1)) {
            int count = queue->count < full ? queue->count : full;
            queue->count -= count;
            put(&(BatchHead){count, size, (float)from}, sizeof(BatchHead), 1);
            put(&queue->positions[queue->count], sizeof(PositionSample), count);
            put(&queue->points[(ptrdiff_t)queue->count * size * size], sizeof(PointSample),
                count * size * size);
        }
    }
}

static void put_model(const Sampler *sampler, Arena *arena) {
    (void)sampler, (void)arena;
    printf("go %d %d\n", ROW_PATTERN, INPUT_ROWS);
}

const Sampler GO_SAMPLER = {
    &GO, put_model, add_game, put_batches, .games_at_a_time = POSITIONS_AT_A_TIME,
};
