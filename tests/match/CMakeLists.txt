add_criterion_folder(match)
target_sources(test_match PRIVATE ${PROJECT_SOURCE_DIR}/tools/match/statistics.c
                                  ${PROJECT_SOURCE_DIR}/tools/match/speed.c)
add_dependencies(test_match duel gtp-match match)
