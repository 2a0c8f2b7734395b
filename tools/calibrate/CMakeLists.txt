target_sources(calibrate PRIVATE ../selfplay/corpus.c ../selfplay/scored_game.c)
