add_criterion_folder(gnugo)
target_sources(test_gnugo PRIVATE ${PROJECT_SOURCE_DIR}/tools/match/process.c
                                  ${PROJECT_SOURCE_DIR}/tools/gtp-match/client.c)
