#include "api/scenario.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/move_reader.h"
#include "api/render.h"
#include "api/set_up.h"
#include "engine/setup.h"

enum { FIRST_PLY_CAPACITY = 60 };

typedef struct {
    const Fields *fields;
    const ApiLimits *limits;
    Scenario *scenario;
    ApiError *error;
    Assumptions assumed;
    GameRecord record;
} Reading;

static void *duplicate(const void *bytes, size_t count) {
    void *copy = malloc(count);
    return copy ? memcpy(copy, bytes, count) : NULL;
}

static bool refuse_beside(const Reading *reading, Field field, const char *other) {
    const char *name = fields_name(reading->fields, field);
    return !reading->fields->values[field] ||
           error_set(reading->error, ERROR_CONFLICTING_FIELDS, name,
                     "%s and %s cannot both be given: one stands in place of the other", name,
                     other);
}

static bool read_file(Reading *reading) {
    static const Field replaced[] = {FIELD_BOARD, FIELD_PIECES, FIELD_PIECES + 1, FIELD_STATE,
                                     FIELD_MOVES};
    const Fields *fields = reading->fields;
    const Game *game = fields->game;
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++)
        if (!refuse_beside(reading, replaced[i], "a record"))
            return false;
    Setup asked = reading->record.setup, *setup = &reading->record.setup;
    if (!game->read_record) { // it can only be a list of moves, which `play_moves` reads
        setup->rule = asked.rule < 0 ? 0 : asked.rule;
        return !fields->values[FIELD_FORMAT] || move_reader_refuse_file(game, reading->error);
    }
    GameFile file = {fields->record, fields->record_length, -1, asked.rule, asked.size};
    if (!fields_term(fields, FIELD_FORMAT, game->formats, &file.format, reading->error))
        return false;
    Fault fault;
    if (!game->read_record(&file, &reading->record, &reading->assumed, &fault))
        return error_from_fault(reading->error, &fault, "record");
    if (setup->to_move == SIDE_NONE)
        setup->to_move = asked.to_move;
    return asked.to_move == SIDE_NONE || asked.to_move == setup->to_move ||
           error_set(reading->error, ERROR_ILLEGAL_POSITION, "to_move",
                     "to_move names who moves first, and in the record that is %s",
                     game->sides[setup->to_move].name);
}

static bool read_set_up_fields(Reading *reading) {
    const Fields *fields = reading->fields;
    Setup *setup = &reading->record.setup;
    if (setup->rule < 0)
        setup->rule = 0;
    if (fields->values[FIELD_FORMAT])
        return error_set(reading->error, ERROR_MISSING_FIELD, "record",
                         "format is that of a record, and there is none");
    if (!fields_text(fields, FIELD_STATE, &setup->state, reading->error))
        return false;
    if (!fields->values[FIELD_BOARD])
        return set_up_read_pieces(fields, SIDE_FIRST, &reading->record, reading->error) &&
               set_up_read_pieces(fields, SIDE_SECOND, &reading->record, reading->error);
    if (!refuse_beside(reading, FIELD_PIECES, "board") ||
        !refuse_beside(reading, FIELD_PIECES + 1, "board"))
        return false;
    setup->board = set_up_read_board(fields, reading->error);
    return setup->board;
}

// Gives the scenario its own copy of the set-up; the board's text is a copy already.
static bool keep_set_up(Reading *reading) {
    const Setup *read = &reading->record.setup;
    Setup *kept = &reading->scenario->setup;
    *kept = *read;
    kept->state = read->state ? duplicate(read->state, strlen(read->state) + 1) : NULL;
    kept->pieces = read->piece_count > 0 ? duplicate(reading->record.pieces,
                                                     (size_t)read->piece_count * sizeof(Piece))
                                         : NULL;
    if ((read->state && !kept->state) || (read->piece_count > 0 && !kept->pieces))
        return error_out_of_memory(reading->error);
    return true;
}

static bool set_up(Reading *reading, Position *position) {
    const Fields *fields = reading->fields;
    if (!set_up_read_basics(fields, &reading->record.setup, reading->error) ||
        !(fields->record ? read_file(reading) : read_set_up_fields(reading)) ||
        !keep_set_up(reading))
        return false;
    Setup setup = reading->scenario->setup;
    setup.assumed = &reading->assumed;
    Fault fault;
    Field source = fields->values[FIELD_BOARD] ? FIELD_BOARD : FIELD_PIECES;
    if (!fields->game->set_up(position, &setup, &fault))
        return error_from_fault(reading->error, &fault,
                                fields_name(fields, fields->record ? FIELD_RECORD : source));
    if (set_up_overrules_lists(fields, &setup, position))
        assumptions_add(setup.assumed,
                        "No square is listed, so the game begins from its usual start.");
    return true;
}

