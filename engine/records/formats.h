// The reader of each format. `_detect` says whether the content is that format's; `_read` reads
// `reader->text`, and gives false on a fault.
#pragma once

#include "engine/records/reader.h"

// Of the file's own bytes.
bool renlib_detect(Span bytes);
bool renlib_read(Reader *reader);
bool binary_pos_detect(Span bytes);
bool binary_pos_read(Reader *reader);

// Of decoded text.
bool sgf_detect(Span text);
bool sgf_read(Reader *reader);

// Of decoded and folded text.
bool psq_detect(Span text);
bool psq_read(Reader *reader);
bool rec_detect(Span text);
bool rec_read(Reader *reader);
bool sav_detect(Span text);
bool sav_read(Reader *reader);
bool rif_detect(Span text);
bool rif_read(Reader *reader);
bool playok_detect(Span text);
bool playok_read(Reader *reader);
bool diagram_detect(Span text);
bool diagram_read(Reader *reader);
bool move_file_read(Reader *reader);

#define MOVE_LIST_SEPARATORS " \t\n\v\f,;_-|/>.\"'[]()"

// Plays a list of moves, which is all that `text` may hold, on a board whose size is settled.
bool move_list_read(Reader *reader, Span text);

// The same for SGF's letter pairs, which must all be on the board and not look like prose.
bool letter_pairs_detect(const Reader *reader, Span text);
bool letter_pairs_read(Reader *reader, Span text);
