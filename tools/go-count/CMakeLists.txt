target_sources(go-count PRIVATE ${PROJECT_SOURCE_DIR}/server/clock.c)
