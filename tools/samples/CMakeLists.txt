target_sources(samples PRIVATE ../selfplay/corpus.c ../selfplay/scored_game.c)
