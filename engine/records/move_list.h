// Lists of moves as people type and paste them: "h8i9", "1. h8 i9 2. j10 1-0", with a title or with
// PGN's tags.
#pragma once

#include "engine/records/reader.h"

// Reads a list, which is all that `text` may hold. With a replay in the reader, the moves are in
// the game's notation and a NUL must follow the text. Without one, they are points for reader_play,
// on a board whose size is settled.
bool move_list_read(Reader *reader, Span text);

// move_list_read of a string.
bool move_list_replay(Replay *replay, const char *text, Assumptions *assumed, Fault *fault);

// Sets up the record's `setup`, and reads a list in the game's notation into its tree and its line,
// with {comments} and (variations). The text is in the window, or is from record_keep.
bool move_tree_read(Reader *reader, Span text);

// Whether the text is a result, such as 1-0, with at most a comment after it.
bool move_list_is_result(const Game *game, Span text);

// Whether the text is SGF's letter pairs, all on the board, and does not look like prose.
bool move_list_is_letter_pairs(const Reader *reader, Span text);

// move_file.c: a list with lines of prose above and below it, or several. These take folded text.

// Optional lines that are each a whole game, in a form of the game's own.
typedef struct {
    bool (*detect)(Span line);
    bool (*read)(Reader *reader, Span line);
} OwnLine;

// For a FileFormat whose moves are points. `own` may be NULL.
bool move_file_next(Reader *reader, const OwnLine *own);
bool move_file_read(Reader *reader, const OwnLine *own);

// The same, with move_tree_read.
extern const FileFormat MOVE_FILE_FORMAT;

// The next line that is not blank, with every line of a comment that starts in it.
bool move_file_take_line(Span *text, Span *line);

// Whether the rest of a line is prose from its first word on.
bool move_file_is_remark(Reader *reader, Span text);

// Up to the end of the last line that has moves.
Span move_file_without_prose(Reader *reader, Span text);

// pgn.c: tags such as [Event "Club final"] above a list.

// A dialect's `open` for PGN and bare lists, in the notation of Game.read_move.
bool move_file_open(Reader *reader);

// The value of the first game's tag of that name; empty if there is none.
Span pgn_find_tag(Span text, const char *wanted);

// Whether the value of the tag Game is this game's name, which ming_mang may spell Ming Mang.
bool pgn_names_game(const Game *game, Span name);

bool pgn_is_name_character(int c);

// pgn_next_game is a FileFormat's `next`.
bool pgn_detect(Span text);
bool pgn_next_game(Reader *reader);
bool pgn_read_tags(Reader *reader, Span *moves);

// Reads the tags that stand for fields, and then move_tree_read's moves.
bool pgn_read_game(Reader *reader, Span moves);

// The names that PGN and SGF have for a tag; ends with NULLs.
extern const char *const PGN_NAMES[][2];
