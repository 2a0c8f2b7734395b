target_sources(duel PRIVATE ../match/statistics.c)
# For the option reader.
target_link_libraries(duel PRIVATE tengen_server)