bool scenario_play(Scenario *scenario, Position *position, Move move, ApiError *error) {
    if (scenario->ply_count == scenario->ply_capacity) {
        int capacity = scenario->ply_capacity ? 2 * scenario->ply_capacity : FIRST_PLY_CAPACITY;
        Ply *plies = realloc(scenario->plies, (size_t)capacity * sizeof *plies);
        if (!plies)
            return error_out_of_memory(error);
        scenario->plies = plies;
        scenario->ply_capacity = capacity;
    }
    Turn turn = scenario->game->turn(position);
    scenario->plies[scenario->ply_count++] = (Ply){move, turn.by_chance ? SIDE_NONE : turn.side};
    scenario->game->play(position, move);
    return true;
}

static bool take_move(MoveReader *reader, Move move, ApiError *error) {
    const Reading *reading = reader->context;
    if (reader->count == reading->limits->max_game_moves)
        return error_past_limit(error, reader->field, "max_game_moves", reader->count,
                                "the game has more than %d moves", reader->count);
    return scenario_play(reading->scenario, reader->position, move, error);
}

static bool play_moves(Reading *reading, Position *position) {
    const Fields *fields = reading->fields;
    const Game *game = fields->game;
    const cJSON *moves = fields->values[FIELD_MOVES];
    MoveReader reader = {game,    position, fields->record ? "record" : "moves", 0, take_move,
                         reading, false};
    if (fields->record && !game->read_record)
        return move_reader_read_file(&reader, fields->record, fields->record_length,
                                     &reading->assumed, reading->error);
    if (moves && !value_text(moves))
        return move_reader_read(&reader, moves, reading->error);
    if (moves && !game->read_moves)
        return move_reader_read_game(&reader, value_text(moves), &reading->assumed, reading->error);
    Fault fault;
    if (moves &&
        !game->read_moves(position, value_text(moves), &reading->record, &reading->assumed, &fault))
        return error_from_fault(reading->error, &fault, reader.field);
    for (int i = 0; i < reading->record.move_count; i++)
        if (!move_reader_offer(&reader, reading->record.moves[i], reading->error))
            return false;
    return true;
}

// A client that throws before it asks cannot know that the last move ended the game.
static bool play_throw(Reading *reading, Position *position, double value) {
    const Game *game = reading->fields->game;
    Turn turn = game->turn(position);
    if (turn.side == SIDE_NONE)
        assumptions_add(&reading->assumed, "The game is over, so the throw was passed over.");
    if (!turn.by_chance)
        return true;
    MoveName name;
    snprintf(name.text, sizeof name.text, "%g", value);
    const char *text = name.text;
    Move move;
    Fault fault;
    if (!game->read_move(position, &text, &move, &fault))
        return error_from_fault(reading->error, &fault, GAME_THROW_FIELD);
    return scenario_play(reading->scenario, position, move, reading->error);
}

static bool apply_own_fields(Reading *reading, Position *position) {
    const Game *game = reading->fields->game;
    double values[GAME_MAX_FIELDS];
    for (unsigned i = 0; game->fields && game->fields[i].name; i++) {
        const GameField *own = &game->fields[i];
        values[i] = NAN;
        if (!fields_number(reading->fields, FIELD_OWN + i, &values[i], reading->error))
            return false;
        if (values[i] < own->min || values[i] > own->max || fabs(fmod(values[i], own->step)) > 0)
            return error_set(reading->error, ERROR_OUT_OF_RANGE, own->name,
                             "%s must be from %g to %g, in steps of %g", own->name, own->min,
                             own->max, own->step);
        // A throw is kept as the last ply, and not as a field: it is no part of earlier positions.
        bool is_throw = strcmp(own->name, GAME_THROW_FIELD) == 0 && !isnan(values[i]);
        reading->scenario->own_fields[i] = is_throw ? NAN : values[i];
        if (is_throw && !play_throw(reading, position, values[i]))
            return false;
    }
    Fault fault;
    return !game->apply_fields || game->apply_fields(position, values, &fault) ||
           error_from_fault(reading->error, &fault, NULL);
}

// An empty list is what the answer about a game in progress has, so it may be sent back.
static bool read_dead(Reading *reading, const Position *position) {
    const Game *game = reading->fields->game;
    Agreement *agreement = &reading->record.agreement;
    if (!set_up_read_dead(reading->fields, game->size(position), agreement, reading->error))
        return false;
    if (game_awaits_judging(game, position) || game->turn(position).side == SIDE_NONE)
        return true;
    agreement->names_dead = false;
    return agreement->dead_count == 0 ||
           error_set(reading->error, ERROR_CONFLICTING_FIELDS, "dead",
                     "dead is for a finished game, and this one is not over");
}

