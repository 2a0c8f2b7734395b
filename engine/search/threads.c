#include "engine/search/threads.h"

#include <assert.h>
#include <math.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "engine/base/random.h"

enum { SMALLEST_TABLE_BYTES = 1 << 14 };

// A workspace's scratch area.
typedef struct {
    Search search;
    RootMove moves[SEARCH_MAX_MOVES];
    alignas(WORKSPACE_ALIGNMENT) unsigned char state[SEARCH_STATE_BYTES];
    alignas(WORKSPACE_ALIGNMENT) unsigned char position[GAME_MAX_POSITION_BYTES];
} Scratch;

static_assert(sizeof(Scratch) <= WORKSPACE_SCRATCH_BYTES, "a search lives in the scratch area");

static Search *prepare_search(const SearchPlan *plan, Position *position, Workspace *workspace) {
    const AnalysisRequest *request = plan->request;
    Ladder ladder = plan->game->search.algorithm->ladder;
    Scratch *scratch = workspace->scratch;
    scratch->search = (Search){
        .game = plan->game,
        .request = request,
        .position = position,
        .mover = plan->game->turn(position).side,
        .root = {scratch->moves, plan->move_count, plan->line_count, .balances = request->balance},
        .names_moves = request->only_move_count > 0 || request->balance,
        .seed = random_mix(request->seed),
        .noise = fmax(LEVELS[request->level][ladder].noise, request->seed ? SEED_NOISE[ladder] : 0),
        .table = workspace->table,
        .table_bytes = workspace->table_bytes,
        .state = scratch->state,
        .is_forced = plan->move_count == 1};
    root_fill(&scratch->search.root, plan->moves);
    return &scratch->search;
}

static Position *copy_position(const Game *game, const void *position, Workspace *workspace) {
    assert(game->position_bytes <= GAME_MAX_POSITION_BYTES);
    return memcpy(((Scratch *)workspace->scratch)->position, position, game->position_bytes);
}

typedef struct {
    Threads *threads;
    const Search *search;
    uint64_t counted_nodes;
    bool (*called_away)(void *thread);
    void *thread;
} Helper;

static void count_nodes(Helper *helper) {
    helper->threads->helper_nodes += helper->search->meter.nodes - helper->counted_nodes;
    helper->counted_nodes = helper->search->meter.nodes;
}

static StopReason interrupt_helper(void *host) {
    Helper *helper = host;
    count_nodes(helper);
    bool leaves = helper->threads->is_closing || helper->called_away(helper->thread);
    return leaves ? STOP_LIMIT : STOP_NONE;
}

// Returns how many helpers there are with this one.
static int join(Threads *threads) {
    int rank = ++threads->active;
    for (int most = 0;
         most < rank && !atomic_compare_exchange_weak(&threads->most_active, &most, rank);)
        continue;
    return rank;
}

static void help(void *job, Workspace *own, bool (*called_away)(void *thread), void *thread) {
    Threads *threads = job;
    const Game *game = threads->plan.game;
    const Algorithm *algorithm = game->search.algorithm;
    Search *search =
        prepare_search(&threads->plan, copy_position(game, threads->position, own), own);
    Helper helper = {threads, search, 0, called_away, thread};
    search->main = threads->main;
    search->rank = ++threads->arrivals;
    search->is_ahead = join(threads) % 2 && algorithm->helpers == HELPERS_STAGGERED;
    search->meter = meter_start(&(Budget){.interrupt = interrupt_helper, .host = &helper});
    algorithm->start(search);
    for (meter_poll(&search->meter); !search->meter.stopped_by; meter_poll(&search->meter)) {
        search->depth = score_max(search->depth + 1, threads->depth + 1 + search->is_ahead);
        if (search->depth > algorithm->max_depth)
            break;
        algorithm->deepen(search);
    }
    count_nodes(&helper);
    threads->active--;
}

static double elapsed_ms(void *host) {
    const Threads *threads = host;
    return threads->budget.elapsed_ms(threads->budget.host);
}

// The helpers' nodes count against the budget too.
static StopReason interrupt_main(void *host) {
    const Threads *threads = host;
    const Budget *budget = &threads->budget;
    if (budget->nodes && threads->helper_nodes && threads_nodes(threads) >= budget->nodes)
        return STOP_NODES;
    return budget->interrupt ? budget->interrupt(budget->host) : STOP_NONE;
}

Search *threads_start(Threads *threads, SearchPlan plan, Position *position, Workspace *workspace) {
    const AnalysisRequest *request = plan.request;
    const Algorithm *algorithm = plan.game->search.algorithm;
    const Level *level = &LEVELS[request->level][algorithm->ladder];
    Search *search = prepare_search(&plan, position, workspace);
    bool has_helpers = request->threads > 1 && request->team && request->level == LEVEL_FULL &&
                       algorithm->helpers != HELPERS_NONE;
    *threads = (Threads){.plan = plan,
                         .budget = budget_capped(request->budget, level->nodes, level->depth),
                         .main = search,
                         .table_bytes = workspace->table_bytes,
                         .is_open = has_helpers};
    Budget shared = threads->budget;
    shared.elapsed_ms = elapsed_ms;
    shared.interrupt = interrupt_main;
    shared.host = search->threads = threads;
    search->meter = meter_start(&shared);
    algorithm->start(search);
    if (has_helpers) {
        threads->position = copy_position(plan.game, position, workspace);
        request->team->open(request->team->host, help, threads, request->threads - 1);
    }
    return search;
}

void threads_stop(Threads *threads) {
    threads->is_closing = true;
    if (threads->is_open)
        threads->plan.request->team->close(threads->plan.request->team->host);
    threads->is_open = false;
}

static void clear_table(Search *search, double bytes) {
    size_t room = search->threads->table_bytes;
    search->table_bytes = (size_t)fmin(fmax(bytes, SMALLEST_TABLE_BYTES), (double)room);
    memset(search->table, 0, search->table_bytes);
}

void search_take_table(Search *search, TableUse use) {
    if (search->main) {
        search->table = search->main->table;
        search->table_bytes = search->main->table_bytes;
        return;
    }
    const Budget *budget = &search->meter.budget;
    int threads = search->threads->is_open ? search->request->threads : 1;
    double nodes = budget_affordable_nodes(budget, use.nodes_per_ms * threads);
    if (budget->depth)
        nodes =
            fmin(nodes, search->root.lines * use.first_nodes * pow(use.branching, budget->depth));
    clear_table(search, nodes * use.bytes_per_node);
}

void search_take_own_table(Search *search, double bytes) {
    threads_stop(search->threads);
    clear_table(search, bytes);
}
