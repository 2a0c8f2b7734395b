// Between a Referee and text: a set-up and the field `moves` in, and a game file out.
#include "engine/base/strbuf.h"
#include "engine/games/gomoku/formats/formats.h"
#include "engine/records/diagram.h"
#include "engine/records/export.h"
#include "engine/records/move_list.h"
#include "engine/records/sgf.h"
#include "engine/setup.h"

extern const Game GOMOKU;

const GameTerm GOMOKU_EXPORTS[] = {
    {"pos", "A move string."},
    {"sgf", "SGF, with set-up stones, names, comments and variations."},
    {"psq", "A Piskvork file."},
    {0},
};

static bool set_up_pieces(Referee *referee, const Setup *setup, Fault *fault) {
    int size = setup->size ? setup->size : GOMOKU_DEFAULT_SIZE;
    if (size < BOARD_MIN_SIZE || size > BOARD_MAX_SIZE)
        return fault_set(fault, FAULT_VALUE, "size", "size must be from %d to %d", BOARD_MIN_SIZE,
                         BOARD_MAX_SIZE);
    SquareSet stones[2] = {0};
    for (int i = 0; i < setup->piece_count; i++) {
        Piece piece = setup->pieces[i];
        Square square = square_at(piece.point.row, piece.point.col);
        if (square_set_has(&stones[SIDE_FIRST], square) ||
            square_set_has(&stones[SIDE_SECOND], square))
            return fault_set(fault, FAULT_POSITION, piece.side == SIDE_FIRST ? "black" : "white",
                             "the set-up puts two stones on %s", square_name(square, size).text);
        square_set_add(&stones[piece.side], square);
    }
    return referee_set_up(referee, (Rule)setup->rule, size, stones,
                          setup->in_order ? setup->pieces : NULL, setup->to_move, fault);
}

static bool read_board(Reader *reader) {
    if (!diagram_read_pasted(reader))
        return false;
    if (reader->rule >= 0)
        assumptions_add(reader->assumed,
                        "passed over %s in the board's heading: the field rule sets the rule",
                        reader->game->rules[reader->rule].name);
    return true;
}

static bool set_up_board(Referee *referee, const Setup *setup, Fault *fault) {
    Record record;
    if (!record_read_field(&GOMOKU, setup->board, setup->size, SIDE_NONE, read_board, &record,
                           setup->assumed, fault))
        return false;
    record_free(&record);
    Setup *drawn = &record.setup;
    drawn->rule = setup->rule;
    if (drawn->to_move == SIDE_NONE)
        drawn->to_move = setup->to_move;
    if (setup->to_move != SIDE_NONE && setup->to_move != drawn->to_move)
        return fault_set(fault, FAULT_POSITION, "to_move",
                         "to_move and the board's caption name different sides");
    return set_up_pieces(referee, drawn, fault);
}

bool gomoku_set_up(Referee *referee, const Setup *setup, Fault *fault) {
    return setup->board ? set_up_board(referee, setup, fault)
                        : set_up_pieces(referee, setup, fault);
}

static bool read_moves(Reader *reader) {
    reader->may_continue_game = true;
    return move_list_read(reader, reader->text);
}

bool gomoku_read_moves(const Referee *referee, const char *text, Record *record,
                       Assumptions *assumed, Fault *fault) {
    return record_read_field(&GOMOKU, text, referee->board.size, referee->first_to_move, read_moves,
                             record, assumed, fault);
}

// Piskvork takes any other names than these for the paths of engines. Only the group of Gomocup's
// trailer can carry the rule. Its status and result are "not given".
static void write_psq(StrBuf *out, const Record *record, const char *rule) {
    strbuf_addf(out, "Piskvorky %dx%d, 0:0, 0\r\n", record->setup.size, record->setup.size);
    for (int i = 0; i < record->move_count; i++) {
        Point point = square_point((Square)record->moves[i]);
        strbuf_addf(out, "%d,%d,0\r\n", point.col + 1, point.row + 1);
    }
    strbuf_addf(out, "homo-1\r\nhomo-2\r\n-1\r\n-1,%s\r\n", rule);
}

static void write_move_string(StrBuf *out, const Record *record) {
    for (int i = 0; i < record->move_count; i++) {
        if (i > 0 && (move_decision(record->moves[i]) || move_decision(record->moves[i - 1])))
            strbuf_add(out, " ");
        strbuf_add(out, opening_name_move(record->moves[i], record->setup.size).text);
    }
}

// The file's own RU stays if it means the same rule, since it may name the opening rule too.
static void write_sgf(StrBuf *out, Record *record, const char *rule) {
    sgf_add_header(&GOMOKU_DIALECT, record);
    const char *own = record_tag(record, RECORD_ROOT, "RU");
    if (!own || gomoku_rule_named(span_of_string(own)) != record->setup.rule ||
        !text_is_utf8(span_of_string(own)))
        record_set_tag(record, RECORD_ROOT, "RU", rule);
    int opening_rule = record->setup.opening_rule;
    record_set_tag(record, RECORD_ROOT, TAG_OPENING_RULE,
                   opening_rule == OPENING_NONE ? NULL : OPENING_RULES[opening_rule].name);
    record_set_tag(record, RECORD_ROOT, TAG_STATE, record->setup.state);
    sgf_add_set_up(record);
    sgf_write(&GOMOKU_DIALECT, record, out);
}

static bool check_moves(const Export *export, int format) {
    for (int i = 0; i < export->record->move_count; i++) {
        Move move = export->record->moves[i];
        if (move == SQUARE_PASS)
            return fault_set(export->fault, FAULT_VALUE, "export",
                             "%s cannot hold a pass: export sgf", GOMOKU_FORMATS[format].name);
        if (format == FORMAT_PSQ && move_decision(move))
            return fault_set(export->fault, FAULT_VALUE, "export",
                             "psq cannot hold a decision under an opening rule: export sgf, or "
                             "send the file with opening_rule none");
    }
    return true;
}

bool gomoku_write(const Export *export) {
    Record *record = export->record;
    const char *rule = rule_set((Rule)record->setup.rule)->title;
    int format = game_term_index(GOMOKU_FORMATS, GOMOKU_EXPORTS[export->format].name);
    if (format == FORMAT_SGF)
        write_sgf(export->out, record, rule);
    else if (!export_check_plain(export, "sgf") || !check_moves(export, format))
        return false;
    else if (format == FORMAT_PSQ)
        write_psq(export->out, record, rule);
    else
        write_move_string(export->out, record);
    return true;
}