static bool apply_agreement(Reading *reading, Position *position) {
    const Agreement *agreement = &reading->record.agreement;
    if (reading->fields->values[FIELD_DEAD] && !read_dead(reading, position))
        return false;
    if (!agreement->names_dead && !agreement->result[0])
        return true;
    Fault fault;
    if (!reading->fields->game->agree(position, agreement, &fault))
        return error_from_fault(reading->error, &fault, NULL);
    reading->scenario->agreement = duplicate(agreement, sizeof *agreement);
    return reading->scenario->agreement || error_out_of_memory(reading->error);
}

static bool keep_assumptions(Reading *reading) {
    if (reading->assumed.count == 0)
        return true;
    reading->scenario->assumed = duplicate(&reading->assumed, sizeof reading->assumed);
    return reading->scenario->assumed || error_out_of_memory(reading->error);
}

Position *scenario_read(Scenario *scenario, const Fields *fields, const ApiLimits *limits,
                        ApiError *error) {
    *scenario = (Scenario){.game = fields->game};
    Reading reading; // large, and most of it is never touched: so not cleared
    reading.fields = fields;
    reading.limits = limits;
    reading.scenario = scenario;
    reading.error = error;
    reading.assumed.count = 0;
    reading.record.move_count = 0;
    reading.record.agreement.result[0] = '\0';
    reading.record.agreement.names_dead = false;
    Position *position = malloc(fields->game->position_bytes);
    if (!position)
        error_out_of_memory(error);
    else if (set_up(&reading, position) && play_moves(&reading, position) &&
             apply_own_fields(&reading, position) && apply_agreement(&reading, position) &&
             keep_assumptions(&reading))
        return position;
    free(position);
    return NULL;
}

// Whether only passes follow the first `ply_count` plies.
static bool has_last_board(const Scenario *scenario, const Position *position, int ply_count) {
    Point point;
    for (int i = ply_count; i < scenario->ply_count; i++)
        if (scenario->game->move_point(position, scenario->plies[i].move, &point))
            return false;
    return true;
}

// Completes the position after the first `ply_count` plies. All of this has passed once.
static void stop_at(const Scenario *scenario, Position *position, int ply_count) {
    const Game *game = scenario->game;
    Fault fault;
    if (game->resume && ply_count < scenario->ply_count)
        game->resume(position);
    if (scenario->agreement && has_last_board(scenario, position, ply_count))
        game->agree(position, scenario->agreement, &fault);
    if (game->apply_fields)
        game->apply_fields(position, scenario->own_fields, &fault);
}

Position *scenario_build(const Scenario *scenario, int ply_count) {
    const Game *game = scenario->game;
    Position *position = malloc(game->position_bytes);
    Fault fault; // all of this has passed once, so only memory can fail
    if (!position || !game->set_up(position, &scenario->setup, &fault)) {
        free(position);
        return NULL;
    }
    for (int i = 0; i < ply_count; i++)
        game->play(position, scenario->plies[i].move);
    stop_at(scenario, position, ply_count);
    return position;
}

void scenario_advance(const Scenario *scenario, Position *position, int ply) {
    scenario->game->play(position, scenario->plies[ply].move);
    stop_at(scenario, position, ply + 1);
}

void scenario_release(Scenario *scenario) {
    free((void *)scenario->setup.board);
    free((void *)scenario->setup.pieces);
    free((void *)scenario->setup.state);
    free(scenario->plies);
    free(scenario->agreement);
    free(scenario->assumed);
}

Json scenario_start_answer(const Scenario *scenario, const Position *position) {
    const Game *game = scenario->game;
    Json json = json_start();
    json_text(&json, "game", game->name);
    json_text(&json, "rule", game->rules[scenario->setup.rule].name);
    json_integer(&json, "size", game->size(position));
    return json;
}

bool scenario_is_slow(const Scenario *scenario, const Position *position) {
    return scenario->agreement || game_awaits_judging(scenario->game, position);
}

void scenario_write_standing(const Scenario *scenario, Position *position, Json *json) {
    const Game *game = scenario->game;
    json_begin_list(json, "assumed");
    for (int i = 0; scenario->assumed && i < scenario->assumed->count; i++)
        json_text(json, NULL, scenario->assumed->sentences[i]);
    if (scenario->agreement)
        game->describe(position, DESCRIBE_DOUBTS, &json->writer);
    json_end_list(json);
    Turn turn = game->turn(position);
    const char *ending = turn.winner == SIDE_NONE ? "draw" : "won";
    render_side(json, "to_move", game, turn.side);
    json_text(json, "status", turn.side == SIDE_NONE ? ending : "ongoing");
    render_side(json, "winner", game, turn.winner);
    game->describe(position, DESCRIBE_ENDING, &json->writer);
}
