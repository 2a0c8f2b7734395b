#include "api/move_reader.h"

#include <stdlib.h>
#include <string.h>

#include "api/tokens.h"
#include "engine/records/layout.h"
#include "engine/records/text.h"

static const char LIST_FORMS[] = "a string, or a list of strings or of {\"row\", \"col\"} objects";

static bool refuse(const MoveReader *reader, MoveName quote, const Fault *fault, ApiError *error) {
    int number = reader->count + 1;
    Fault numbered;
    fault_set(&numbered, fault->kind, NULL, "move %d (%s): %s", number, quote.text, fault->message);
    numbered.move_number = number;
    return error_from_fault(error, &numbered, reader->field);
}

bool move_reader_refuse(const MoveReader *reader, Move move, const char *reason, ApiError *error) {
    Fault fault;
    fault_set(&fault, FAULT_MOVE, NULL, "%s", reason);
    return refuse(reader, reader->game->name_move(reader->position, move), &fault, error);
}

// The turn in which the next move is made. A reader must be quick, so it has no winner judged.
static Turn next_turn(const MoveReader *reader) {
    const Game *game = reader->game;
    if (game->resume && !reader->are_alternatives)
        game->resume(reader->position);
    if (game_awaits_judging(game, reader->position))
        return (Turn){.side = SIDE_NONE, .winner = SIDE_NONE};
    return game->turn(reader->position);
}

static void refuse_as_over(const MoveReader *reader, Turn turn, Fault *fault) {
    if (game_awaits_judging(reader->game, reader->position))
        REFUSE_MOVE(fault, "the game is over");
    else if (turn.winner == SIDE_NONE)
        REFUSE_MOVE(fault, "the game is over: it is a draw");
    else
        REFUSE_MOVE(fault, "the game is over: %s won", reader->game->sides[turn.winner].name);
}

// A refusal quotes `typed`, or with NULL the move's name.
static bool offer(MoveReader *reader, Move move, const char *typed, ApiError *error) {
    const Game *game = reader->game;
    Turn turn = next_turn(reader);
    Fault fault;
    if (turn.side == SIDE_NONE) {
        refuse_as_over(reader, turn, &fault);
    } else if (game->check_move(reader->position, move, &fault)) {
        if (!reader->take(reader, move, error))
            return false;
        reader->count += !turn.by_chance;
        return true;
    }
    MoveName quote =
        typed ? tokens_quote_text(typed, typed) : game->name_move(reader->position, move);
    return refuse(reader, quote, &fault, error);
}

bool move_reader_offer(MoveReader *reader, Move move, ApiError *error) {
    return offer(reader, move, NULL, error);
}

// With `alone`, the text is one entry of a list, and so exactly one move.
static bool read_text(MoveReader *reader, const char *text, bool alone, ApiError *error) {
    const char *at = tokens_skip_separators(text);
    Fault fault;
    if (alone && !*at) {
        fault_set(&fault, FAULT_UNREADABLE, NULL, "the move is empty");
        return refuse(reader, (MoveName){"\"\""}, &fault, error);
    }
    while (*at) {
        const char *start = at;
        Move move;
        if (!reader->game->read_move(reader->position, &at, &move, &fault))
            return refuse(reader, tokens_quote_text(start, at), &fault, error);
        Turn turn = next_turn(reader);
        bool stepped = at > start, is_throw = turn.by_chance;
        if (stepped && is_throw) {
            fault_set(&fault, FAULT_UNREADABLE, NULL,
                      "a throw is written with its move; one that has none yet is the field %s",
                      GAME_THROW_FIELD);
            return refuse(reader, tokens_quote_text(start, at), &fault, error);
        }
        if (!stepped && reader->are_alternatives && !is_throw && turn.side != SIDE_NONE) {
            fault_set(&fault, FAULT_MOVE, NULL, "the only move here is %s",
                      reader->game->name_move(reader->position, move).text);
            return refuse(reader, tokens_quote_text(start, at), &fault, error);
        }
        at = tokens_skip_separators(at);
        if (alone && stepped && *at) {
            fault_set(&fault, FAULT_UNREADABLE, NULL, "an entry of the list holds one move only");
            return refuse(reader, tokens_quote_text(start, at + strlen(at)), &fault, error);
        }
        if (!offer(reader, move, stepped ? NULL : start, error))
            return false;
    }
    return true;
}

static bool read_entry(MoveReader *reader, const cJSON *entry, ApiError *error) {
    const char *text = value_text(entry);
    if (text)
        return read_text(reader, text, true, error);
    if (!cJSON_IsObject(entry) || !reader->game->point_move) {
        value_refuse(entry, reader->field, "a list of moves, each a string or a point", error);
        error->move_number = reader->count + 1;
        return false;
    }
    Point point;
    Move move;
    Fault fault;
    if (!tokens_read_point(entry, &point, &fault))
        return refuse(reader, (MoveName){"an object"}, &fault, error);
    if (!reader->game->point_move(reader->position, point, &move, &fault))
        return refuse(reader, tokens_quote_point(point), &fault, error);
    return move_reader_offer(reader, move, error);
}

bool move_reader_read(MoveReader *reader, const cJSON *value, ApiError *error) {
    if (value_text(value))
        return read_text(reader, value_text(value), false, error);
    if (!cJSON_IsArray(value))
        return value_refuse(value, reader->field, LIST_FORMS, error);
    for (const cJSON *entry = value->child; entry; entry = entry->next)
        if (!read_entry(reader, entry, error))
            return false;
    return true;
}

bool move_reader_read_game(MoveReader *reader, const char *text, Assumptions *assumed,
                           ApiError *error) {
    Fault fault;
    if (!layout_check(reader->game, reader->position, text, assumed, &fault))
        return error_from_fault(error, &fault, reader->field);
    return read_text(reader, text, false, error);
}

bool move_reader_refuse_file(const Game *game, ApiError *error) {
    return error_set(error, ERROR_UNSUPPORTED, "record", "%s has no game files", game->name);
}

static bool begins_with_a_move(const MoveReader *reader, const char *text) {
    const char *at = tokens_skip_separators(text);
    Move move;
    Fault fault;
    return *at && (reader->game->read_move(reader->position, &at, &move, &fault) ||
                   fault.kind != FAULT_UNREADABLE);
}

bool move_reader_read_file(MoveReader *reader, const char *bytes, size_t length,
                           Assumptions *assumed, ApiError *error) {
    Text text;
    Fault fault;
    if (!text_decode((Span){bytes, bytes + length}, &text, &fault))
        return error_from_fault(error, &fault, reader->field);
    text_fold(&text);
    text.bytes[text.length] = '\0';
    bool read = strlen(text.bytes) == text.length && begins_with_a_move(reader, text.bytes)
                    ? move_reader_read_game(reader, text.bytes, assumed, error)
                    : move_reader_refuse_file(reader->game, error);
    free(text.bytes);
    return read;
}
